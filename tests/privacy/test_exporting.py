import pytest
from django.urls import reverse

from classrooms import cards
from classrooms.models import Classroom, Guardian, Guardianship, Pupil, User
from mathgames.play.models import LoggedMove
from tests.clients import client_of
from tests.privacy.exported import Export
from tests.privacy.lived_in import (
    CLASSMATES_COMMENT,
    CLASSMATES_PARENT,
    HER_COMMENT,
    HER_OWN_PARENT,
    PARENT_OF_TWO,
    XANTHE,
)

CLASSMATES = {"Bartholomew", "Wrenfield", "Ottoline", CLASSMATES_PARENT, CLASSMATES_COMMENT}
OTHER_CLASS = {"Leopold", "Thistlewood"}
OTHER_SCHOOL = {"Ignatius", "Ravensworth", "Marigold", "Nightingales"}
HERS = {*XANTHE, HER_OWN_PARENT, PARENT_OF_TWO, HER_COMMENT}
EVERYBODY = HERS | CLASSMATES | OTHER_CLASS | OTHER_SCHOOL


def found_in(export):
    return {word for word in EVERYBODY if word.casefold() in export.text.casefold()}


def test_an_export_holds_its_own_people_and_nobody_else(head, classroom, lived_in, neighbour):
    assert found_in(Export(head, "pupil", lived_in.xanthe)) == HERS
    assert found_in(Export(head, "class", classroom)) == HERS | CLASSMATES
    assert found_in(Export(head, "school")) == HERS | CLASSMATES | OTHER_CLASS
    assert found_in(Export(neighbour.head, "school")) == OTHER_SCHOOL | {PARENT_OF_TWO}


def test_a_pupils_export_holds_their_answers_games_reports_and_mail(head, lived_in):
    xanthe = lived_in.xanthe
    for seat in (0, 1):
        LoggedMove.objects.create(
            match=lived_in.shared, seat=seat, key="k", action=f"seat-{seat}", values=[], clock=1
        )
    export, folder = Export(head, "pupil", xanthe), f"pupils/{xanthe.pk}-xanthe-quillfeather"
    [attempt] = export.rows(f"{folder}/answers.csv")
    assert attempt["skill"] == xanthe.attempts.get().skill
    assert [row["mode"] for row in export.rows("games.csv")] == ["solo", "table"]
    assert [row["action"] for row in export.rows("moves.csv")] == ["answer", "seat-0"]
    assert [row["group"] for row in export.rows("pupils-in-groups.csv")] == ["Acorn table"]
    assert len(export.rows("assignments.csv")) == len(export.rows("belongings.csv")) == 1
    assert export.files[f"{folder}/reports.txt"].count(b"Xanthe Quillfeather") == 2
    reports = [row["to"] for row in export.rows("mail.csv") if "Xanthe" in row["subject"]]
    assert sorted(reports) == [PARENT_OF_TWO, HER_OWN_PARENT]
    assert [row["deed"] for row in export.rows("audit-log.csv")] == [
        *("guardian-invited", "guardian-invited", "data-exported")
    ]


def test_a_schools_export_lets_nobody_in(head, lived_in):
    head.set_password("three unrelated words")
    head.save()
    secrets = [head.password, *Classroom.objects.values_list("code", flat=True), "http"]
    for model in (Pupil, Guardian, Guardianship, User):
        for secret in model.objects.values_list("secret", flat=True):
            secrets += [secret, cards.card_code(secret)]
    export = Export(head, "school")
    assert f"term-reports/{lived_in.term.pk}-spring.pdf" in export.files
    assert len(export.rows("mail.csv")) == head.school.mails.count()
    assert [secret for secret in secrets if secret in export.text] == []


def test_a_school_with_no_pupils_exports_its_staff(head):
    export = Export(head, "school")
    assert export.rows("pupils.csv") == []
    assert [row["name"] for row in export.rows("staff.csv")] == ["Dr Featherby"]


@pytest.mark.parametrize("kind", ["pupil", "class"])
def test_only_the_schools_own_administrator_exports(teacher, classroom, pupil, neighbour, kind):
    address = reverse(f"{kind}-data-export", args=[pupil.pk if kind == "pupil" else classroom.pk])
    for outsider in (teacher, neighbour.head):
        assert client_of(outsider).post(address).status_code in {403, 404}
