from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from classrooms import actions, cards, years
from classrooms.templatetags.people import grouped
from tests.classrooms.steps import tap_pictures, type_code, url, use_card, use_pictures, visitor
from tests.clients import client_of


def test_a_young_child_needs_no_username_only_taps(classroom, pupil):
    tablet = type_code(classroom.code)
    assert url("pupil-pictures", pupil) in tablet.get(tablet.last_page.url).text
    assert "not your pictures" in tap_pictures(tablet, pupil, is_right=False).text
    assert visitor(tablet).pupil is None
    tap_pictures(tablet, pupil)
    assert visitor(tablet).pupil == pupil


def test_a_class_code_shows_only_first_names_and_initials(classroom, pupil):
    tablet = type_code(classroom.code)
    for page in (url("pupil-sign-in"), url("pupil-pictures", pupil)):
        text = tablet.get(page).text
        assert "Ada L." in text
        assert "Lund" not in text


def test_pictures_open_nothing_without_the_code_of_the_pupils_class(teacher, classroom, pupil):
    stranger, neighbour = Client(), type_code(actions.make_classroom(teacher, "Wrens").code)
    stranger.cookies["class"] = classroom.code
    assert tap_pictures(stranger, pupil).url == url("pupil-sign-in")
    assert tap_pictures(neighbour, pupil).status_code == 404
    assert visitor(use_pictures(classroom, pupil)).pupil == pupil


@pytest.mark.parametrize("typed", [str.lower, grouped, " ".join, "–".join])
def test_a_typed_card_forgives_case_spaces_and_dashes(pupil, typed):
    assert visitor(type_code(typed(cards.card_code(pupil.secret)))).pupil == pupil


@pytest.mark.parametrize(
    ("code", "reason"), [("XXX", "too short"), ("X" * 12, "does not work"), ("X" * 8, "not work")]
)
def test_a_wrong_code_says_why_and_stays_in_the_box(db, code, reason):
    text = type_code(code).last_page.text
    assert reason in text
    assert f'value="{code}"' in text


def test_a_scanned_card_signs_in_but_another_sites_link_does_not(client, pupil):
    link = url("card-link", cards.card_code(pupil.secret))
    client.get(link, headers={"Sec-Fetch-Site": "cross-site"})
    assert visitor(client).pupil is None
    client.get(link, headers={"Sec-Fetch-Site": "none"})
    assert visitor(client).pupil == pupil


def test_a_shared_tablet_shows_whose_account_is_open_and_returns_to_the_names(pupil):
    tablet = use_card(pupil)
    home = tablet.get(url("front"), follow=True).text
    assert all(part in home for part in ("Ada L.", f"{pupil.hamster}-calm.svg", "Not me"))
    assert "Ben O." in tablet.post(url("sign-out"), follow=True).text
    assert visitor(tablet).pupil is None


def test_a_sign_in_ends_the_one_before(teacher, pupil):
    laptop = type_code(cards.card_code(pupil.secret), client_of(teacher))
    laptop.post(url("sign-out"))
    assert visitor(laptop).school is None


def test_an_expired_sign_in_returns_to_the_same_page(client, classroom, pupil):
    page = client.get(url("burrow"), follow=True)
    action = url("pupil-code") + "?next=%2Fburrow%2F"
    assert action in page.text
    page = client.post(action, {"code": classroom.code}, follow=True)
    name = url("pupil-pictures", pupil) + "?next=%2Fburrow%2F"
    assert name in page.text
    pictures = " ".join(cards.picture_password(pupil.secret))
    assert client.post(name, {"pictures": pictures}).url == url("burrow")


def test_an_expired_sign_in_during_a_move_returns_to_the_page_in_view(client, db):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/burrow/"}
    response = client.post(url("burrow"), headers=headers)
    assert response["HX-Redirect"] == url("pupil-sign-in") + "?next=%2Fburrow%2F"


@pytest.mark.parametrize("to", ["//example.org", "https://example.org", "/\\example.org", "/\n"])
def test_next_never_leads_to_another_site(client, pupil, to):
    code = {"code": cards.card_code(pupil.secret)}
    assert client.post(url("pupil-code"), code, query_params={"next": to}).url == url("front")


def test_a_new_card_voids_the_old_card_pictures_and_sessions(as_teacher, classroom, pupil):
    tablet = use_card(pupil)
    as_teacher.post(url("pupil-new-card", pupil))
    assert visitor(tablet).pupil is None
    assert visitor(use_card(pupil)).pupil is None
    pupil.refresh_from_db()
    assert visitor(use_card(pupil)).pupil == visitor(use_pictures(classroom, pupil)).pupil == pupil


def test_a_new_class_code_ends_what_the_old_one_opened(as_teacher, classroom, pupil):
    by_pictures, by_card = use_pictures(classroom, pupil), use_card(pupil)
    as_teacher.post(url("class-new-code", classroom))
    assert visitor(by_pictures).pupil is None
    assert "Ada" not in by_pictures.get(url("pupil-sign-in")).text
    assert "does not work" in type_code(classroom.code).last_page.text
    assert visitor(by_card).pupil == pupil


def test_with_the_list_off_only_cards_work(as_teacher, teacher, classroom, pupil):
    tablet = type_code(classroom.code)
    as_teacher.post(url("class-settings", classroom), {"name": "Robins", "teachers": teacher.pk})
    assert "Ada" not in tablet.get(url("pupil-sign-in")).text
    tap_pictures(tablet, pupil)
    assert visitor(tablet).pupil is None
    assert "signs in with cards" in type_code(classroom.code).last_page.text
    assert "My pictures" not in as_teacher.get(url("class-cards", classroom)).text
    assert visitor(use_card(pupil)).pupil == pupil


def test_a_card_works_only_while_its_class_is_current(classroom, pupil):
    years.archive(classroom)
    assert visitor(use_card(pupil)).pupil is None
    years.restore(classroom)
    assert visitor(use_card(pupil)).pupil == pupil


def test_a_spare_code_works_once_and_soon(as_teacher, classroom, pupil, time_machine):
    def spare_code():
        return as_teacher.post(url("pupil-spare-code", classroom, pupil)).context["code"]

    code = spare_code()
    assert visitor(type_code(code)).pupil == pupil
    assert visitor(type_code(code)).pupil is None
    code = spare_code()
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    assert visitor(type_code(code)).pupil is None


def test_archiving_their_only_class_ends_a_cards_session(classroom, pupil):
    tablet = use_card(pupil)
    assert visitor(tablet).pupil == pupil
    years.archive(classroom)
    assert visitor(tablet).pupil is None


def test_a_session_ends_after_two_weeks_though_the_browser_keeps_it(pupil, time_machine):
    tablet = use_card(pupil)
    time_machine.move_to(timezone.now() + timedelta(days=13))
    assert visitor(tablet).pupil == pupil
    time_machine.shift(timedelta(days=2))
    assert visitor(tablet).pupil is None
