"""The level that a period's answers show, and whether it changed by more than chance would give.

Adaptive practice holds accuracy steady, so each answer is weighed by its question's difficulty
(a Rasch model). Ratings are not used: a newcomer's climbs while the pupil stays the same.
"""

import math
from collections.abc import Iterable, Mapping

from msgspec import Struct, field

from mathgames.maths.levels import level_of
from mathgames.maths.ratings import comfortable_difficulty

FEWEST_ANSWERS = 10  # with fewer, it is too early to tell
FEWEST_TO_COMPARE = 20  # in each period

_RUNGS_PER_LOGIT = 2
# In standard errors. Up to ten skills are each a chance of a false alarm, so they need more.
_OVERALL_THRESHOLD = 2.4
_SKILL_THRESHOLD = 3.2


class Marks(Struct):
    """Right and wrong answers, counted by difficulty to the nearest half logit."""

    rungs: dict[int, tuple[int, int]] = field(default_factory=dict)  # right, and marked

    @classmethod
    def pooled(cls, parts: Iterable["Marks"]) -> "Marks":
        rungs: dict[int, tuple[int, int]] = {}
        for part in parts:
            for rung, (right, marked) in part.rungs.items():
                right_so_far, marked_so_far = rungs.get(rung, (0, 0))
                rungs[rung] = (right_so_far + right, marked_so_far + marked)
        return cls(rungs)

    def note(self, difficulty: float, is_right: bool) -> None:
        rung = round(difficulty * _RUNGS_PER_LOGIT)
        right, marked = self.rungs.get(rung, (0, 0))
        self.rungs[rung] = (right + is_right, marked + 1)

    @property
    def count(self) -> int:
        return sum(marked for _, marked in self.rungs.values())


class Trend(Struct, frozen=True):
    """Each change is 1 for up and -1 for down. 0 is one that chance could give."""

    overall: int
    skills: dict[str, int]  # only those that changed


def level_shown(marks: Marks) -> int | None:
    """The level at which these answers suggest that the pupil gets four in five right."""
    if marks.count < FEWEST_ANSWERS:
        return None
    return level_of(comfortable_difficulty(_ability(marks)))


def find_trend(earlier: Mapping[str, Marks], later: Mapping[str, Marks]) -> Trend | None:
    """None if it is too early to tell.

    Each skill is compared only with itself, so a month spent on a weak skill is no decline.
    """
    shared = sorted(earlier.keys() & later.keys())
    if not _can_compare([earlier[skill] for skill in shared], [later[skill] for skill in shared]):
        return None
    scores = {skill: _score(earlier[skill], later[skill]) for skill in shared}
    skills = {
        skill: direction
        for skill, score in scores.items()
        if _can_compare([earlier[skill]], [later[skill]])
        and (direction := _direction(*score, _SKILL_THRESHOLD))
    }
    surplus, variance = map(sum, zip(*scores.values(), strict=True))
    return Trend(_direction(surplus, variance, _OVERALL_THRESHOLD), skills)


def _can_compare(*periods: list[Marks]) -> bool:
    return all(sum(marks.count for marks in period) >= FEWEST_TO_COMPARE for period in periods)


def _direction(surplus: float, variance: float, threshold: float) -> int:
    if abs(surplus) <= threshold * math.sqrt(variance):
        return 0
    return 1 if surplus > 0 else -1


def _score(earlier: Marks, later: Marks) -> tuple[float, float]:
    """The later right answers beyond what one unchanged ability would give, and their variance."""
    ability = _ability(Marks.pooled([earlier, later]))
    (before, weight_before), (after, weight_after) = _fit(earlier, ability), _fit(later, ability)
    weight = weight_before + weight_after
    surplus = (after * weight_before - before * weight_after) / weight
    return surplus, weight_before * weight_after / weight


def _ability(marks: Marks) -> float:
    """The likeliest, by Newton's method. One imagined half-right answer keeps it finite."""
    middle = sum(rung * marked for rung, (_, marked) in marks.rungs.items()) / marks.count
    ability = middle = middle / _RUNGS_PER_LOGIT
    for _ in range(50):
        surplus, weight = _fit(marks, ability)
        imagined = _chance(ability - middle)
        step = (surplus + 0.5 - imagined) / (weight + imagined * (1 - imagined))
        ability += min(max(step, -1), 1)
        if abs(step) < 1e-4:
            break
    return ability


def _fit(marks: Marks, ability: float) -> tuple[float, float]:
    """The right answers beyond those expected at this ability, and their variance."""
    surplus = variance = 0.0
    for rung, (right, marked) in marks.rungs.items():
        chance = _chance(ability - rung / _RUNGS_PER_LOGIT)
        surplus += right - marked * chance
        variance += marked * chance * (1 - chance)
    return surplus, variance


def _chance(lead: float) -> float:
    return 1 / (1 + math.exp(-lead))
