"""The log of exports, erasures and changes of access."""

from collections.abc import Iterable

from django.db import models
from django.utils.translation import gettext_lazy as _

from classrooms.models import AuditEntry, Classroom, CoverPass, Pupil, School, User


class Deed(models.TextChoices):
    DATA_EXPORTED = "data-exported", _("Downloaded all data")
    PROGRESS_EXPORTED = "progress-exported", _("Downloaded results")
    TERM_REPORT_EXPORTED = "term-report-exported", _("Downloaded term reports")
    CLASS_LIST_EXPORTED = "class-list-exported", _("Downloaded the class list")

    PUPIL_ERASED = "pupil-erased", _("Erased a pupil")
    CLASS_ERASED = "class-erased", _("Erased a class")
    GAME_CORRECTED = "game-corrected", _("Moved or voided a game")
    TERM_REPORT_DELETED = "term-report-deleted", _("Deleted term reports")
    RETENTION_CHANGED = "retention-changed", _("Changed how long data is kept")

    TEACHER_INVITED = "teacher-invited", _("Invited a teacher")
    ADMINISTRATOR_INVITED = "administrator-invited", _("Invited an administrator")
    MADE_TEACHER = "made-teacher", _("Changed a role to teacher")
    MADE_ADMINISTRATOR = "made-administrator", _("Changed a role to administrator")
    STAFF_REMOVED = "staff-removed", _("Removed a colleague")
    PASSWORD_LINK_MADE = "password-link-made", _("Made a link to a new password")
    PASSWORD_SET = "password-set", _("Chose a new password")
    TEACHER_ADDED = "teacher-added", _("Gave a teacher a class")
    TEACHER_TAKEN_OFF = "teacher-taken-off", _("Took a teacher off a class")

    GUARDIAN_INVITED = "guardian-invited", _("Invited a parent")
    LETTER_MADE = "letter-made", _("Made letters for parents")
    GUARDIAN_WITHDRAWN = "guardian-withdrawn", _("Withdrew a parent’s access")

    CARD_RENEWED = "card-renewed", _("Made a new card")
    SPARE_CODE_GIVEN = "spare-code-given", _("Gave a spare code")
    PUPIL_MOVED = "pupil-moved", _("Put a pupil in a class")
    PUPIL_REMOVED = "pupil-removed", _("Took a pupil out of a class")
    PUPILS_MERGED = "pupils-merged", _("Merged two records")
    CLASS_LIST_IMPORTED = "class-list-imported", _("Imported a class list")

    COVER_PASS_MADE = "cover-pass-made", _("Made a cover pass")
    COVER_PASS_WITHDRAWN = "cover-pass-withdrawn", _("Withdrew a cover pass")
    CLASS_CODE_RENEWED = "class-code-renewed", _("Made a new class code")
    NAMES_SHOWN = "names-shown", _("Turned the list of names on")
    NAMES_HIDDEN = "names-hidden", _("Turned the list of names off")
    CLASS_ARCHIVED = "class-archived", _("Archived a class")
    CLASS_RESTORED = "class-restored", _("Brought a class back")


def record(
    by: User | CoverPass | School,
    deed: Deed,
    *,
    pupil: Pupil | None = None,
    classroom: Classroom | None = None,
    colleague: User | None = None,
    address: str = "",
) -> None:
    """A school stands for what the server does by itself."""
    agents = {CoverPass: AuditEntry.Agent.COVER, School: AuditEntry.Agent.SERVER}
    AuditEntry.objects.create(
        school=by if isinstance(by, School) else by.school,
        agent=agents.get(by.__class__, AuditEntry.Agent.STAFF),
        staff=by if isinstance(by, User) else None,
        deed=deed,
        pupil=pupil,
        pupil_number=pupil.pk if pupil else None,
        address=address,
        colleague=colleague,
        class_name=classroom.name if classroom else "",
    )


def record_invitations(by: User, invited: Iterable[tuple[Pupil, str]]) -> None:
    """In one go, since a school's list has thousands of addresses."""
    shared = {"school": by.school, "agent": AuditEntry.Agent.STAFF, "staff": by}
    AuditEntry.objects.bulk_create(
        AuditEntry(
            **shared,
            deed=Deed.GUARDIAN_INVITED,
            pupil=pupil,
            pupil_number=pupil.pk,
            address=address,
        )
        for pupil, address in invited
    )
