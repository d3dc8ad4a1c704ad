import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from django.core import signing
from django.db import connection
from django.urls import reverse

from classrooms import guardians
from classrooms.models import Classroom, Guardian, Guardianship, Pupil
from classrooms.rosters import carrying
from classrooms.rosters.reading.cells import MOST_BYTES
from mathgames.mail.models import Mail
from tests.clients import client_of
from tests.rosters.pages import Preview, names_in, run_import

URL = "/class-lists/import/"
LIST = (
    "UPN,First name,Last name,Class,Date of birth,Password,Allergies,Parent email\n"
    "A8812,Ida,Berg,4A,01/02/2017,hunter2,walnuts,mum@example.org\n"
    "A8813,Tom,Berg,4A,03/04/2017,hunter3,,mum@example.org\n"
)


@contextmanager
def statements_run():
    """With their values. On PostgreSQL, Django's own log has no text for a prepared one."""
    statements = []

    def note(execute, sql, values, *rest):
        statements.append(f"{sql} {values}")
        return execute(sql, values, *rest)

    with connection.execute_wrapper(note):
        yield statements


def stored_counts():
    return Pupil.objects.count(), Classroom.objects.count(), Mail.objects.count()


def test_a_preview_writes_nothing_and_confirming_leads_to_the_cards(teacher):
    preview = Preview(teacher, LIST)
    with statements_run() as statements:
        preview.send()
    assert {statement.split()[0] for statement in statements} == {"SELECT"}
    assert "2 pupils will be added" in preview.text
    assert stored_counts() == (0, 0, 0)
    response = preview.confirm()
    classroom = teacher.classrooms.get(name="4A")
    assert response.url == reverse("class-cards", args=[classroom.pk])
    assert names_in(classroom) == ["Ida Berg", "Tom Berg"]


def test_private_columns_are_neither_carried_nor_stored(teacher):
    preview = Preview(teacher, LIST)
    carried = repr(carrying.unpack(teacher, preview.page.context["form"]["carried"].value()))
    with statements_run() as statements:
        preview.confirm()
    written = " ".join(statements)
    assert "Berg" in carried
    assert "Berg" in written
    for private in ("01/02/2017", "hunter2", "walnuts"):
        assert private not in carried + written + preview.text
    assert "a8812" not in written.lower()


def test_a_large_upload_never_touches_the_disk(teacher, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "/no/such/folder")
    assert (
        "2 pupils will be added"
        in Preview(teacher, LIST + " " * 99_999 + ("\n" + " " * 99_999) * 30).text
    )
    assert "larger than 10 MB" in Preview(teacher, b"a" * (MOST_BYTES + 5000)).text


def test_one_invitation_serves_a_parent_of_two(teacher):
    run_import(teacher, LIST)
    assert [mail.to for mail in Mail.objects.all()] == ["mum@example.org"]
    guardians.accept_invitations(Guardian.objects.get())
    assert Guardianship.objects.exclude(accepted_at=None).count() == 2


def test_addresses_can_be_kept_without_mailing(teacher):
    run_import(teacher, LIST, keep_unmailed="on")
    assert (Guardianship.objects.count(), Mail.objects.count()) == (2, 0)


def test_a_double_submit_changes_nothing(teacher):
    preview = Preview(teacher, LIST)
    assert preview.confirm().url == preview.confirm().url
    assert stored_counts() == (2, 1, 1)


@pytest.mark.django_db(transaction=True)
def test_two_submits_at_once_import_once(teacher):
    previews, start = [Preview(teacher, LIST), Preview(teacher, LIST)], threading.Barrier(2)

    def confirm(preview):
        with closing(connection):
            start.wait()
            return preview.confirm(keep_unmailed="on").status_code

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(confirm, previews)) == [302, 302]
    assert stored_counts() == (2, 1, 0)


