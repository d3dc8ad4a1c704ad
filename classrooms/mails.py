"""The mails that let people in. Each is a few sentences around one link, and names no child."""

from django.utils import translation
from django.utils.translation import gettext as _

from classrooms.models import Guardian, School, User
from mathgames.mail.actions import post


def invite_guardian(guardian: Guardian, link: str) -> None:
    school = {"school": guardian.school.name}
    with translation.override(guardian.language or guardian.school.language):
        subject = _("%(school)s invites you to Mathgames") % school
        opening = _(
            "Your child practises mental arithmetic with Mathgames at %(school)s. "
            "Follow this link to see how they are getting on. You need no password."
        )
        _post(guardian.school, guardian.email, subject, opening % school, link)


def sign_in_guardian(guardian: Guardian, link: str) -> None:
    with translation.override(guardian.language or guardian.school.language):
        opening = _("Follow this link to see how your child is getting on at %(school)s.")
        opening %= {"school": guardian.school.name}
        _post(guardian.school, guardian.email, _("Your link to Mathgames"), opening, link)


def confirm_address(guardian: Guardian, email: str, link: str) -> None:
    with translation.override(guardian.language or guardian.school.language):
        opening = _("Follow this link to get your child’s reports from %(school)s at this address.")
        opening %= {"school": guardian.school.name}
        _post(guardian.school, email, _("Confirm your address for Mathgames"), opening, link)


def invite_staff(staff: User, link: str) -> None:
    school = {"school": staff.school.name}
    with translation.override(staff.school.language):
        subject = _("%(school)s invites you to Mathgames") % school
        opening = _("Follow this link to choose a password. It works once, within a week.")
        _post(staff.school, staff.email, subject, opening, link)


def reset_password(staff: User, link: str) -> None:
    with translation.override(staff.school.language):
        opening = _("Follow this link to choose a password. It works once, within a week.")
        _post(staff.school, staff.email, _("A new password for Mathgames"), opening, link)


def _post(school: School, to: str, subject: str, opening: str, link: str) -> None:
    closing = _("Keep this link to yourself. If you did not expect this mail, you can ignore it.")
    post(school_id=school.pk, to=to, subject=subject, text=f"{opening}\n\n{link}\n\n{closing}\n")
