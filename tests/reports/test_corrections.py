import datetime
from unittest.mock import ANY

import pytest
from django.urls import reverse

from mathgames.games.contract import Move
from mathgames.maths.questions import solution
from mathgames.maths.ratings import Learner
from mathgames.play import moves
from mathgames.play.models import Attempt, ClassGame, Profile, Seat
from mathgames.play.practice import begin_free_play
from tests.clients import client_of
from tests.reports.helpers import NOW, words_of


@pytest.fixture
def match(pupil):
    """Four right answers, through the real game."""
    match = begin_free_play(pupil, "hamster-shopping", "memory", NOW, wallet=(1, 2, 5, 10, 20, 50))
    for step in range(8):
        machine = match.machine()
        notes = tuple(map(str, solution(machine.asked.question)))
        move = Move("answer" if step % 2 else "next", machine.view(0, 0).step, notes)
        now = NOW + datetime.timedelta(seconds=5 * step + 5)
        match = moves.play(match.pk, pupil, move, str(step), now).match
    assert match.attempts.count() == 4
    return match


@pytest.fixture
def correct(teacher, pupil, match):
    url = reverse("correct-game", args=[pupil.pk, match.pk])
    return lambda player: client_of(teacher).post(url, {"player": player})


def held(pupil):
    profile = Profile.objects.get(pupil=pupil)
    return pupil.attempts.count(), profile.nuts, profile.learner()


def test_a_moved_game_takes_its_answers_nuts_rating_and_seat(correct, teacher, pupils, match):
    ada, ben = pupils[:2]
    earned = held(ada)
    report = reverse("pupil-progress", args=[ada.pk])
    assert "4 of 4" in words_of(client_of(teacher).get(report))
    correct(ben.pk)
    assert held(ben) == earned == (4, 12, ANY)
    assert held(ada) == (0, 0, Learner())
    assert match.seats.get().pupil == ben
    assert "4 of 4" not in words_of(client_of(teacher).get(report))
    assert correct(ben.pk).status_code == 404  # a second click moves nothing


def test_a_voided_game_counts_for_nobody_and_leaves_no_debt(correct, pupil):
    Profile.objects.update(nuts=5)  # the rest is spent
    correct("void")
    assert held(pupil) == (0, 0, Learner())
    assert not Attempt.objects.exists()


def test_a_game_moves_only_to_a_classmate_who_was_not_in_it(correct, classroom, pupils, match):
    classroom.pupils.remove(pupils[1])
    Seat.objects.create(match=match, number=1, pupil=pupils[2])
    assert "not one of the available choices" in words_of(correct(pupils[1].pk))
    assert "Cleo Marsh already has a seat in this game." in words_of(correct(pupils[2].pk))
    assert held(pupils[0])[0] == 4
    assert correct(pupils[3].pk).status_code == 302


def test_a_class_game_is_corrected_only_when_it_has_ended(correct, classroom, match):
    match.class_game = ClassGame.objects.create(classroom=classroom, options={}, opened_at=NOW)
    match.save()
    assert "still going on" in words_of(correct("void"))
    match.finished_at = NOW
    match.save()
    assert correct("void").status_code == 302
