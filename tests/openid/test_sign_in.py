import html
import re

import pytest
from django.test import Client
from django.urls import reverse

from classrooms import staff
from classrooms.models import User
from classrooms.openid.provider import GOOGLE, proven_email
from tests.clients import client_of
from tests.servers import free_port

PROVEN = {"sub": "one", "email": "Teacher@example.org", "email_verified": True}
UNPROVEN = {"sub": "one", "email": "teacher@example.org"}  # as Microsoft sends it


def signed_in(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def button_on(page):
    found = re.search(r'href="([^"]+)">Sign in with Oak Trust', Client().get(page).text)
    return html.unescape(found[1])


@pytest.fixture
def sign_in(provider):
    """Who is signed in after using the button on a page."""

    def sign_in(claims, page="/staff/sign-in/"):
        client = Client()
        client.get(provider.visit(client, button_on(page), **claims))
        return signed_in(client)

    return sign_in


def test_without_a_provider_there_is_no_button_and_no_route(db, client):
    assert "openid" not in client.get(reverse("staff-sign-in")).text
    assert client.get(reverse("openid-start")).status_code == 404
    assert client.get(reverse("openid-finish")).status_code == 404


def test_only_invited_staff_get_in_and_no_account_is_made(sign_in, teacher):
    assert sign_in(PROVEN | {"email": "stranger@example.org"}) is None
    assert list(User.objects.all()) == [teacher]
    assert sign_in(PROVEN) == teacher


def test_an_unproven_address_opens_nothing_but_the_invitation_does_once(sign_in, teacher):
    assert sign_in(UNPROVEN) is None
    assert sign_in(UNPROVEN | {"email_verified": False}) is None
    link = staff.new_password_link(teacher)
    assert sign_in(UNPROVEN, link) == teacher
    assert sign_in(UNPROVEN) == teacher
    assert Client().get(link).status_code == 302


def test_an_invitation_withdrawn_on_the_way_opens_nothing(provider, client, teacher):
    way_back = provider.visit(client, button_on(staff.new_password_link(teacher)), **UNPROVEN)
    staff.new_password_link(teacher)
    assert "withdrawn" in client.get(way_back, follow=True).text
    assert signed_in(client) is None


def test_the_subject_decides_and_not_the_address(sign_in, teacher, other_teacher):
    assert sign_in(PROVEN) == teacher
    assert sign_in(PROVEN | {"sub": "the address's next owner"}) is None
    assert sign_in(PROVEN | {"email": other_teacher.email}) == teacher


def test_the_same_subject_at_another_issuer_is_somebody_else(sign_in, teacher):
    teacher.identities.create(issuer="https://earlier.example.org", subject="one")
    assert sign_in({"sub": "one"}) is None
    assert sign_in(PROVEN) == teacher


def test_one_account_cannot_be_two_members_of_staff(sign_in, teacher, other_teacher):
    sign_in(PROVEN)
    link = staff.new_password_link(other_teacher)
    assert sign_in(PROVEN, link) is None
    assert sign_in({"sub": "two"}, link) == other_teacher


def test_a_new_link_replaces_the_account_and_ends_its_sessions(sign_in, teacher):
    sign_in({"sub": "wrong"}, staff.new_password_link(teacher))
    teacher.refresh_from_db()
    session = client_of(teacher)
    assert session.get(reverse("staff-password")).status_code == 200
    assert sign_in({"sub": "right"}, staff.new_password_link(teacher)) == teacher
    assert sign_in({"sub": "wrong"}) is None
    assert session.get(reverse("staff-password")).status_code == 302


def test_a_new_password_unties_the_account(sign_in, teacher):
    assert sign_in(UNPROVEN, staff.new_password_link(teacher)) == teacher
    staff.set_password(teacher, "a long new password")
    assert sign_in(UNPROVEN) is None


def test_removal_shuts_the_account_out_even_if_the_address_is_invited_again(
    sign_in, teacher, other_teacher
):
    assert sign_in(PROVEN) == teacher
    staff.remove(teacher, by=other_teacher)
    assert sign_in(PROVEN) is None
    staff.invite(teacher.school, "A successor", teacher.email, "teacher")
    assert sign_in({"sub": "one"}) is None


@pytest.mark.parametrize(
    "flaw",
    [
        {"iss": "https://elsewhere.example.org"},
        {"aud": "another app"},
        {"aud": "another app", "azp": "mathgames"},
        {"nonce": "another visit"},
        {"exp": 1},
        {"sub": ""},
        {"sub": "x" * 256},
    ],
    ids=lambda flaw: "-".join(flaw),
)
def test_a_flawed_token_is_refused(sign_in, teacher, flaw):
    assert sign_in(PROVEN | flaw) is None
    assert sign_in(PROVEN) == teacher


def test_a_token_counts_only_if_signed_by_a_published_key(sign_in, provider, teacher, keys):
    provider.signing_key = keys[1]
    assert sign_in(PROVEN) is None
    provider.published_key = keys[1]
    assert sign_in(PROVEN) == teacher


def test_an_answer_without_a_token_is_refused(sign_in, provider, teacher):
    provider.token = lambda *asked: {"access_token": "unused", "userinfo": PROVEN}
    assert sign_in(PROVEN) is None


def test_the_way_back_works_only_in_the_browser_that_set_out(provider, client, teacher):
    way_back, other_browser = provider.visit(client, **PROVEN), Client()
    assert "did not sign you in" in other_browser.get(way_back, follow=True).text
    assert signed_in(other_browser) is None
    assert client.get(way_back).url == reverse("class-list")
    assert signed_in(client) == teacher


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/status/", "/status/"), ("//a.test", "/classes/")]
)
def test_it_leads_on_only_to_our_own_pages(provider, client, teacher, wanted, reached):
    way_back = provider.visit(client, button_on(f"/staff/sign-in/?next={wanted}"), **PROVEN)
    assert client.get(way_back).url == reached


def test_cancelling_at_the_provider_is_explained(provider, client):
    page = client.get(reverse("openid-finish"), {"error": "access_denied"}, follow=True)
    assert "Oak Trust did not sign you in" in page.text


def test_a_wrong_client_secret_is_named_in_the_log(sign_in, teacher, settings, caplog):
    settings.OPENID_PROVIDER["client_secret"] = "expired"
    assert sign_in(PROVEN) is None
    assert caplog.messages == ["OpenID Connect failed: invalid_client"]


def test_a_provider_that_is_down_or_names_another_issuer_is_not_used(provider, client, settings):
    provider.issuer = "https://login.example.org/{tenantid}/v2.0"
    assert "cannot be reached" in client.get(reverse("openid-start"), follow=True).text
    settings.OPENID_PROVIDER["issuer"] = f"http://127.0.0.1:{free_port()}"
    assert "cannot be reached" in client.get(reverse("openid-start"), follow=True).text


@pytest.mark.parametrize(
    ("issuer", "claims", "is_proven"),
    [
        ("other", {"email": "a@oak.test", "xms_edov": True}, True),
        ("other", {"email": "a@oak.test", "email_verified": "false"}, False),
        ("other", {"email": "a@oa\u212a.test", "email_verified": True}, False),
        (GOOGLE, {"email": "a@oak.test", "email_verified": True}, False),
        (GOOGLE, {"email": "a@oak.test", "email_verified": True, "hd": "oak.test"}, True),
        (GOOGLE, {"email": "a@gmail.com", "email_verified": True}, True),
    ],
)
def test_an_address_is_proven_only_by_whoever_runs_it(issuer, claims, is_proven):
    assert proven_email(issuer, claims) == (claims["email"] if is_proven else "")
