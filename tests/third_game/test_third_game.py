"""A new game costs its rules, its template and one line in the registry."""

import copy
import csv
import io
from pathlib import Path

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Guardian
from mathgames.games.registry import GAMES
from mathgames.play.models import Assignment
from tests.clients import client_of
from tests.play.assignments.helpers import post_new
from tests.play.playing import Browser
from tests.third_game.pairs import PAIRS


@pytest.fixture(autouse=True)
def registered(monkeypatch, settings):
    monkeypatch.setitem(GAMES, PAIRS.key, PAIRS)
    engines = copy.deepcopy(settings.TEMPLATES)
    engines[0]["DIRS"].append(Path(__file__).parent / "templates")
    settings.TEMPLATES = engines


def test_it_is_assigned_played_and_reported(teacher, classroom, pupil, time_machine):
    time_machine.move_to("2026-03-10 09:00 +00:00", tick=False)
    post_new(teacher, classroom, offer="pairs/solo")
    assignment, tab = Assignment.objects.get(), Browser(pupil)
    assert tab.client.get(reverse("pupil-home")).text.count(">Dice Pairs<") == 2  # task, and tile

    tab.follow(tab.client.post(reverse("begin-assignment", args=[assignment.pk])))
    for error in (0, 1, 0):
        time_machine.shift(8)
        tab.move("answer", [sum(tab.view.question.numbers) + error])
    assert "✓ Done" in tab.page.text

    guardian = Guardian.objects.create(school=pupil.school, email="lund@example.org")
    guardian.guardianships.create(pupil=pupil, accepted_at=timezone.now())
    staff = client_of(teacher)
    for page in (
        staff.get(reverse("assignment", args=[assignment.pk])),
        staff.get(reverse("pupil-progress", args=[pupil.pk])),
        client_of(guardian).get(reverse("guardian-home")),
    ):
        assert "2 of 3" in page.text
        assert "Dice Pairs" in page.text
    call_command("export_attempts", stdout=(export := io.StringIO()))
    rows = csv.DictReader(io.StringIO(export.getvalue()))
    assert [(row["game"], row["correct"]) for row in rows] == [("pairs", c) for c in "101"]
