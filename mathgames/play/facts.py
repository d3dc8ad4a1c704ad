"""Each pupil's memory of facts. It is worked out from their attempts, and stored only for speed.

Nothing tells a stored memory of a change. It bears the count and the sum of the ids of the
attempts that it rests on, so a moved game, a merge, an erasure or a late answer shows in those.
"""

import datetime
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum

from classrooms.models import Pupil
from mathgames.core import steps
from mathgames.maths.facts.catalogue import FACTS
from mathgames.maths.facts.limits import Copy, Input, Needs
from mathgames.maths.facts.memory import Memory, Response
from mathgames.maths.outcomes import Outcome
from mathgames.play.models import Attempt, MemoryCache, PastMemory, StoredMemory

EDITION = 2  # raise it when `Memory` changes its shape or its rules
_WORTH_STORING = 20  # answers; fewer are quicker to read again than to write
_PUPILS_AT_ONCE = 10
_NO_ATTEMPTS = (0, 0)
_COLUMNS = (
    *("id", "at", "fact", "day", "outcome", "is_right", "milliseconds"),
    *("input", "is_time_doubted", "copies"),
)


def memory_of(pupil: Pupil, until: datetime.date | None = None) -> Memory:
    return memories_of([pupil], until)[pupil.pk]


def memories_of(
    pupils: Sequence[Pupil], until: datetime.date | None = None, *, keep: bool = False
) -> dict[int, Memory]:
    """By pupil's id, and the caller's to change. `until` is the last day whose answers count.

    Each pupil can `keep` one such day, which spares reading their whole past to see it again.
    """
    totals = _asked().filter(pupil__in=pupils).values_list("pupil")
    stamps = {pk: (count, ids) for pk, count, ids in totals.annotate(Count("id"), Sum("id"))}
    stored = _furthest_stored(pupils, until)
    memories = {}
    for pupil in pupils:
        reading = _Reading.resumed(pupil, stored.get(pupil.pk))
        reading = reading.brought_up_to(stamps.get(pupil.pk, _NO_ATTEMPTS), until)
        if reading.is_worth_storing and (keep or not until):
            reading.store(PastMemory if until else StoredMemory)
        memories[pupil.pk] = reading.memory
    return memories


def store_some_missing(school_id: int, after: int) -> int | None:
    """Of a few pupils with later ids than `after`. Gives the last id, or None if there was none."""
    stored = StoredMemory.objects.filter(pupil=OuterRef("pk"), edition=EDITION)
    missing = Pupil.objects.filter(
        ~Exists(stored),
        Exists(_asked().filter(pupil=OuterRef("pk"))),
        school=school_id,
        pk__gt=after,
    )
    return max(memories_of(list(missing.order_by("pk")[:_PUPILS_AT_ONCE])), default=None)


def needs_of(pupil: Pupil) -> Needs:
    return Needs(pupil.time_factor, pupil.timer == Pupil.Timer.OFF, pupil.read_aloud)


def response_of(attempt: Any) -> Response:
    """Of an attempt with a fact, or of a named row of its columns."""
    return Response(
        FACTS[attempt.fact],
        attempt.day,
        Outcome(attempt.outcome),
        attempt.is_right,
        attempt.milliseconds / 1000,
        Input(attempt.input) if attempt.input else None,
        bool(attempt.is_time_doubted),
        msgspec.convert(attempt.copies, tuple[Copy, ...]) if attempt.copies else (),
    )


def _asked() -> QuerySet[Attempt]:
    return Attempt.objects.filter(fact__isnull=False)


def _furthest_stored(
    pupils: Sequence[Pupil], until: datetime.date | None
) -> dict[int, MemoryCache]:
    theirs = Q(pupil__in=pupils, edition=EDITION)
    if not until:
        return {row.pk: row for row in StoredMemory.objects.filter(theirs)}
    usable = theirs & Q(last_day__lte=until)
    rows = [*PastMemory.objects.filter(usable), *StoredMemory.objects.filter(usable)]
    return {row.pk: row for row in sorted(rows, key=lambda row: row.attempts)}


@dataclass
class _Reading:
    row: MemoryCache
    memory: Memory
    is_worth_storing: bool = False

    @classmethod
    def begun(cls, pupil_id: int, needs: Needs) -> "_Reading":
        return cls(StoredMemory(pupil_id=pupil_id, edition=EDITION), Memory(needs))

    @classmethod
    def resumed(cls, pupil: Pupil, row: MemoryCache | None) -> "_Reading":
        """Changed needs judge the past afresh, so that extra time given late still counts."""
        if row:
            with suppress(msgspec.DecodeError):  # a damaged memory is made again
                memory = msgspec.json.decode(row.memory, type=Memory)
                if memory.needs == needs_of(pupil):
                    return cls(row, memory)
        return cls.begun(pupil.pk, needs_of(pupil))

    def brought_up_to(self, stamp: tuple[int, int], until: datetime.date | None) -> "_Reading":
        row = self.row
        if stamp == (row.attempts, row.id_sum):
            return self
        if stamp == _NO_ATTEMPTS:
            for cache in (StoredMemory, PastMemory):
                cache.objects.filter(pk=row.pk).delete()
            return self.begun(row.pk, self.memory.needs)
        theirs = _asked().filter(pupil=row.pk, pk__gt=row.last_id)
        later = sorted(theirs.values_list(*_COLUMNS, named=True), key=lambda a: (a.at, a.id))
        if row.last_at:
            found = (row.attempts + len(later), row.id_sum + sum(each.id for each in later))
            if found != stamp or (later and later[0].at < row.last_at):
                return self.begun(row.pk, self.memory.needs).brought_up_to(stamp, until)
        wanted = [each for each in later if not until or each.day <= until]
        self.is_worth_storing = len(wanted) >= (_WORTH_STORING if row.attempts else 1)
        self._learn(wanted)
        return self

    def _learn(self, attempts: Iterable[Any]) -> None:
        row = self.row
        for attempt in attempts:
            self.memory.learn(response_of(attempt))
            row.attempts, row.id_sum = row.attempts + 1, row.id_sum + attempt.id
            row.last_id = max(row.last_id, attempt.id)
            row.last_at, row.last_day = attempt.at, attempt.day

    def store(self, cache: type[MemoryCache]) -> None:
        self.row.memory = msgspec.json.encode(self.memory).decode()
        names = [field.name for field in cache._meta.fields if not field.primary_key]
        row = cache(pupil_id=self.row.pk, **{name: getattr(self.row, name) for name in names})
        with steps.step():
            cache._default_manager.bulk_create(
                [row], update_conflicts=True, unique_fields=["pupil"], update_fields=names
            )
