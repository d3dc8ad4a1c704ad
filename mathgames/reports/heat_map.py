"""Pupils by skill. Every cell says its figure, so its shade only helps the eye."""

from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from mathgames.maths.skills import Skill
from mathgames.reports import words
from mathgames.reports.overview import Overview, Row
from mathgames.reports.progress import SURE_PERCENT
from mathgames.reports.tallies import Tally

_SHAKY_PERCENT = 65


class Measure(TextChoices):
    ACCURACY = "accuracy", _("Accuracy")
    LEVEL = "level", _("Level")
    SPEED = "speed", _("Speed")


@dataclass(frozen=True)
class Cell:
    skill: Skill
    figure: str = ""  # empty if it is too early to tell
    count: str = ""  # empty if there was no answer
    band: str = ""  # low, middle or high


def heat_map(overview: Overview, measure: Measure) -> list[tuple[Row, list[Cell]]]:
    return [
        (row, [_cell(s, row.summary.skills.get(s.key, Tally()), measure) for s in overview.skills])
        for row in overview.rows
    ]


def _cell(skill: Skill, tally: Tally, measure: Measure) -> Cell:
    if not tally.marked:
        return Cell(skill)
    count = f"{tally.right}/{tally.marked}"
    if measure == Measure.SPEED and tally.seconds is not None:
        return Cell(skill, gettext("%(seconds)d s") % {"seconds": tally.seconds}, count)
    if measure == Measure.LEVEL and (level := tally.level):
        within = words.level_within(level, skill.key)
        band = _band(level, skill.lowest_level, skill.highest_level)
        return Cell(skill, f"<{within}" if level < within else str(within), count, band)
    if measure == Measure.ACCURACY and (percent := tally.percent) is not None:
        figure = gettext("%(percent)d%%") % {"percent": percent}
        return Cell(skill, figure, count, _band(percent, _SHAKY_PERCENT, SURE_PERCENT))
    return Cell(skill, count=count)


def _band(value: int, middle_from: int, high_from: int) -> str:
    return "high" if value >= high_from else "middle" if value >= middle_from else "low"
