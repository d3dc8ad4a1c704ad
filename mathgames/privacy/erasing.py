"""Erase a pupil, a class or a school. Most rows follow by their `on_delete`; this does the rest.

Each pupil is one transaction, so play goes on meanwhile. An erasure that is cut short leaves the
class or the school in place, and can be asked for again.
"""

import datetime
import logging
import time
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from classrooms import audit, throttle
from classrooms.audit import Deed
from classrooms.models import Classroom, Pupil, School, User
from mathgames.mail import outbox
from mathgames.play.live import class_games
from mathgames.play.models import ClassGame, Match, Seat
from mathgames.privacy.scopes import Scope, guardians_only_of

logger = logging.getLogger(__name__)

# SQLite's waiting writers only poll for the lock, so it must be left free now and then.
_BREATH_SECONDS = 0.03


def erase(scope: Scope, by: User) -> None:
    for number, pupil_id in enumerate(list(scope.doomed_pupils.values_list("pk", flat=True))):
        if number:
            time.sleep(_BREATH_SECONDS)
        erase_pupil(pupil_id, by)
    for classroom in scope.classrooms:
        erase_classroom(classroom, by)
    if scope.is_school:
        School.objects.filter(pk=scope.school.pk).delete()
        # Its audit log has gone with it.
        logger.warning("School %s was erased by member of staff %s.", scope.school.pk, by.pk)
    outbox.remove_forgotten()


@transaction.atomic
def erase_pupil(pupil_id: int, by: User | School) -> None:
    """A match that somebody else sat at stays whole. Its log names seats, not pupils."""
    still_here = Pupil.objects.filter(pk=pupil_id)
    _leave_tables(pupil_id, timezone.now())
    pupil = still_here.select_for_update(no_key=True).first()
    if pupil is None:  # a second click was quicker
        return
    audit.record(by, Deed.PUPIL_ERASED, pupil=pupil)
    pupil.audit_entries.update(address="")
    throttle.lift_for_pupils([pupil])
    shared = Seat.objects.filter(match__seats__pupil=pupil, pupil__isnull=False)
    shared_matches = shared.exclude(pupil=pupil).values("match")
    pupil.attempts.all().delete()
    Match.objects.filter(seats__pupil=pupil).exclude(pk__in=shared_matches).delete()
    guardians_only_of(still_here).delete()
    pupil.delete()


@transaction.atomic
def erase_classroom(classroom: Classroom, by: User | School) -> None:
    """The class alone: its groups, assignments, term reports and digests."""
    for game_id in _ids(classroom.class_games.filter(ended_at=None)):
        with class_games.changing(game_id) as game:
            class_games.end(game, timezone.now())
    if Classroom.objects.filter(pk=classroom.pk).delete()[0]:
        audit.record(by, Deed.CLASS_ERASED, classroom=classroom)


def _leave_tables(pupil_id: int, now: datetime.datetime) -> None:
    """A computer player takes their seat, and a classmate any table that they opened."""
    open_games = ClassGame.objects.filter(ended_at=None)
    entered = _ids(open_games.filter(entrants__pupil=pupil_id))
    # In play's own order: games, then matches, and only then profiles.
    _ids(ClassGame.objects.filter(pk__in=entered).select_for_update(no_key=True))
    running = Match.objects.filter(seats__pupil=pupil_id, finished_at=None)
    _ids(running.select_for_update(of=["self"]))
    for game_id in entered:
        with class_games.changing(game_id) as game:
            for entrant in game.entrants.filter(pupil=pupil_id):
                class_games.mark_away(entrant, now)
            if game.host_id == pupil_id:
                others = game.entrants.exclude(pupil__own_tables__in=open_games)
                heir = others.order_by("is_away", "pk").first()
                game.host_id = heir.pupil_id if heir else pupil_id
    ClassGame.objects.filter(host=pupil_id, ended_at__isnull=False).update(host=None)


def _ids(rows: QuerySet[ClassGame] | QuerySet[Match]) -> list[UUID]:
    return list(rows.order_by("pk").values_list("pk", flat=True))
