from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.utils import timezone

from mathgames.celery import JOBS, app
from mathgames.server import tasks

pytestmark = pytest.mark.django_db


def test_a_worker_counts_as_seen_only_while_its_heartbeat_is_fresh(client):
    assert client.get("/healthz").json() == {"database": True, "worker": False}
    tasks.record_heartbeat()
    assert client.get("/healthz").json() == {"database": True, "worker": True}
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        response = client.get("/healthz")
    assert (response.status_code, response.json()["worker"]) == (200, False)


def test_a_database_that_does_not_answer_gives_503(client):
    def refuse(*query):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, False)


def test_only_expired_sessions_are_cleared():
    for key, days in {"old": -1, "live": 1}.items():
        Session.objects.create(pk=key, expire_date=timezone.now() + timedelta(days=days))
    tasks.clear_expired_sessions()
    assert [session.pk for session in Session.objects.all()] == ["live"]


@pytest.mark.parametrize("job", JOBS)
def test_every_scheduled_job_is_a_task(job):
    app.autodiscover_tasks(force=True)
    assert job in app.tasks
