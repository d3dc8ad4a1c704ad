from typing import Any

from django import template

from classrooms.models import Classroom
from mathgames.games.registry import table_modes
from mathgames.play.live.forms import ClassGameForm

register = template.Library()


@register.inclusion_tag("play/live/panel.html")
def class_game_panel(classroom: Classroom) -> dict[str, Any]:
    """The class's open game, or a button for each game that it could play."""
    return {
        "classroom": classroom,
        "open_game": classroom.class_games.filter(ended_at=None, host=None).first(),
        "forms": [
            ClassGameForm(classroom.school, game, mode)
            for (game, _key), mode in table_modes().items()
        ],
    }
