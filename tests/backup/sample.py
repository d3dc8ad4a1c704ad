"""A small made-up school to back up. These run inside an installation, through `Server.shell`."""

import itertools
import json
from datetime import timedelta

from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classrooms import cards
from classrooms.actions import add_pupils, make_classroom
from classrooms.models import Guardian, Guardianship, Pupil, School, User
from mathgames.games.contract import Move, Strength
from mathgames.mail.actions import post
from mathgames.maths.questions import Kind, solution
from mathgames.play import moves, practice
from mathgames.play.models import Assignment, Attempt, Match

NAMES = [("Zoë", "O'Brien"), ("Νίκος", ""), ('=A1 "Al"', "<b>")]
PASSWORD = "a made-up password"


def make_school():
    call_command("migrate", verbosity=0)
    school = School.objects.create(name="Made-up Primary")
    head = User(school=school, email="head@example.org", name="Ms Okafor", role="administrator")
    head.set_password(PASSWORD)
    head.save()
    classroom = make_classroom(head, "Robins")
    pupils = add_pupils(classroom, NAMES)
    guardian = Guardian.objects.create(school=school, email="parent@example.org")
    Guardianship.objects.create(guardian=guardian, pupil=pupils[0], accepted_at=timezone.now())
    post(school_id=school.pk, to=guardian.email, subject="Hello", text="Two\nlines")
    days = {"starts_on": school.today(), "due_on": school.today()}
    task = Assignment.objects.create(
        classroom=classroom, game="hamster-shopping", mode="solo", amount=3, **days
    )
    practice.begin_assignment(pupils[0], task, timezone.now())
    practice.begin_free_play(
        pupils[1], "the-number", "table", timezone.now(), computers=(Strength.EASY,) * 2
    )
    for pupil in pupils * 2:
        answer(pupil)


def answer(pupil):
    """One right answer, through the real engine. It stores one move and one attempt."""
    match = practice.begin_free_play(pupil, "hamster-shopping", "solo", timezone.now())
    view = match.machine().view(0, 0)
    is_typed_money = view.question.decimals and view.question.kind not in {Kind.PAY, Kind.ORDER}
    values = [f"{n / 100:.2f}" if is_typed_money else str(n) for n in solution(view.question)]
    later = match.started_at + timedelta(seconds=10 * (view.done + 1))
    move = Move("answer", view.step, tuple(values))
    match = moves.play(match.pk, pupil, move, view.step, later).match
    assert match.machine().view(0, 0).right == view.right + 1


def play_until_stopped():
    for pupil in itertools.cycle(Pupil.objects.all()):
        answer(pupil)
        print("answered", flush=True)


def print_cards():
    print(json.dumps({cards.card_code(pupil.secret): pupil.pk for pupil in Pupil.objects.all()}))


def check(printed_cards):
    """All that a restored school must be able to do."""
    for code, pupil_id in printed_cards.items():
        client = Client(headers={"host": "localhost"})
        client.get(reverse("card-link", args=[code]))
        assert client.session["pupil"]["id"] == pupil_id, "a card stopped working"
    assert User.objects.get().check_password(PASSWORD)
    assert [(pupil.first_name, pupil.last_name) for pupil in Pupil.objects.order_by("pk")] == NAMES
    for match in Match.objects.all():
        match.machine()
        assert match.moves.count() == match.attempts.count(), "half a move was backed up"
    before = Attempt.objects.count()
    answer(Pupil.objects.first())  # new rows must not clash with the restored ones
    assert Attempt.objects.count() == before + 1
    print(settings.SECRET_KEY)
