"""A class's assignments, as its teachers see them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from classrooms import access
from classrooms.models import Classroom
from classrooms.names import by_name
from classrooms.visitors import Visitor
from mathgames.play.models import Assignment
from mathgames.play.standings import Standing, audience_of, standings


@dataclass
class Progress:
    """How far everybody is with one assignment, by name."""

    assignment: Assignment
    standings: list[Standing] = field(default_factory=list)

    @property
    def done(self) -> list[Standing]:
        return [each for each in self.standings if each.is_done]

    @property
    def not_done(self) -> list[Standing]:
        return [each for each in self.standings if not each.is_done]


def _in_force() -> QuerySet[Assignment]:
    kept = Assignment.objects.filter(withdrawn_at=None).select_related("group")
    return kept.prefetch_related("pupils", "group__pupils")


def assignment_or_404(visitor: Visitor, assignment_id: int) -> Assignment:
    visible = _in_force().filter(classroom__in=access.lesson_classrooms_of(visitor))
    if visitor.cover:  # who did past work is a report
        visible = visible.filter(due_on__gte=visitor.cover.school.today())
    return get_object_or_404(visible.select_related("classroom__school"), pk=assignment_id)


def current(classroom: Classroom) -> QuerySet[Assignment]:
    today = classroom.school.today()
    running = _in_force().filter(classroom=classroom, starts_on__lte=today, due_on__gte=today)
    return running.order_by("due_on", "pk")


def past(classroom: Classroom) -> QuerySet[Assignment]:
    over = _in_force().filter(classroom=classroom, due_on__lt=classroom.school.today())
    return over.order_by("-due_on", "-pk")


def coming(classroom: Classroom) -> list[tuple[Assignment, int]]:
    """The next week of each series, with the number of weeks that follow it."""
    ahead = _in_force().filter(classroom=classroom, starts_on__gt=classroom.school.today())
    series = defaultdict(list)
    for assignment in ahead.order_by("starts_on", "pk"):
        series[assignment.series].append(assignment)
    return [(weeks[0], len(weeks) - 1) for weeks in series.values()]


def progress_of(classroom: Classroom, assignments: Iterable[Assignment]) -> Sequence[Progress]:
    pupils = by_name(classroom.pupils.select_related("school"))
    found = {assignment: Progress(assignment) for assignment in assignments}
    pairs = [(each, pupil) for each in found for pupil in audience_of(each, pupils)]
    for standing in standings(pairs):
        found[standing.assignment].standings.append(standing)
    return list(found.values())
