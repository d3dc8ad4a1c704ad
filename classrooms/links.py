"""Signed links. Each is sealed to a secret in the database, so a new secret withdraws it."""

import datetime
from typing import TypeVar

from django.conf import settings
from django.core import signing
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from classrooms.models import Guardian, User

Holder = TypeVar("Holder", Guardian, User)


def absolute(url_name: str, *args: object) -> str:
    """For mail and paper: the configured address, never a request's Host."""
    return settings.BASE_URL + reverse(url_name, args=args)


def link(url_name: str, holder: Guardian | User, note: str = "") -> str:
    token = signing.dumps([holder.pk, _seal(holder), note], salt=url_name)
    return absolute(url_name, token)


def follow(
    url_name: str, token: str, holders: QuerySet[Holder], lifetime: datetime.timedelta
) -> tuple[Holder, str] | None:
    """Whom a link was made for, and its note. None if it is false, too old or withdrawn."""
    try:
        holder_id, seal, note = signing.loads(token, salt=url_name, max_age=lifetime)
    except signing.BadSignature:
        return None
    holder = holders.filter(pk=holder_id).first()
    return (holder, note) if holder and constant_time_compare(seal, _seal(holder)) else None


def _seal(holder: Guardian | User) -> str:
    return salted_hmac("classrooms.links", holder.secret, algorithm="sha256").hexdigest()[:16]
