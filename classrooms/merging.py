"""Making one record of two that describe the same child."""

from contextlib import suppress
from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel, QuerySet

from classrooms.models import Pupil, SpareCode

NEEDS = ("extra_time", "timer", "larger_text", "read_aloud", "language")


@transaction.atomic
def merge(kept: Pupil, dropped: Pupil) -> None:
    """Everything that names `dropped`, in any app, comes to name `kept`, whose card stays.

    An app whose rows must be combined, not just moved, does that first, in a method
    `merge_pupils(kept, dropped)` of its AppConfig. A row that would still be a duplicate is
    left to its `on_delete`.
    """
    list(Pupil.objects.select_for_update().filter(pk__in=[kept.pk, dropped.pk]).order_by("pk"))
    for app in apps.get_app_configs():
        if combine := getattr(app, "merge_pupils", None):
            combine(kept, dropped)
    _keep_needs(kept, dropped)
    _keep_accepted_guardians(kept, dropped)
    SpareCode.objects.filter(pupil=dropped).delete()
    # The hidden relations include the tables behind many-to-many fields.
    for relation in Pupil._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            name = relation.field.name
            _repoint(relation.field.model._base_manager.filter(**{name: dropped}), {name: kept})
    dropped.delete()


def _keep_needs(kept: Pupil, dropped: Pupil) -> None:
    unset = Pupil()
    for need in NEEDS:
        if getattr(kept, need) == getattr(unset, need):
            setattr(kept, need, getattr(dropped, need))
    kept.save(update_fields=NEEDS)


def _keep_accepted_guardians(kept: Pupil, dropped: Pupil) -> None:
    """Where a guardian is tied to both records, an accepted tie wins over an invitation."""
    accepted = dropped.guardianships.exclude(accepted_at=None).values("guardian")
    kept.guardianships.filter(accepted_at=None, guardian__in=accepted).delete()


def _repoint(rows: QuerySet[Any], change: dict[str, Pupil]) -> None:
    try:
        with transaction.atomic():
            rows.update(**change)
    except IntegrityError:
        for key in list(rows.values_list("pk", flat=True)):
            with suppress(IntegrityError), transaction.atomic():
                rows.filter(pk=key).update(**change)
