"""What is deleted as it grows old. One round takes a bounded number of rows from each table.

After a leap of the clock, or where unusually much would go, it waits for an administrator.
"""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from classrooms.access import without_class
from classrooms.models import CoverPass, Pupil, School, SpareCode, Throttle
from mathgames.core import steps
from mathgames.mail.models import Mail
from mathgames.play.models import (
    Assignment,
    Attempt,
    ClassGame,
    LoggedMove,
    Match,
    PastMemory,
    StoredMemory,
)
from mathgames.privacy import erasing
from mathgames.privacy.models import Leaver, RetentionWatch
from mathgames.reports.models import Digest, Report, StoredWeek, TermReport

YEARS_OFFERED = (1, 2, 3, 5, 7)
MAIL_DAYS = 60  # longer than any link in a mail works
MOVE_LOG_DAYS = 30
ROWS_IN_A_ROUND = 500
PUPILS_IN_A_ROUND = 5
# A usual day takes a few answers in a thousand, and once a year the pupils of one year group.
USUAL_SHARE_OF_ANSWERS = 1 / 10
USUAL_SHARE_OF_PUPILS = 1 / 3
FEWEST_THAT_COUNT = 10

_DAY = datetime.timedelta(days=1)
_FEWER_IN_A_STEP = {Match: 20, ClassGame: 20, Assignment: 5, TermReport: 5}  # others go with each


@dataclass(frozen=True)
class Hold:
    """Why retention waits, and what it would erase."""

    doubts_the_clock: bool
    trusted_at: datetime.datetime
    first_day: datetime.date  # that it would keep
    answers: int
    all_answers: int
    pupils: int
    all_pupils: int
    classes: int

    @property
    def is_unusually_much(self) -> bool:
        return any(
            part >= FEWEST_THAT_COUNT and part > usual_share * whole
            for part, whole, usual_share in [
                (self.answers, self.all_answers, USUAL_SHARE_OF_ANSWERS),
                (self.pupils, self.all_pupils, USUAL_SHARE_OF_PUPILS),
            ]
        )


def first_day_kept(school: School) -> datetime.date:
    today = school.today()
    day = 28 if (today.month, today.day) == (2, 29) else today.day
    return today.replace(year=today.year - school.retention_years, day=day)


def hold_of(school: School) -> Hold | None:
    """It ends by itself once the clock is put right, or the period is made longer."""
    watch, first_day = RetentionWatch.of(school), first_day_kept(school)
    doubts_the_clock = watch.doubts_the_clock()
    if watch.cleared_up_to and not doubts_the_clock:
        return None
    answers = Attempt.objects.filter(pupil__school=school)
    hold = Hold(
        doubts_the_clock=doubts_the_clock,
        trusted_at=watch.trusted_at,
        first_day=first_day,
        answers=answers.filter(day__lt=first_day).count(),
        all_answers=answers.count(),
        pupils=_long_gone(school, first_day).count(),
        all_pupils=school.pupils.count(),
        classes=school.classrooms.filter(archived_at__lt=_start_of(first_day, school)).count(),
    )
    return hold if doubts_the_clock or hold.is_unusually_much else None


def approve(school: School, first_day: datetime.date) -> None:
    """The clock is right, and what is older than this day may go. It holds for one run."""
    RetentionWatch(school=school, trusted_at=timezone.now(), cleared_up_to=first_day).save()


def clear_school(school: School) -> bool:
    """One round. Says whether it found anything, and so whether another is needed."""
    first_day = _cleared_up_to(school)
    if first_day is None:
        return False
    found_any = _clear_before(first_day, school)
    if not found_any:
        RetentionWatch.objects.filter(school=school).update(cleared_up_to=None)
    return found_any


def _cleared_up_to(school: School) -> datetime.date | None:
    """None while it must wait. A run is judged once, as a whole, and not round by round."""
    now, first_day = timezone.now(), first_day_kept(school)
    is_held = hold_of(school) is not None
    with steps.step():
        watch = RetentionWatch.of(school)
        watch.clock_fell_back |= watch.trusted_at - now > watch.LONGEST_GAP
        if not watch.doubts_the_clock():
            watch.trusted_at = now
        if not is_held:
            watch.cleared_up_to = min(watch.cleared_up_to or first_day, first_day)
            watch.has_told = False
        watch.save()
    return None if is_held else watch.cleared_up_to


def _clear_before(first_day: datetime.date, school: School) -> bool:
    since = _start_of(first_day, school)
    _note_leavers(school)
    pupil_ids = list(_long_gone(school, first_day).values_list("pk", flat=True)[:PUPILS_IN_A_ROUND])
    for pupil_id in pupil_ids:
        erasing.erase_pupil(pupil_id, by=school)
    classroom = school.classrooms.filter(archived_at__lt=since).first()
    if classroom:
        erasing.erase_classroom(classroom, by=school)
    found_any = bool(pupil_ids or classroom)
    for rows in _too_old(school, first_day, since):
        deleted = _delete_some(rows)
        if deleted == ROWS_IN_A_ROUND:  # the later searches are slow, and most wait for these rows
            return True
        found_any |= deleted > 0
    return found_any


def clear_leftovers() -> bool:
    """One round of what no school needs for long, whatever its retention period."""
    now = timezone.now()
    schools = [
        each for each in School.objects.all() if not RetentionWatch.of(each).doubts_the_clock()
    ]
    matches = Match.objects.filter(school__in=schools)
    finished = matches.filter(finished_at__lt=now - MOVE_LOG_DAYS * _DAY)
    leftovers: list[QuerySet[Any]] = [
        Mail.objects.filter(school__in=schools, created_at__lt=now - MAIL_DAYS * _DAY),
        LoggedMove.objects.filter(match__in=finished),
        matches.filter(previewer__isnull=False, started_at__lt=now - _DAY),
        SpareCode.objects.filter(pupil__school__in=schools, expires_at__lt=now),
        Throttle.objects.filter(forgiven_at__lt=now - _DAY),
    ]
    return sum(map(_delete_some, leftovers)) > 0


def _start_of(day: datetime.date, school: School) -> datetime.datetime:
    return datetime.datetime.combine(day, datetime.time(), school.zone)


def _long_gone(school: School, first_day: datetime.date) -> QuerySet[Pupil]:
    return without_class(school.pupils.all()).filter(leaver__since__lt=first_day)


def _too_old(
    school: School, first_day: datetime.date, since: datetime.datetime
) -> Iterator[QuerySet[Any]]:
    answers = Attempt.objects.filter(pupil__school=school, day__lt=first_day)
    # First, since only the answers say whose memory of facts rests on them.
    asked_a_fact = answers.filter(fact__isnull=False).values("pupil")
    yield StoredMemory.objects.filter(pupil__in=asked_a_fact)
    yield PastMemory.objects.filter(pupil__in=asked_a_fact)
    yield answers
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
    size = _FEWER_IN_A_STEP.get(rows.model, steps.ROWS_IN_A_STEP)
    steps.delete(rows.model._base_manager.filter(pk__in=ids), size)
    return len(ids)
