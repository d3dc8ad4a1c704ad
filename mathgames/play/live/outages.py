"""Give back the time that an outage took, so that no deadline passes while nobody can play."""

import datetime
import threading

from django.db import transaction
from django.db.models import F, Q

from mathgames.play.models import Entrant, Match, Pulse

BEAT = datetime.timedelta(seconds=1)
SHORTEST_OUTAGE = 3 * BEAT
RECONNECTING = datetime.timedelta(seconds=2)  # browsers need this long to send their moves again

_beating = threading.Lock()
_last_beat: datetime.datetime | None = None


def beat(now: datetime.datetime) -> None:
    """Note that the service is up. The ticker calls this all the time."""
    global _last_beat
    with _beating:
        if _last_beat is None or abs(now - _last_beat) >= BEAT:
            _last_beat = _last_beat or now - SHORTEST_OUTAGE  # from here on, requests check
            make_up_for_any_gap(now)
            _last_beat = now


def check(now: datetime.datetime) -> None:
    """A request beats for a ticker that is late: one that is busy, or not yet reconnected."""
    if _last_beat is not None and now - _last_beat >= 2 * BEAT:
        beat(now)


@transaction.atomic
def make_up_for_any_gap(now: datetime.datetime) -> None:
    pulse, _is_new = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    if now - pulse.at >= SHORTEST_OUTAGE:
        gap = now - pulse.at + RECONNECTING
        running = Match.objects.filter(finished_at=None, paused_at=None, started_at__lt=now)
        running.filter(Q(due_at__isnull=False) | Q(class_game__isnull=False)).update(
            clock_zero=F("clock_zero") + gap,
            due_at=F("due_at") + gap,
            interrupted_at=now + RECONNECTING + BEAT,  # the game's clock has gone back this far
            digests="",  # so that every seat looks again
            version=F("version") + 1,
        )
        Entrant.objects.filter(is_away=False, class_game__ended_at=None).update(seen_at=now)
    Pulse.objects.update(at=now)