def test_a_failure_half_way_stores_nothing(teacher, monkeypatch):
    invite_all = guardians.invite_all

    def invite_and_fail(*args):
        assert invite_all(*args)
        raise ConnectionError

    monkeypatch.setattr(guardians, "invite_all", invite_and_fail)
    with pytest.raises(ConnectionError):
        Preview(teacher, LIST).confirm()
    assert stored_counts() == (0, 0, 0)


def test_only_what_was_previewed_is_stored(teacher):
    preview = Preview(teacher, LIST)
    preview.confirm(column_1="last_name", column_2="first_name")
    assert "The preview has changed" in preview.text
    assert not Pupil.objects.exists()
    preview.confirm()
    assert Pupil.objects.filter(first_name="Berg").count() == 2


def test_a_doubt_must_be_settled_before_confirming(teacher, classroom):
    preview = Preview(teacher, "Meeuwsen,Tufan\nDevost,Azura", classroom)
    assert 'name="confirm"' not in preview.text
    preview.send(column_0="last_name", column_1="first_name")
    assert 'name="confirm"' in preview.text
    preview.confirm()
    assert names_in(classroom) == ["Azura Devost", "Tufan Meeuwsen"]


def test_a_list_with_no_class_asks_for_one(teacher):
    preview = Preview(teacher, "Ida Berg")
    preview.confirm()
    assert "Give the class a name" in preview.text
    assert preview.confirm(class_name="Wrens").status_code == 302
    assert names_in(teacher.classrooms.get(name="Wrens")) == ["Ida Berg"]


def test_several_classes_lead_to_the_cards_of_each(teacher):
    response = run_import(teacher, "Name,Class\nIda Berg,4A\nTom Roux,4B")
    page = client_of(teacher).get(response.url).text
    assert "Cards for 4A" in page
    assert "Cards for 4B" in page


def test_one_class_can_be_picked_from_the_schools_list(teacher):
    preview = Preview(teacher, "Name,Class\nIda Berg,4A\nTom Roux,4B")
    preview.send(only_class="4B")
    preview.confirm()
    assert [(c.name, names_in(c)) for c in Classroom.objects.all()] == [("4B", ["Tom Roux"])]


def test_pasted_text_is_read_and_is_kept_when_refused(teacher):
    client = client_of(teacher)
    assert "1 pupil will be added" in client.post(URL, {"text": "Ida Berg"}).text
    refused = client.post(URL, {"text": 'Name\n"Ida Berg'}).text
    assert "quotation mark opens in row 2" in refused
    assert "&quot;Ida Berg</textarea>" in refused
    assert "too much text" in client.post(URL, {"text": "a" * 3_000_000}, follow=True).text


def test_markup_stays_text(teacher):
    text = Preview(teacher, "First,Last,Class,<i>\n<b>Ida,<b>Berg,<b>4A,<b>\nTom,Roux,<b>4B,").text
    assert "&lt;b&gt;Ida" in text
    assert "<b>" not in text
    assert "<i>" not in text


def test_a_preview_is_good_only_for_its_teacher(teacher, other_teacher):
    preview = Preview(teacher, LIST)
    with pytest.raises(signing.BadSignature):
        carrying.unpack(other_teacher, preview.page.context["form"]["carried"].value())
    preview.confirm(carried="altered")
    assert not Pupil.objects.exists()
    preview.confirm()
    assert Pupil.objects.exists()


def test_the_page_needs_its_csrf_token(teacher):
    client = client_of(teacher)
    client.handler.enforce_csrf_checks = True
    token = client.get(URL).context["csrf_token"]
    assert client.post(URL, {"text": "Ida Berg"}).status_code == 403
    assert client.post(URL, {"text": "Ida Berg", "csrfmiddlewaretoken": token}).status_code == 200


def test_outsiders_reach_neither_import_nor_export(teacher, other_teacher, classroom, pupil):
    for url in (f"{URL}?classroom={classroom.pk}", reverse("roster-export", args=[classroom.pk])):
        statuses = [client_of(who).get(url).status_code for who in (teacher, other_teacher, pupil)]
        assert statuses == [200, 404, 302]
