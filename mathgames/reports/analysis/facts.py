"""What pupils' memories say of their facts: how many are known, and which to practise."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from django.db.models import QuerySet

from classrooms.models import Pupil
from mathgames.maths.facts.catalogue import FACTS, Fact, facts_with
from mathgames.maths.facts.memory import Memory, State
from mathgames.maths.facts.scope import facts_of_skill
from mathgames.maths.mistakes import Mistake, name_mistake
from mathgames.maths.notation.sums import Sign
from mathgames.maths.outcomes import Outcome
from mathgames.play.facts import memories_of
from mathgames.play.models import Attempt
from mathgames.reports.periods import DAY, this_week

_MOSTLY = 0.8  # of a skill's facts, or of a class's pupils
_FACTS_FOR_A_WEEK, _WRONG_ANSWERS = 3, 3
_LATELY = 28  # days
_MANY_MISS, _FEWEST_MISSING = 0.25, 2  # of the pupils who were asked
_SKILLS_OF_BARE_FACTS = (
    *("add-within-10", "subtract-within-10", "add-within-20", "subtract-within-20"),
    *("tables-2-5-10", "tables-3-4-8", "tables"),
)


@dataclass(frozen=True)
class Share:
    """Some facts of one pupil, or one fact of some pupils, counted by state."""

    states: Counter[State]

    @classmethod
    def of(cls, memories: Iterable[Memory], facts: Sequence[Fact]) -> "Share":
        return cls(Counter(memory.state(fact) for memory in memories for fact in facts))

    @property
    def total(self) -> int:
        return self.states.total()

    @property
    def met(self) -> int:
        return self.total - self.states[State.NEW]

    @property
    def fluent(self) -> int:
        return self.states[State.FLUENT]

    @property
    def is_mostly_fluent(self) -> bool:
        return self.fluent >= _MOSTLY * self.total > 0

    @property
    def is_often_missed(self) -> bool:
        return self.states[State.LEARNING] >= max(_MANY_MISS * self.met, _FEWEST_MISSING)


def memories_on(pupils: Sequence[Pupil], day: datetime.date) -> dict[int, Memory]:
    """As they stood at the end of that day, or stand now if it is not over."""
    if not pupils or day >= pupils[0].school.today():
        return memories_of(pupils)
    # All through a week, reports ask how it began.
    return memories_of(pupils, day, keep=day + DAY == this_week(pupils[0].school).first_day)


@cache
def facts_behind(skill: str) -> Sequence[Fact]:
    """Empty for a skill that is worked out, and not known by heart."""
    match skill:
        case "bonds-to-10":
            return [fact for fact in facts_with(Sign.PLUS) if fact.answer == 10]
        case "doubles-to-10":
            return [f for f in facts_with(Sign.PLUS) if 0 < f.first == f.second <= 5]
    return [*facts_of_skill(skill)] if skill in _SKILLS_OF_BARE_FACTS else []


def short_of_recall(memory: Memory, skill: str) -> Share | None:
    """The facts of a skill that is made of them, while too few are known by heart."""
    share = Share.of([memory], facts_behind(skill))
    return share if share.total and not share.is_mostly_fluent else None


def facts_for_a_week(memory: Memory, today: datetime.date) -> list[Fact]:
    """The latest misses first, then what is worked out. No two use the same three numbers."""

    def urgency(fact: Fact) -> tuple[object, ...]:
        record = memory.record(fact)
        is_stale = record.last_asked < today.toordinal() - _LATELY
        is_missed = record.state == State.LEARNING
        return is_stale, not is_missed, record.quick_days, -record.misses, -record.last_asked

    families: dict[tuple[int, ...], Fact] = {}
    for fact in sorted((f for f in FACTS.values() if _is_worth_a_way(memory, f)), key=urgency):
        families.setdefault(tuple(sorted((fact.first, fact.second, fact.answer))), fact)
    return list(families.values())[:_FACTS_FOR_A_WEEK]


def _is_worth_a_way(memory: Memory, fact: Fact) -> bool:
    """A child who paused over 6 × 1 needs no lesson on it."""
    state = memory.state(fact)
    return state == State.LEARNING or (state == State.SLOW and min(fact.parts) > 1)


def least_known(memories: Sequence[Memory], sign: Sign) -> list[Fact]:
    """Those that anybody misses or works out, with the most missed first."""

    def need(fact: Fact) -> tuple[int, int]:
        states = Share.of(memories, [fact]).states
        misses = sum(memory.record(fact).misses for memory in memories)
        return 3 * states[State.LEARNING] + states[State.SLOW], misses

    needs = {fact: need(fact) for fact in facts_with(sign)}
    return sorted((fact for fact in needs if needs[fact][0]), key=needs.__getitem__, reverse=True)


def commonest_wrong_answers(
    attempts: QuerySet[Attempt], fact: Fact
) -> list[tuple[int, int, Mistake | None]]:
    """Each with how often it was given. Of the notes that paid a price tag, only the sum counts."""
    wrong = attempts.filter(outcome=Outcome.WRONG).order_by("pk").values_list("answer", flat=True)
    commonest = Counter(sum(answer) for answer in wrong if answer).most_common(_WRONG_ANSWERS)
    return [(given, times, name_mistake(fact.question, (given,))) for given, times in commonest]
