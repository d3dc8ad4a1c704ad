"""Put right a game that was played under the wrong name. Its answers, nuts and ratings follow."""

from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import Sum
from django.utils.translation import gettext as _

from classrooms.models import Pupil
from mathgames.maths.outcomes import Outcome
from mathgames.maths.ratings import Learner, learn
from mathgames.play.matches import lock_profile
from mathgames.play.models import Attempt, Match, Profile

_NEGLIGIBLE = 0.001  # of a rating, in logits


class CorrectionRefused(Exception):
    """Its message is for the teacher."""


@transaction.atomic
def reassign(match_id: UUID, named: Pupil, player: Pupil | None) -> None:
    """Give `named`'s part in a match to whoever really played it. With nobody, it is void."""
    match = Match.objects.select_for_update().get(pk=match_id)
    if match.class_game_id and not match.finished_at:
        raise CorrectionRefused(_("This game is still going on. Try again when it has ended."))
    if player and match.seats.filter(pupil=player).exists():
        raise CorrectionRefused(_("%(name)s already has a seat in this game.") % {"name": player})
    pupils = sorted(filter(None, [named, player]), key=lambda pupil: pupil.pk)
    profiles = {pupil: lock_profile(pupil) for pupil in pupils}

    attempts = match.attempts.filter(pupil=named)
    nuts = attempts.aggregate(nuts=Sum("nuts", default=0))["nuts"]
    match.seats.filter(pupil=named).update(pupil=player)
    # Whatever was bought with the nuts stays bought.
    profiles[named].nuts = max(profiles[named].nuts - nuts, 0)
    if player:
        attempts.update(pupil=player)
        profiles[player].nuts += nuts
    else:
        attempts.delete()
    for profile in profiles.values():
        relearn(profile)


def relearn(profile: Profile) -> None:
    """Work out a locked profile's ratings afresh from the pupil's attempts, and save it."""
    learner, changed = Learner(), []
    for attempt in Attempt.objects.filter(pupil=profile.pk).order_by("at", "pk"):
        learn(learner, attempt.asked, Outcome(attempt.outcome), attempt.milliseconds / 1000)
        if abs(attempt.rating - learner.rating) > _NEGLIGIBLE:
            attempt.rating = learner.rating
            changed.append(attempt)
    Attempt.objects.bulk_update(changed, ["rating"], batch_size=200)
    profile.ratings = msgspec.json.encode(learner).decode()
    profile.save(update_fields=["ratings", "nuts"])
