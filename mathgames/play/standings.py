"""How far pupils are with their assignments. Teachers, pupils and parents all read it here."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from classrooms.models import Pupil
from mathgames.maths.outcomes import MARKED, TRIED, Outcome
from mathgames.play.effort import practised_milliseconds
from mathgames.play.models import Assignment, Attempt, Seat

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
    assignments = {assignment for assignment, _pupil in pairs}
    pupils = {pupil for _assignment, pupil in pairs}

    attempts = Attempt.objects.filter(assignment__in=assignments, pupil__in=pupils)
    for row in attempts.values("assignment", "pupil", "outcome").annotate(
        count=Count("pk"), practised=practised_milliseconds()
    ):
        if standing := found.get((row["assignment"], row["pupil"])):
            standing.outcomes[row["outcome"]] = row["count"]
            standing.milliseconds += row["practised"]

    # Computer players finish a game by themselves, so it counts only with an honest try in it.
    tries = Attempt.objects.filter(
        match=OuterRef("match"), pupil=OuterRef("pupil"), outcome__in=TRIED
    )
    for assignment_id, pupil_id, games in (
        Seat.objects.filter(match__assignment__in=assignments, pupil__in=pupils)
        .values_list("match__assignment", "pupil")
        .annotate(games=Count("pk", filter=Q(Exists(tries), match__finished_at__isnull=False)))
    ):
        if standing := found.get((assignment_id, pupil_id)):
            standing.games, standing.has_sat_down = games, True

    marks = defaultdict(list)
    for assignment_id, pupil_id, is_right in (
        attempts.filter(assignment__in=[each for each in assignments if each.accuracy])
        .filter(outcome__in=MARKED)
        .order_by("at", "pk")
        .values_list("assignment", "pupil", "is_right")
    ):
        marks[assignment_id, pupil_id].append(is_right)
    for key, standing in found.items():
        standing.marks = marks[key]
    return list(found.values())


def standing_of(assignment: Assignment, pupil: Pupil) -> Standing:
    return standings([(assignment, pupil)])[0]


def assignments_for(pupil: Pupil) -> QuerySet[Assignment]:
    """Those that have started, and are meant for this pupil."""
    return Assignment.objects.filter(
        Q(audience=Audience.CLASS)
        | Q(audience=Audience.GROUP, group__in=pupil.groups.all())
        | Q(audience=Audience.PUPILS, pk__in=pupil.own_assignments.all()),
        classroom__in=pupil.classrooms.filter(archived_at=None),
        starts_on__lte=pupil.school.today(),
        withdrawn_at=None,
    )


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
    recent = assignments_for(pupil).filter(due_on__gte=today - _LINGERS).order_by("due_on", "pk")
    shown = [
        each
        for each in standings([(assignment, pupil) for assignment in recent])
        if each.assignment.due_on >= today or not each.is_done
    ]
    return sorted(shown, key=lambda each: each.is_done)
