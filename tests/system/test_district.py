"""Separate processes on PostgreSQL and Redis, with no folder in common."""

import json

import pytest

from tests.district import District
from tests.servers import wait_for

pytestmark = pytest.mark.system

POST_MAIL = """
from classrooms.models import School
from mathgames.mail.actions import post
school = School.objects.get_or_create(name="Oak Primary")[0]
post(school_id=school.pk, to="parent@example.org", subject={subject!r}, text="Well done.")
"""
COUNT_MIGRATIONS = """
from django.db.migrations.recorder import MigrationRecorder
rows = MigrationRecorder.Migration.objects.values_list("app", "name")
print(rows.count() - len(set(rows)))
"""


@pytest.fixture(scope="module")
def district():
    """All of them start at once on an empty database, so they race to migrate it."""
    with District() as district:
        district.start("web", "web", "worker", "worker")
        yield district


def subjects(district):
    return [mail["Subject"] for mail in district.mails()]


def test_processes_that_start_together_migrate_once(district):
    assert district.console.shell(COUNT_MIGRATIONS) == "0"
    assert all("Traceback" not in each.output for each in district.processes)


def test_no_process_keeps_a_database_a_queue_or_a_key_of_its_own(district):
    for each in district.processes:
        assert {path.name for path in each.data_dir.iterdir()} == {"outbox"}


def test_one_web_process_accepts_a_link_that_another_made(district):
    first, second = district.processes[:2]
    assert "<form" in first.get(second.setup_link.removeprefix(first.url))


def test_mail_owed_in_an_outage_is_sent_once_though_two_schedulers_sweep(district):
    district.redis.stop()
    district.console.shell(POST_MAIL.format(subject="In the outage"))
    district.postgresql.restart()
    district.redis.start()

    schedulers = district.start("scheduler", "scheduler")  # each sweeps as it starts
    wait_for(lambda: "In the outage" in subjects(district), "the sweep")
    for web in district.processes[:2]:
        wait_for(lambda web=web: json.loads(web.get("/healthz"))["worker"], "a heartbeat")
    district.console.shell(POST_MAIL.format(subject="Afterwards"))
    wait_for(lambda: "Afterwards" in subjects(district), "the next mail")

    assert sorted(subjects(district)) == ["Afterwards", "In the outage"]
    assert [each.process.poll() for each in district.processes] == [None] * 6
    assert [each.stop() for each in (district.processes[1], *schedulers)] == [0, 0, 0]
