"""The one-time link that creates a school and its first administrator."""

import datetime
import hashlib

from django.core import signing
from django.db import transaction
from django.db.models import Max
from django.urls import reverse
from django.utils import timezone

from classrooms.models import School, Throttle, User

LIFETIME = datetime.timedelta(days=3)
_SALT = "classrooms.setup"


def setup_path() -> str | None:
    """Only an empty installation has one."""
    return None if School.objects.exists() else new_school_path()


def new_school_path() -> str:
    # It names the newest school, so it stops working as soon as there is a newer one.
    return reverse("setup", args=[signing.dumps(_newest_school(), salt=_SALT)])


def is_open(token: str) -> bool:
    if Throttle.objects.filter(key=_used(token)).exists():
        return False
    try:
        return bool(signing.loads(token, salt=_SALT, max_age=LIFETIME) == _newest_school())
    except signing.BadSignature:
        return False


@transaction.atomic
def found_school(token: str, school: School, administrator: User) -> bool:
    """False if somebody else used the link first."""
    # There may be no school to lock yet, so a row of another table stands in.
    Throttle.objects.select_for_update().get_or_create(key="setup")
    if not is_open(token):
        return False
    # Or erasing the school would make its link work again.
    Throttle.objects.create(key=_used(token), forgiven_at=timezone.now() + LIFETIME)
    school.save()
    administrator.school = school
    administrator.role = User.Role.ADMINISTRATOR
    administrator.save()
    return True


def _used(token: str) -> str:
    return f"setup:{hashlib.sha256(token.encode()).hexdigest()}"


def _newest_school() -> int:
    return School.objects.aggregate(newest=Max("pk"))["newest"] or 0
