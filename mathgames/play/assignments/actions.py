"""Changes to assignments."""

import copy
import datetime
import uuid
from collections.abc import Sequence

from django.db import transaction

from classrooms.models import Classroom
from mathgames.play.models import Assignment

_WEEK = datetime.timedelta(weeks=1)
_KEPT_BY_AN_EDIT = ("id", "series", "created_at", "withdrawn_at")


@transaction.atomic
def assign(
    draft: Assignment, pupil_ids: Sequence[int], weeks: int = 1, series: uuid.UUID | None = None
) -> Assignment:
    """Stores a row for each week, and gives the first. The same series again changes nothing."""
    classroom = Classroom.objects.select_for_update().get(pk=draft.classroom_id)
    draft.series = series or draft.series
    if first := classroom.assignments.filter(series=draft.series).order_by("due_on").first():
        return first
    stored = [_store(_moved(draft, week * _WEEK), pupil_ids) for week in range(weeks)]
    return stored[0]


@transaction.atomic
def change(
    assignment: Assignment, draft: Assignment, pupil_ids: Sequence[int], later_weeks: bool = False
) -> None:
    """Later weeks take the same settings, and keep their distance from this one."""
    for week in [assignment, *(assignment.later_weeks() if later_weeks else ())]:
        distance = round((week.due_on - assignment.due_on) / _WEEK) * _WEEK
        changed = _moved(draft, distance)
        for name in _KEPT_BY_AN_EDIT:
            setattr(changed, name, getattr(week, name))
        _store(changed, pupil_ids)


def start_today(assignment: Assignment) -> None:
    assignment.starts_on = min(assignment.starts_on, assignment.classroom.school.today())
    assignment.save(update_fields=["starts_on"])


@transaction.atomic
def withdraw(assignment: Assignment, now: datetime.datetime, later_weeks: bool = False) -> None:
    """Pupils no longer see it. What they answered stays in their reports."""
    if later_weeks:
        assignment.later_weeks().update(withdrawn_at=now)
    assignment.withdrawn_at = now
    assignment.save(update_fields=["withdrawn_at"])


def _moved(draft: Assignment, distance: datetime.timedelta) -> Assignment:
    moved = copy.copy(draft)
    moved.starts_on, moved.due_on = draft.starts_on + distance, draft.due_on + distance
    return moved


def _store(assignment: Assignment, pupil_ids: Sequence[int]) -> Assignment:
    assignment.save()
    assignment.pupils.set(pupil_ids)
    return assignment
