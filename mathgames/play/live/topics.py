"""What a live page can watch, and the signed address at which it does so."""

import contextlib
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from datetime import timedelta
from typing import Any

from django.core import signing
from django.db.models import Sum
from django.http import HttpRequest

from mathgames.play.models import ClassGame, Match

STREAMS = "/stream/"
SEAT, CLASSROOM, TABLES = "seat", "classroom", "tables"  # the last: all of one class game
_VALID_FOR = timedelta(hours=12)

Topic = tuple[str, str]


def stream_path(request: HttpRequest, *topics: tuple[str, object]) -> str:
    """It works for this session alone. The view has decided that the visitor may watch."""
    named = [(kind, str(key)) for kind, key in topics]
    return STREAMS + signing.dumps(named, salt=_salt(request.session.session_key or ""))


def read_topics(path: str, session_key: str) -> list[Topic]:
    """Empty unless the path was made for this session."""
    with contextlib.suppress(signing.BadSignature):
        token = path.removeprefix(STREAMS)
        named = signing.loads(token, salt=_salt(session_key), max_age=_VALID_FOR)
        return [(kind, key) for kind, key in named]
    return []


def seat_topic(match: Match, seat: int) -> Topic:
    return SEAT, f"{match.pk} {seat}"


def states(topics: Collection[Topic]) -> dict[Topic, Hashable]:
    """For each topic, a value that changes whenever the topic does. One query for each kind.

    A seat's is the digest of its board, or is empty if that is not known.
    """
    keys = defaultdict(list)
    for kind, key in topics:
        keys[kind].append(key)
    found = defaultdict(set)
    for kind, row_key, state in _rows(keys):
        found[kind, str(row_key)].add(state)
    digests = _digests(keys[SEAT])
    return {
        topic: digests.get(topic[1], "") if topic[0] == SEAT else frozenset(found[topic])
        for topic in topics
    }


def _digests(seats: list[str]) -> dict[str, str]:
    tables = Match.objects.filter(pk__in={key.partition(" ")[0] for key in seats})
    return {
        f"{match_id} {seat}": digest
        for match_id, digests in tables.values_list("pk", "digests")
        for seat, digest in enumerate(digests.split(" "))
    }


def _rows(keys: dict[str, list[Any]]) -> Iterator[tuple[str, object, Hashable]]:
    if CLASSROOM in keys:
        games = ClassGame.objects.filter(classroom__in=keys[CLASSROOM], ended_at=None)
        for classroom, game, version in games.values_list("classroom", "pk", "version"):
            yield CLASSROOM, classroom, (game, version)
    if TABLES in keys:
        tables = Match.objects.filter(class_game__in=keys[TABLES]).values_list("class_game")
        for game, versions in tables.annotate(Sum("version")):
            yield TABLES, game, versions


def _salt(session_key: str) -> str:
    return f"mathgames.stream:{session_key}"
