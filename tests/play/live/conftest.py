import pytest

from mathgames.play.live import outages
from tests.play.live.lesson import Lesson


@pytest.fixture(autouse=True)
def no_ticker_yet(monkeypatch):
    monkeypatch.setattr(outages, "_last_beat", None)


@pytest.fixture
def open_lesson(teacher, classroom, clock):
    return lambda game, **options: Lesson(teacher, classroom, clock, game, **options)
