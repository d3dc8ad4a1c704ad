"""How far pupils are with their assignments. Teachers, pupils and parents all read it here."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from classrooms.models import Group, Pupil
from mathgames.maths.outcomes import MARKED, TRIED, Outcome
from mathgames.play.effort import practised_milliseconds
from mathgames.play.models import Assignment, Attempt, Seat
from mathgames.prepared import prepared

Audience, Goal = Assignment.Audience, Assignment.Goal

# How long an assignment stays on a pupil's home page after its due date, if it is not done.
_LINGERS = datetime.timedelta(days=7)
# An accuracy is reached over any run of this many answers, so that a bad start can be made up.
ACCURACY_RUN = 10


class Status(TextChoices):
    NOT_STARTED = "not-started", _("Not started")
    STARTED = "started", _("Started")
    OVERDUE = "overdue", _("Past its date")
    DONE = "done", _("Done")


@dataclass
class Standing:
    assignment: Assignment
    pupil: Pupil
    outcomes: Counter[str] = field(default_factory=Counter)
    milliseconds: int = 0
    games: int = 0
    has_sat_down: bool = False
    marks: list[bool] = field(default_factory=list)  # in order, if an accuracy is to be reached

    @property
    def right(self) -> int:
        return self.outcomes[Outcome.RIGHT]

    @property
    def marked(self) -> int:
        return sum(self.outcomes[outcome] for outcome in MARKED)

    @property
    def rushed(self) -> int:
        return self.outcomes[Outcome.RUSHED]

    @property
    def has_started(self) -> bool:
        return self.has_sat_down or self.outcomes.total() > 0

    @property
    def done(self) -> int:
        """Questions honestly tried, minutes practised or games finished, up to the goal."""
        done = {
            Goal.QUESTIONS: sum(self.outcomes[outcome] for outcome in TRIED),
            Goal.MINUTES: self.milliseconds // 60_000,
            Goal.GAMES: self.games,
        }[Goal(self.assignment.goal)]
        return min(done, self.assignment.amount)

    @property
    def is_accurate_enough(self) -> bool:
        if self.assignment.accuracy is None:
            return True
        runs = range(len(self.marks) - ACCURACY_RUN + 1)
        best = max((sum(self.marks[start : start + ACCURACY_RUN]) for start in runs), default=0)
        return 100 * best >= self.assignment.accuracy * ACCURACY_RUN

    @property
    def lacks_only_accuracy(self) -> bool:
        return self.done == self.assignment.amount and not self.is_accurate_enough

    @property
    def is_done(self) -> bool:
        return self.done == self.assignment.amount and self.is_accurate_enough

    @property
    def status(self) -> Status:
        if self.is_done:
            return Status.DONE
        if self.assignment.due_on < self.pupil.school.today():
            return Status.OVERDUE
        return Status.STARTED if self.has_started else Status.NOT_STARTED


def standings(pairs: Sequence[tuple[Assignment, Pupil]]) -> list[Standing]:
    """In the order given, in at most three queries."""
    found = {(assignment.pk, pupil.pk): Standing(assignment, pupil) for assignment, pupil in pairs}
    assignments = list({assignment_id for assignment_id, _pupil_id in found})
    pupils = list({pupil_id for _assignment_id, pupil_id in found})
    for assignment_id, pupil_id, outcome, count, practised in _outcomes(assignments, pupils):
        if standing := found.get((assignment_id, pupil_id)):
            standing.outcomes[outcome] = count
            standing.milliseconds += practised
    for assignment_id, pupil_id, games in _games(assignments, pupils):
        if standing := found.get((assignment_id, pupil_id)):
            standing.games, standing.has_sat_down = games, True
    with_accuracy = list({assignment.pk for assignment, _pupil in pairs if assignment.accuracy})
    for assignment_id, pupil_id, is_right in _marks(with_accuracy, pupils):
        if standing := found.get((assignment_id, pupil_id)):
            standing.marks.append(is_right)
    return list(found.values())


@prepared
def _outcomes(assignments: list[int], pupils: list[int]) -> QuerySet[Attempt, Any]:
    attempts = Attempt.objects.filter(assignment__in=assignments, pupil__in=pupils)
    return attempts.values_list("assignment", "pupil", "outcome").annotate(
        count=Count("pk"), practised=practised_milliseconds()
    )


@prepared
def _games(assignments: list[int], pupils: list[int]) -> QuerySet[Seat, Any]:
    """Computer players finish a game by themselves, so it counts only with an honest try in it."""
    tries = Attempt.objects.filter(
        match=OuterRef("match"), pupil=OuterRef("pupil"), outcome__in=TRIED
    )
    seats = Seat.objects.filter(match__assignment__in=assignments, pupil__in=pupils)
    return seats.values_list("match__assignment", "pupil").annotate(
        games=Count("pk", filter=Q(Exists(tries), match__finished_at__isnull=False))
    )


@prepared
def _marks(assignments: list[int], pupils: list[int]) -> QuerySet[Attempt, Any]:
    attempts = Attempt.objects.filter(assignment__in=assignments, pupil__in=pupils)
    marked = attempts.filter(outcome__in=MARKED).order_by("at", "pk")
    return marked.values_list("assignment", "pupil", "is_right")


def standing_of(assignment: Assignment, pupil: Pupil) -> Standing:
    return standings([(assignment, pupil)])[0]


def assignments_for(pupil: Pupil, due_since: datetime.date = datetime.date.min) -> list[Assignment]:
    """Those that have started, and are meant for this pupil. The soonest due come first."""
    return _assignments(pupil.pk, pupil.school.today(), due_since)


@prepared
def _assignments(
    pupil_id: int, today: datetime.date, due_since: datetime.date
) -> QuerySet[Assignment]:
    return Assignment.objects.filter(
        Q(audience=Audience.CLASS)
        | Q(audience=Audience.GROUP, group__in=Group.objects.filter(pupils=pupil_id))
        | Q(audience=Audience.PUPILS, pk__in=Assignment.objects.filter(pupils=pupil_id)),
        classroom__pupils=pupil_id,
        classroom__archived_at=None,
        starts_on__lte=today,
        due_on__gte=due_since,
        withdrawn_at=None,
    ).order_by("due_on", "pk")


def audience_of(assignment: Assignment, pupils: Sequence[Pupil]) -> list[Pupil]:
    """Which of the class's pupils it is meant for. Prefetch `pupils` and `group__pupils`."""
    if assignment.audience == Audience.CLASS:
        return list(pupils)
    holder = assignment.group if assignment.audience == Audience.GROUP else assignment
    chosen = set(holder.pupils.all()) if holder else set()
    return [pupil for pupil in pupils if pupil in chosen]


def current_standings(pupil: Pupil) -> list[Standing]:
    """What is due, soonest first and finished ones last."""
    today = pupil.school.today()
    recent = assignments_for(pupil, due_since=today - _LINGERS)
    shown = [
        each
        for each in standings([(assignment, pupil) for assignment in recent])
        if each.assignment.due_on >= today or not each.is_done
    ]
    return sorted(shown, key=lambda each: each.is_done)
