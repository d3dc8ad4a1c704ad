"""Pupils' weeks, summarised when first read and stored for the next reader.

Nothing has to tell this module of a new, moved or voided attempt. A stored week carries the count
and the sum of its attempts' ids, which are cheap to check, and is made again if they differ.
"""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

import msgspec
from django.db.models import Count, Q, QuerySet, Sum

from classrooms.models import Pupil
from mathgames.play.models import Attempt
from mathgames.reports.models import StoredWeek
from mathgames.reports.periods import Period
from mathgames.reports.tallies import COLUMNS, Summary

Place = tuple[int, datetime.date]  # a pupil's id, and the first day of a week
Stamp = tuple[int, int]

_EDITION = 1  # raise it when `Summary` changes, and stored weeks are made again
_decode = msgspec.json.Decoder(Summary).decode


@dataclass
class History:
    """One pupil's weeks."""

    weeks: dict[datetime.date, Summary] = field(default_factory=dict)

    def during(self, period: Period) -> Summary:
        if period.weeks == 1:
            return self.weeks.get(period.first_day, Summary())
        first, last = period.days
        return Summary.pooled(self.weeks[day] for day in sorted(self.weeks) if first <= day <= last)


def histories(pupils: Sequence[Pupil], period: Period, only: Q | None = None) -> dict[int, History]:
    """By pupil's id. With `only`, a condition on attempts, they are read afresh."""
    attempts = Attempt.objects.filter(pupil__in=pupils, day__range=period.days)
    if only:
        weeks, _ = _summarise(attempts.filter(only), period)
    else:
        weeks = _stored_weeks(attempts, pupils, period)
    found = {pupil.pk: History() for pupil in pupils}
    for (pupil_id, first_day), summary in weeks.items():
        found[pupil_id].weeks[first_day] = summary
    return found


def _stored_weeks(
    attempts: QuerySet[Attempt], pupils: Sequence[Pupil], period: Period
) -> dict[Place, Summary]:
    stamps: dict[Place, Stamp] = {}
    days = attempts.values_list("pupil", "day").annotate(Count("id"), Sum("id"))
    for pupil_id, day, count, id_sum in days:
        _stamp(stamps, (pupil_id, period.week_holding(day)), count, id_sum)

    stored = StoredWeek.objects.filter(
        pupil__in=pupils, first_day__range=period.days, edition=_EDITION
    ).values_list("pupil", "first_day", "attempts", "id_sum", "summary")
    weeks = {
        (pupil_id, first_day): _decode(summary)
        for pupil_id, first_day, count, id_sum, summary in stored
        if stamps.get((pupil_id, first_day)) == (count, id_sum)
    }
    if stale := stamps.keys() - weeks.keys():
        weeks |= _make_again(stale, period)
    return weeks


def _make_again(places: set[Place], period: Period) -> dict[Place, Summary]:
    wanted = Q()
    for first_day, some in groupby(sorted(places, key=lambda p: p[1]), key=lambda p: p[1]):
        wanted |= Q(pupil__in=[pupil for pupil, _ in some], day__range=Period(first_day).days)
    # The stamps are of the very rows that were read, so an answer that comes meanwhile shows.
    weeks, stamps = _summarise(Attempt.objects.filter(wanted), period)
    StoredWeek.objects.bulk_create(
        [
            StoredWeek(
                pupil_id=pupil_id,
                first_day=first_day,
                edition=_EDITION,
                attempts=count,
                id_sum=id_sum,
                summary=msgspec.json.encode(weeks[pupil_id, first_day]).decode(),
            )
            # Sorted, so that two readers lock the rows in one order.
            for (pupil_id, first_day), (count, id_sum) in sorted(stamps.items())
        ],
        update_conflicts=True,
        unique_fields=["pupil", "first_day"],
        update_fields=["edition", "attempts", "id_sum", "summary"],
    )
    return weeks


def _summarise(
    attempts: QuerySet[Attempt], period: Period
) -> tuple[dict[Place, Summary], dict[Place, Stamp]]:
    weeks: dict[Place, Summary] = defaultdict(Summary)
    stamps: dict[Place, Stamp] = {}
    for attempt in attempts.order_by("pupil", "day", "id").values(*COLUMNS).iterator():
        place = (attempt["pupil"], period.week_holding(attempt["day"]))
        weeks[place].note(attempt)
        _stamp(stamps, place, 1, attempt["id"])
    return weeks, stamps


def _stamp(stamps: dict[Place, Stamp], place: Place, count: int, id_sum: int) -> None:
    count_so_far, sum_so_far = stamps.get(place, (0, 0))
    stamps[place] = (count_so_far + count, sum_so_far + id_sum)
