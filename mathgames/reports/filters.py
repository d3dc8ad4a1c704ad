"""The period, game, mode and assignment that a teacher has narrowed a report to."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.models import School
from mathgames.games.registry import GAMES
from mathgames.play.models import Assignment
from mathgames.play.models.base import title_of
from mathgames.reports import words
from mathgames.reports.periods import Period, this_week

_USUAL, _LAST_WEEK = "4", "last"
_ASSIGNMENTS_OFFERED = 40


class Filters(forms.Form):
    """A choice that is not on offer is shown as an error, and narrows nothing."""

    period = forms.ChoiceField(
        label=_("Period"),
        required=False,
        choices=[
            ("1", _("This week")),
            (_LAST_WEEK, _("Last week")),
            (_USUAL, _("The last 4 weeks")),
            ("8", _("The last 8 weeks")),
            ("13", _("The last 13 weeks")),
            ("52", _("The last year")),
        ],
    )
    game = forms.ChoiceField(label=_("Game and mode"), required=False)
    assignment = forms.ChoiceField(label=_("Assignment"), required=False)

    def __init__(self, query: QueryDict, school: School, assignments: QuerySet[Assignment]) -> None:
        super().__init__({"period": _USUAL} | {name: v for name, v in query.dict().items() if v})
        self.school = school
        begun = assignments.filter(starts_on__lte=school.today()).order_by("-starts_on", "-pk")
        fields: dict[str, Any] = self.fields
        fields["game"].choices = [("", _("All games")), *_games()]
        fields["assignment"].choices = [
            ("", _("All practice")),
            *(
                (each.pk, f"{words.day(school, each.due_on)} · {each.title}")
                for each in begun[:_ASSIGNMENTS_OFFERED]
            ),
        ]
        self.is_valid()

    @property
    def weeks(self) -> Period:
        chosen, week = self.cleaned_data.get("period", _USUAL), this_week(self.school)
        return week.before() if chosen == _LAST_WEEK else week.last(int(chosen))

    @property
    def only(self) -> Q:
        game, _slash, mode = self.cleaned_data.get("game", "").partition("/")
        wanted = {"game": game, "mode": mode, "assignment": self.cleaned_data.get("assignment")}
        return Q(**{name: value for name, value in wanted.items() if value})

    @property
    def query(self) -> str:
        """For links that keep these choices."""
        return urlencode({name: value for name, value in self.cleaned_data.items() if value})


def _games() -> list[tuple[str, str]]:
    choices = []
    for game in GAMES.values():
        choices.append((game.key, gettext(game.name)))
        if len(game.modes) > 1:
            choices += [(f"{game.key}/{m.key}", title_of(game.key, m.key)) for m in game.modes]
    return choices
