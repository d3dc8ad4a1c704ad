"""Everyday pages do no more work in a class with a long past. It is counted, not timed."""

import copy
import uuid
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.urls import reverse

from mathgames.play.models import Assignment, Attempt, Match, Seat
from tests.clients import client_of
from tests.play.assignments.helpers import days, make_assignment, work


@pytest.fixture
def task(classroom, pupils):
    task = make_assignment(classroom, level=4, accuracy=80)
    for pupil in pupils:
        work(pupil, task, "rw")
    return task


def copy_of(row, **changes):
    made = copy.copy(row)
    for name, value in ({"pk": None} | changes).items():
        setattr(made, name, value)
    return made


def add_past(task, weeks):
    """In each week, every pupil did one assignment and played by themselves."""
    seats, answers = list(Seat.objects.filter(match__assignment=task)), list(task.attempts.all())
    match = task.matches.earliest("started_at")
    past = Assignment.objects.bulk_create(
        copy_of(task, starts_on=day, due_on=day, series=uuid.uuid4())
        for day in (task.starts_on - days(7 * week) for week in weeks)
    )
    rows = {Match: [], Seat: [], Attempt: []}
    for link in [*past, *[None] * len(past)]:
        for seat in seats:
            played = copy_of(match, pk=uuid.uuid4(), assignment=link, finished_at=match.started_at)
            rows[Match].append(played)
            rows[Seat].append(copy_of(seat, match=played))
            rows[Attempt] += [
                copy_of(each, match=played, assignment=link, day=task.starts_on - days(400))
                for each in answers
                if each.pupil_id == seat.pupil_id
            ]
    for model, made in rows.items():
        model.objects.bulk_create(made)


def steps_of(request):
    request()  # the first of a kind may do more
    # Choosing a game in its first moments does less, as that is taken for a double tap.
    Match.objects.filter(finished_at=None).update(started_at=F("started_at") - timedelta(minutes=1))
    count = sqlite_instructions if connection.vendor == "sqlite" else postgresql_rows
    return count(request)


def sqlite_instructions(request):
    """With no statistics, as in a database that nothing has analysed."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(None), 1)
    try:
        assert request().status_code in (200, 302)
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


def postgresql_rows(request):
    """Tables as small as these would rightly be read whole."""
    rows_read = (
        "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables "
        "WHERE relname IN ('play_attempt', 'play_match', 'play_seat')"
    )
    with connection.cursor() as cursor:
        cursor.execute(
            "ANALYZE play_assignment, play_attempt, play_match, play_recipient, play_seat"
        )
        cursor.execute("SET LOCAL enable_seqscan = off")
        [before] = cursor.execute(rows_read).fetchone()
        assert request().status_code in (200, 302)
        return int(cursor.execute(rows_read).fetchone()[0] - before)


def test_ten_times_the_past_costs_no_more(teacher, classroom, pupil, task):
    staff, child = client_of(teacher), client_of(pupil)
    requests = {
        "class": lambda: staff.get(reverse("class-today", args=[classroom.pk])),
        "board": lambda: staff.get(reverse("assignment", args=[task.pk])),
        "home": lambda: child.get(reverse("pupil-home")),
        "begin": lambda: child.post(reverse("begin-assignment", args=[task.pk])),
    }
    add_past(task, range(2, 14))
    before = {name: steps_of(request) for name, request in requests.items()}

    more_weeks = range(14, 122)
    add_past(task, more_weeks)

    # Another plan reads a few rows more. To read the past would take at least one for each week.
    most = {name: max(1.2 * steps, steps + len(more_weeks) / 2) for name, steps in before.items()}
    after = {name: steps_of(request) for name, request in requests.items()}
    assert {name: steps for name, steps in after.items() if steps > most[name]} == {}


def test_archiving_a_class_reads_none_of_its_finished_runs(teacher, classroom, task):
    """On SQLite, every pupil's answer waits for it."""
    staff, run = client_of(teacher), task.matches.earliest("started_at")
    add_past(task, range(2, 4))
    past = classroom.assignments.earliest("due_on")

    def archive():
        with transaction.atomic():
            response = staff.post(reverse("class-archive", args=[classroom.pk]))
            transaction.set_rollback(True)
        return response

    before = steps_of(archive)
    finished = Match.objects.bulk_create(
        copy_of(run, pk=uuid.uuid4(), assignment=past, finished_at=run.started_at)
        for _ in range(500)
    )
    assert steps_of(archive) < before + len(finished) / 2
