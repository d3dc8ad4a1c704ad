from django.db import models
from django.utils.translation import gettext

from mathgames.games.contract import Mode
from mathgames.games.registry import GAMES, find_mode


class OfAMode(models.Model):
    """A row that names a game and a way to play it."""

    game = models.CharField(max_length=40)
    mode = models.CharField(max_length=40)

    class Meta:
        abstract = True

    @property
    def rules(self) -> Mode:
        return find_mode(self.game, self.mode)

    @property
    def title(self) -> str:
        return title_of(self.game, self.mode)


def title_of(game: str, mode: str) -> str:
    name = gettext(GAMES[game].name)
    if len(GAMES[game].modes) == 1:
        return name
    return gettext("%(game)s: %(mode)s") % {
        "game": name,
        "mode": gettext(find_mode(game, mode).name),
    }
