"""What is deleted as it grows old. One round takes a bounded number of rows from each table."""

import datetime
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from classrooms.access import without_class
from classrooms.models import CoverPass, School, SpareCode, Throttle
from mathgames.mail.models import Mail
from mathgames.play.models import Assignment, Attempt, ClassGame, LoggedMove, Match
from mathgames.privacy import erasing
from mathgames.privacy.models import Leaver
from mathgames.reports.models import Digest, Report, StoredWeek, TermReport

YEARS_OFFERED = (1, 2, 3, 5, 7)
MAIL_DAYS = 60  # longer than any link in a mail works
MOVE_LOG_DAYS = 30
ROWS_IN_A_ROUND = 500
PUPILS_IN_A_ROUND = 5

_DAY = datetime.timedelta(days=1)


def first_day_kept(school: School) -> datetime.date:
    today = school.today()
    day = 28 if (today.month, today.day) == (2, 29) else today.day
    return today.replace(year=today.year - school.retention_years, day=day)


def clear_school(school: School) -> bool:
    """One round. Says whether it found anything, and so whether another is needed."""
    first_day = first_day_kept(school)
    since = datetime.datetime.combine(first_day, datetime.time(), school.zone)
    _note_leavers(school)
    gone = without_class(school.pupils.all()).filter(leaver__since__lt=first_day)
    pupil_ids = list(gone.values_list("pk", flat=True)[:PUPILS_IN_A_ROUND])
    for pupil_id in pupil_ids:
        erasing.erase_pupil(pupil_id, by=school)
    classroom = school.classrooms.filter(archived_at__lt=since).first()
    if classroom:
        erasing.erase_classroom(classroom, by=school)
    deleted = sum(map(_delete_some, _too_old(school, first_day, since)))
    return bool(pupil_ids or classroom or deleted)


def clear_leftovers() -> bool:
    """One round of what no school needs for long, whatever its retention period."""
    now = timezone.now()
    finished = Match.objects.filter(finished_at__lt=now - MOVE_LOG_DAYS * _DAY)
    leftovers: list[QuerySet[Any]] = [
        Mail.objects.filter(created_at__lt=now - MAIL_DAYS * _DAY),
        LoggedMove.objects.filter(match__in=finished),
        Match.objects.filter(previewer__isnull=False, started_at__lt=now - _DAY),
        SpareCode.objects.filter(expires_at__lt=now),
        Throttle.objects.filter(forgiven_at__lt=now - _DAY),
    ]
    return sum(map(_delete_some, leftovers)) > 0


def _too_old(
    school: School, first_day: datetime.date, since: datetime.datetime
) -> Iterator[QuerySet[Any]]:
    yield Attempt.objects.filter(pupil__school=school, day__lt=first_day)
    yield StoredWeek.objects.filter(pupil__school=school, first_day__lt=first_day)
    # A match waits for its last answer to go, since a pupil may have come back to it.
    yield school.matches.filter(started_at__lt=since, attempts=None)
    yield ClassGame.objects.filter(classroom__school=school, ended_at__lt=since)
    yield Assignment.objects.filter(classroom__school=school, due_on__lt=first_day)
    yield Report.objects.filter(guardianship__pupil__school=school, first_day__lt=first_day)
    yield Digest.objects.filter(classroom__school=school, first_day__lt=first_day)
    terms = TermReport.objects.filter(classroom__school=school)
    yield terms.filter(pk__in=[t.pk for t in terms.defer("pdf") if t.period.last_day < first_day])
    yield school.holidays.filter(last_day__lt=first_day)
    yield school.audit_entries.filter(at__lt=since)
    # Removing somebody is logged, so their name lasts as long as that entry.
    yield school.staff.filter(is_active=False, deeds=None, audit_entries=None)
    passes = CoverPass.objects.filter(classroom__school=school).select_related("classroom__school")
    yield passes.filter(pk__in=[cover.pk for cover in passes if cover.is_over])


def _note_leavers(school: School) -> None:
    """A pupil who comes back is no leaver, and their period starts afresh when they next go."""
    without = without_class(school.pupils.all())
    Leaver.objects.filter(pupil__school=school).exclude(pupil__in=without).delete()
    new = without.filter(leaver=None).values_list("pk", flat=True)
    Leaver.objects.bulk_create(
        [Leaver(pupil_id=pk, since=school.today()) for pk in new], ignore_conflicts=True
    )


def _delete_some(rows: QuerySet[Any]) -> int:
    ids = list(rows.values_list("pk", flat=True)[:ROWS_IN_A_ROUND])
    if ids:
        rows.model._base_manager.filter(pk__in=ids).only("pk").delete()
    return len(ids)
