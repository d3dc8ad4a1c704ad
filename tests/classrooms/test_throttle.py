from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from classrooms import cards, guardians, staff, throttle
from classrooms.models import Throttle
from tests.classrooms.steps import (
    PASSWORD,
    follow,
    path_in,
    tap_pictures,
    type_code,
    url,
    use_card,
    use_password,
    use_pictures,
    visitor,
)


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine


def guess_pictures(classroom, pupil, times):
    tablet = type_code(classroom.code)
    for _ in range(times):
        tap_pictures(tablet, pupil, is_right=False)
    return tablet


def use_up(limit):
    forgiven_at = timezone.now() + limit.burst * limit.forgives_every
    Throttle.objects.update_or_create(key=limit.key, defaults={"forgiven_at": forgiven_at})


def test_wrong_pictures_hold_up_that_pupil_but_no_classmate(classroom, pupils):
    ada, ben = pupils[:2]
    tablet = guess_pictures(classroom, ada, 5)
    assert "Wait 1 minute" in tap_pictures(tablet, ada).text
    assert visitor(use_pictures(classroom, ada)).pupil is None
    assert visitor(use_pictures(classroom, ben)).pupil == ben
    assert visitor(use_card(ada)).pupil == ada


def test_the_wait_ends_by_itself_and_a_right_guess_starts_afresh(classroom, pupil, clock):
    guess_pictures(classroom, pupil, 7)
    clock.shift(timedelta(minutes=1))
    assert visitor(use_pictures(classroom, pupil)).pupil == pupil
    guess_pictures(classroom, pupil, 4)
    assert visitor(use_pictures(classroom, pupil)).pupil == pupil


def test_a_patient_guesser_gets_about_twenty_tries_a_day(pupil, clock):
    tries = []
    for _ in range(24 * 4):
        clock.shift(timedelta(minutes=15))
        if not throttle.kept_waiting([pupil]):
            throttle.guess(throttle.on_pictures(pupil), lambda: tries.append("wrong"))
    assert len(tries) == 23


def test_a_teacher_sees_who_is_waiting_and_lifts_it(as_teacher, classroom, pupil):
    guess_pictures(classroom, pupil, 5)
    assert as_teacher.get(url("class-pupils", classroom)).context["kept_waiting"] == {pupil}
    as_teacher.post(url("class-lift-waits", classroom))
    assert visitor(use_pictures(classroom, pupil)).pupil == pupil


@pytest.mark.parametrize("page", ["pupil-code", "guardian-sign-in", "cover-sign-in"])
def test_wrong_codes_hold_up_one_device_and_not_the_class(client, pupil, page):
    client.get(url(page))
    for _ in range(10):
        assert "does not work" in client.post(url(page), {"code": "X" * 12}).text
    assert "Too many tries" in client.post(url(page), {"code": "X" * 12}).text
    assert visitor(use_card(pupil)).pupil == pupil


def test_a_network_that_keeps_guessing_codes_waits_until_a_teacher_lifts_it(
    as_teacher, classroom, pupil, rf
):
    tablet, card = type_code(classroom.code), cards.card_code(pupil.secret)
    use_up(throttle.on_codes(rf.get("/"))[-1])
    claiming_another = type_code(card, headers={"X-Forwarded-For": "192.0.2.7"})
    assert "Too many tries" in claiming_another.last_page.text
    assert visitor(type_code(card, REMOTE_ADDR="192.0.2.7")).pupil == pupil
    tap_pictures(tablet, pupil)
    assert visitor(tablet).pupil == pupil
    as_teacher.post(url("class-lift-waits", classroom))
    assert visitor(use_card(pupil)).pupil == pupil


def test_right_codes_cost_a_school_nothing(db):
    limit = throttle.Limit("school", 2, timedelta(hours=1))
    assert [throttle.guess([limit], lambda: "in") for _ in range(5)] == ["in"] * 5


def test_one_household_cannot_pose_as_many_by_its_ipv6_addresses(rf):
    def key(address):
        return throttle.on_links(rf.get("/", REMOTE_ADDR=address))[0].key

    assert key("2001:db8::1") == key("2001:db8::2") != key("2001:db8:0:1::1")
    assert key("::ffff:192.0.2.1") == key("192.0.2.1") != key("::ffff:192.0.2.2")


def test_wrong_passwords_elsewhere_do_not_keep_a_teacher_out_at_school(teacher):
    staff.set_password(teacher, PASSWORD)
    for _ in range(5):
        use_password(teacher.email, "wrong", REMOTE_ADDR="192.0.2.7")
    assert "Too many tries" in use_password(teacher.email, REMOTE_ADDR="192.0.2.7").last_page.text
    assert visitor(use_password(teacher.email)).staff == teacher


def test_wrong_passwords_from_many_addresses_add_up_until_a_new_password(teacher):
    staff.set_password(teacher, PASSWORD)
    for host in range(30):
        use_password(teacher.email, "wrong", REMOTE_ADDR=f"192.0.2.{host}")
    assert visitor(use_password(teacher.email)).staff is None
    follow(path_in(staff.new_password_link(teacher)), password=PASSWORD)
    assert visitor(use_password(teacher.email)).staff == teacher


def test_false_links_are_throttled(pupil, clock):
    guardian = guardians.invite(pupil, "mum@example.org", send=True).guardian
    client, link = Client(), path_in(guardians.mailed_link(guardian))
    for _ in range(60):
        client.get(url("guardian-link", "false"))
    assert visitor(follow(link)).guardian is None
    clock.shift(timedelta(seconds=5))
    assert visitor(follow(link)).guardian == guardian


def test_old_guesses_are_forgotten(classroom, pupil, clock):
    guess_pictures(classroom, pupil, 1)
    clock.shift(timedelta(days=1))
    type_code("X" * 12)
    assert not Throttle.objects.filter(key__startswith="pupil").exists()


@pytest.mark.django_db(transaction=True)
def test_guesses_at_the_same_moment_cannot_slip_past_together():
    limit = throttle.Limit("race", 3, timedelta(hours=1))

    def is_checked(_):
        try:
            return throttle.guess([limit], lambda: None) is None
        except throttle.TooManyTries:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(is_checked, range(16))) == 3


def test_new_devices_that_scan_cards_do_not_count_as_one(pupil):
    for _ in range(12):
        Client().get(url("card-link", "X" * 12))
    tablet = Client()
    tablet.get(url("card-link", cards.card_code(pupil.secret)))
    assert visitor(tablet).pupil == pupil
