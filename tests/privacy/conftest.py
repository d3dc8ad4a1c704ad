import pytest

from classrooms.models import User
from mathgames.celery import app
from mathgames.play.live import outages
from tests.privacy.lived_in import live_in, neighbouring_school
from tests.reports.helpers import NOW


@pytest.fixture(autouse=True)
def clock(time_machine, monkeypatch):
    monkeypatch.setattr(outages, "_last_beat", None)
    time_machine.move_to(NOW, tick=False)
    return time_machine


@pytest.fixture(autouse=True)
def _tasks_run_at_once(monkeypatch, settings, tmp_path):
    monkeypatch.setitem(app.conf, "task_always_eager", True)
    monkeypatch.setitem(app.conf, "task_eager_propagates", True)
    settings.EMAIL_BACKEND = "mathgames.mail.outbox.OutboxBackend"
    settings.OUTBOX_DIR = tmp_path / "outbox"


@pytest.fixture
def head(school):
    return User.objects.create(
        school=school, email="head@example.org", name="Dr Featherby", role="administrator"
    )


@pytest.fixture
def lived_in(teacher, classroom):
    return live_in(teacher, classroom)


@pytest.fixture
def neighbour(db):
    return neighbouring_school()
