"""Inviting and removing staff, and the one-time links with which they choose a password."""

import datetime

from django.db import transaction

from classrooms import audit, links, mails, throttle
from classrooms.audit import Deed
from classrooms.models import School, User, new_secret

LINK_LIFETIME = datetime.timedelta(days=7)


def invite(school: School, name: str, email: str, role: str) -> User:
    """Somebody who was removed gets their old account back, without its classes or password."""
    staff = school.staff.filter(email=email).first() or User(school=school, email=email)
    staff.name, staff.role, staff.is_active = name, role, True
    staff.set_unusable_password()
    staff.save()
    return staff


def new_password_link(staff: User) -> str:
    """Withdraws every earlier link."""
    staff.secret = new_secret()
    staff.save(update_fields=["secret"])
    return links.link("staff-password-link", staff)


def mail_password_link(email: str) -> None:
    # Anybody can ask for this, so it must not withdraw a link that is on its way.
    if staff := User.objects.filter(email=email, is_active=True).first():
        mails.reset_password(staff, links.link("staff-password-link", staff))


def set_password(staff: User, password: str) -> None:
    """Ends their sessions, uses up their links, and unties their OpenID account."""
    staff.set_password(password)
    staff.secret = new_secret()
    staff.save(update_fields=["password", "secret"])
    staff.identities.all().delete()
    throttle.lift_for_staff(staff.email)
    audit.record(staff, Deed.PASSWORD_SET, colleague=staff)


@transaction.atomic
def remove(staff: User, by: User) -> None:
    """A class that has no other teacher passes to whoever removes them."""
    classrooms = list(staff.classrooms.all())
    staff.classrooms.clear()
    staff.identities.all().delete()
    audit.record(by, Deed.STAFF_REMOVED, colleague=staff)
    for classroom in classrooms:
        if not classroom.teachers.exists():
            classroom.teachers.add(by)
            audit.record(by, Deed.TEACHER_ADDED, classroom=classroom, colleague=by)
    staff.is_active, staff.secret = False, new_secret()
    staff.set_unusable_password()
    staff.save()
