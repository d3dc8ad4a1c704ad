"""Slows down guessing. Each limit allows a burst of wrong guesses, then forgives one at a time.

A guess is charged before it is checked and refunded if right, so guesses made at the same moment,
in any process, cannot slip past together.
"""

import ipaddress
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from classrooms.models import Pupil, Throttle

Found = TypeVar("Found")
SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)


@dataclass(frozen=True)
class Limit:
    key: str
    burst: int
    forgives_every: timedelta
    is_personal: bool = False  # then a right guess forgives all the wrong ones

    def wait(self, forgiven_at: datetime, now: datetime) -> timedelta:
        return max(forgiven_at - now - (self.burst - 1) * self.forgives_every, timedelta())


class TooManyTries(ValidationError):
    def __init__(self, wait: timedelta) -> None:
        minutes = math.ceil(wait / MINUTE)
        message = ngettext(
            "Too many tries. Wait %(minutes)d minute, then try again.",
            "Too many tries. Wait %(minutes)d minutes, then try again.",
            minutes,
        )
        super().__init__(message % {"minutes": minutes}, code="throttled")


def on_pictures(pupil: Pupil) -> list[Limit]:
    """By pupil, never by address. The second is for the patient: there are only 1,320 passwords."""
    return [
        Limit(f"pupil:{pupil.pk}:short", 5, MINUTE, is_personal=True),
        Limit(f"pupil:{pupil.pk}:long", 20, 6 * HOUR, is_personal=True),
    ]


def on_codes(request: HttpRequest) -> list[Limit]:
    """One child's wild typing stops their own device long before it can stop the school."""
    network = _network(request)
    limits = [Limit(f"code:{network}", 300, 3 * SECOND)]
    # New devices that scan a card have no cookie yet, and must not all count as one.
    if cookie := request.META.get("CSRF_COOKIE"):
        limits.insert(0, Limit(f"code:{network}:{_digest(cookie)}", 10, MINUTE))
    return limits


def on_links(request: HttpRequest) -> list[Limit]:
    return [Limit(f"link:{_network(request)}", 60, 5 * SECOND)]


def on_password(request: HttpRequest, email: str) -> list[Limit]:
    """A few wrong guesses from elsewhere do not keep a teacher out at school."""
    account, network = _digest(email), _network(request)
    return [
        Limit(f"staff:{account}:{network}", 5, MINUTE, is_personal=True),
        Limit(f"staff:{account}", 30, 5 * MINUTE, is_personal=True),
        Limit(f"password:{network}", 60, 5 * SECOND),
    ]


def on_mail(request: HttpRequest, email: str) -> list[Limit]:
    return [
        Limit(f"mail-to:{_digest(email)}", 3, 15 * MINUTE),
        Limit(f"mail-from:{_network(request)}", 60, MINUTE),
    ]


def guess(limits: list[Limit], check: Callable[[], Found | None]) -> Found | None:
    """What `check` found, which is None for a wrong guess. Raises TooManyTries."""
    charge(limits)
    found = check()
    if found is None:
        _forget(Throttle.objects.filter(forgiven_at__lt=timezone.now() - HOUR))
    else:
        _refund(limits)
    return found


@transaction.atomic
def charge(limits: list[Limit]) -> None:
    """Counts one try against every limit, or against none and raises TooManyTries."""
    for limit in limits:
        row, _ = Throttle.objects.select_for_update().get_or_create(key=limit.key)
        now = timezone.now()
        if wait := limit.wait(row.forgiven_at, now):
            raise TooManyTries(wait)
        row.forgiven_at = max(row.forgiven_at, now) + limit.forgives_every
        row.save()


def kept_waiting(pupils: Iterable[Pupil]) -> set[Pupil]:
    """Those whose pictures are refused just now."""
    limits = {limit.key: (pupil, limit) for pupil in pupils for limit in on_pictures(pupil)}
    now, waiting = timezone.now(), set()
    for row in Throttle.objects.filter(key__in=limits):
        pupil, limit = limits[row.key]
        if limit.wait(row.forgiven_at, now):
            waiting.add(pupil)
    return waiting


def lift_for_pupils(pupils: Iterable[Pupil]) -> None:
    keys = [limit.key for pupil in pupils for limit in on_pictures(pupil)]
    _forget(Throttle.objects.filter(key__in=keys))


def lift_for_network(request: HttpRequest) -> None:
    """For codes typed on any device that shares this request's address."""
    _forget(Throttle.objects.filter(key__startswith=f"code:{_network(request)}"))


def lift_for_staff(email: str) -> None:
    _forget(Throttle.objects.filter(key__startswith=f"staff:{_digest(email)}"))


@transaction.atomic
def _forget(rows: QuerySet[Throttle]) -> None:
    # Every list of limits is in falling order of key. Locking in that order cannot deadlock.
    locked = rows.select_for_update().order_by("-key").values_list("key", flat=True)
    Throttle.objects.filter(key__in=list(locked)).delete()


@transaction.atomic
def _refund(limits: list[Limit]) -> None:
    for limit in limits:
        row = Throttle.objects.filter(key=limit.key)
        if limit.is_personal:
            row.delete()
        else:
            row.update(forgiven_at=F("forgiven_at") - limit.forgives_every)


def _network(request: HttpRequest) -> str:
    """The web server has already put a trusted proxy's X-Forwarded-For into REMOTE_ADDR."""
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return _digest("")
    if isinstance(address, ipaddress.IPv6Address):  # one household holds a whole /64
        return _digest(str(address.ipv4_mapped or address.packed[:8].hex()))
    return _digest(str(address))


def _digest(text: str) -> str:
    """Keeps addresses of either kind out of the database."""
    return salted_hmac("classrooms.throttle", text, algorithm="sha256").hexdigest()[:24]
