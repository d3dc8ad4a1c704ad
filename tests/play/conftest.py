import datetime

import pytest

from tests.play.playing import Browser


@pytest.fixture
def clock(time_machine):
    """Stands still on a school morning. `clock.shift(seconds)` moves it."""
    time_machine.move_to(datetime.datetime(2026, 3, 10, 9, tzinfo=datetime.UTC), tick=False)
    return time_machine


@pytest.fixture
def tab(pupil, clock):
    return Browser(pupil)
