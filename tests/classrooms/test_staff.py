import io
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from classrooms import staff
from classrooms.models import School, User
from classrooms.setup import setup_path
from mathgames.mail.models import Mail
from tests.classrooms.steps import (
    PASSWORD,
    follow,
    mailed_path,
    path_in,
    url,
    use_password,
    visitor,
)
from tests.clients import client_of

SCHOOL = {"name": "De Eik", "locale": "nl_BE", "time_zone": "Europe/Brussels", "currency": "EUR"}
FOUNDER = {"your_name": "Els", "email": "Els@Example.org", "password": PASSWORD}
NEWCOMER = {"name": "Mr Vale", "email": "vale@example.org", "role": "teacher"}


def printed_path(*command):
    output = io.StringIO()
    call_command(*command, stdout=output)
    return path_in(output.getvalue())


@pytest.mark.parametrize(
    ("browser", "chosen"),
    [
        ("de-AT,de;q=0.9", ["de_AT", "Europe/Vienna", "EUR"]),
        ("fr-CH", ["fr_FR", "Europe/Paris", "EUR"]),
        ("en-US", ["en_US", "America/New_York", "USD"]),
        ("pl", ["en_GB", "Europe/London", "GBP"]),
    ],
)
def test_a_new_school_starts_from_its_founders_country(client, db, browser, chosen):
    page = client.get(setup_path(), headers={"Accept-Language": browser}).text
    assert re.findall(r'value="([^"]+)" selected', page) == chosen


def test_the_setup_link_creates_a_school_and_its_administrator_once(client, db):
    path = setup_path()
    assert client.get(url("setup", "false")).status_code == 404
    founder = visitor(follow(path, **SCHOOL, **FOUNDER)).staff
    assert (founder.is_administrator, founder.school.language) == (True, "nl-be")
    assert visitor(use_password("els@example.ORG")).staff == founder
    assert client.post(path, SCHOOL | FOUNDER | {"email": "x@example.org"}).status_code == 404
    assert (setup_path(), School.objects.count()) == (None, 1)


@pytest.mark.parametrize("fault", [{"password": "password123"}, {"time_zone": "Mars/Olympus"}])
def test_a_refused_setup_stores_nothing_and_keeps_what_was_typed(client, db, fault):
    page = client.post(setup_path(), SCHOOL | FOUNDER | fault).text
    assert all(part in page for part in ("errorlist", 'value="De Eik"', 'value="Els"'))
    assert not School.objects.exists()


def test_a_command_adds_a_second_school(school):
    path = printed_path("add_school")
    assert visitor(follow(path, **SCHOOL, **FOUNDER)).school.name == "De Eik"
    assert visitor(follow(path, **SCHOOL, **FOUNDER)).school is None


def test_a_wrong_password_and_an_unknown_address_read_alike(teacher):
    staff.set_password(teacher, PASSWORD)
    for email in (teacher.email, "nobody@example.org"):
        assert "do not match" in use_password(email, "wrong").last_page.text
    assert use_password(teacher.email).last_page.url == url("class-list")


@pytest.mark.parametrize("has_mail_server", [False, True])
def test_an_invitation_works_once(as_administrator, settings, has_mail_server):
    settings.HAS_MAIL_SERVER = has_mail_server
    path = path_in(as_administrator.post(url("staff-list"), NEWCOMER).text)
    assert [path_in(mail.text) for mail in Mail.objects.all()] == [path] * has_mail_server
    assert visitor(follow(path, password="short")).staff is None
    assert visitor(follow(path, password=PASSWORD)).staff.name == "Mr Vale"
    assert visitor(follow(path, password=PASSWORD)).staff is None


def test_an_address_in_use_cannot_be_invited(as_administrator, teacher):
    page = as_administrator.post(url("staff-list"), NEWCOMER | {"email": teacher.email.upper()})
    assert "already has an account" in page.text


def test_a_link_is_withdrawn_by_a_newer_one_and_by_time(as_administrator, teacher, time_machine):
    old, new = (path_in(as_administrator.post(url("staff-new-link", teacher)).text) for _ in "12")
    assert [as_administrator.get(path).status_code for path in (old, new)] == [302, 200]
    time_machine.move_to(timezone.now() + timedelta(days=8))
    assert as_administrator.get(new).status_code == 302


def test_a_forgotten_password_is_replaced_by_mail_which_ends_sessions(client, teacher, settings):
    assert "reset_password" in client.get(url("staff-forgot-password")).text
    settings.HAS_MAIL_SERVER = True
    elsewhere = client_of(teacher)
    client.post(url("staff-forgot-password"), {"email": teacher.email})
    follow(mailed_path(teacher.email), password=PASSWORD)
    assert visitor(use_password(teacher.email)).staff == teacher
    assert visitor(elsewhere).staff is None


def test_the_last_administrator_gets_a_link_from_the_command(administrator):
    path = printed_path("reset_password", "Head@example.org")
    assert visitor(follow(path, password=PASSWORD)).staff == administrator
    with pytest.raises(CommandError, match="No member of staff"):
        printed_path("reset_password", "nobody@example.org")


def test_changing_a_password_takes_the_current_one_and_signs_other_devices_out(teacher):
    staff.set_password(teacher, PASSWORD)
    here, elsewhere, new = client_of(teacher), client_of(teacher), "birch heron compass"
    page = here.post(url("staff-password"), {"current": "wrong", "password": new})
    assert "not your current password" in page.text
    here.post(url("staff-password"), {"current": PASSWORD, "password": new})
    assert (visitor(here).staff, visitor(elsewhere).staff) == (teacher, None)
    assert visitor(use_password(teacher.email, new)).staff == teacher


def test_removal_ends_sessions_and_hands_on_classes(
    as_administrator, administrator, teacher, classroom
):
    staff.set_password(teacher, PASSWORD)
    link, laptop = path_in(staff.new_password_link(teacher)), client_of(teacher)
    as_administrator.post(url("staff-remove", teacher))
    assert list(classroom.teachers.all()) == [administrator]
    as_administrator.post(url("staff-list"), NEWCOMER | {"email": teacher.email})
    assert User.objects.get(pk=teacher.pk).is_active
    for client in (laptop, use_password(teacher.email), follow(link, password=PASSWORD)):
        assert visitor(client).staff is None


@pytest.mark.parametrize("action", ["staff-remove", "staff-role", "staff-new-link"])
def test_only_an_administrator_manages_staff_and_only_others_of_their_school(
    as_administrator, administrator, as_teacher, other_teacher, action
):
    outsider = User.objects.create(school=School.objects.create(name="Elm"), email="e@example.org")
    assert as_teacher.post(url(action, other_teacher)).status_code == 404
    assert as_administrator.post(url(action, administrator)).status_code == 404
    assert as_administrator.post(url(action, outsider)).status_code == 404
    assert as_administrator.post(url(action, other_teacher)).status_code in {200, 302}


def test_school_settings_are_for_administrators(as_administrator, as_teacher, teacher, school):
    assert as_teacher.post(url("school-settings"), SCHOOL).status_code == 404
    as_administrator.post(url("staff-role", teacher), {"role": "administrator"})
    as_teacher.post(url("school-settings"), SCHOOL)
    assert School.objects.values(*SCHOOL).get() == SCHOOL
