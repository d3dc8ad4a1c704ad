"""The end of a class's year."""

from collections.abc import Iterable, Mapping

from django.db import transaction
from django.utils import timezone

from classrooms import actions
from classrooms.models import Classroom


@transaction.atomic
def archive(classroom: Classroom) -> None:
    """Its results stay. Its code and cover passes stop working, and so do its pupils' sessions
    unless they have another class.
    """
    classroom.archived_at = classroom.archived_at or timezone.now()
    classroom.save(update_fields=["archived_at"])
    classroom.cover_passes.all().delete()
    actions.renew_class_code(classroom)


def restore(classroom: Classroom) -> None:
    classroom.archived_at = None
    classroom.save(update_fields=["archived_at"])


@transaction.atomic
def end_year(moving_up: Mapping[Classroom, str], leaving: Iterable[Classroom]) -> None:
    wanted = [classroom.pk for classroom in (*moving_up, *leaving)]
    # Looked up again under a lock, so that a double click moves nobody up twice.
    current = Classroom.objects.select_for_update().filter(pk__in=wanted, archived_at=None)
    for classroom in current.order_by("pk"):
        code = classroom.code
        archive(classroom)
        if classroom in moving_up:
            _succeed(classroom, moving_up[classroom], code)


def _succeed(old: Classroom, name: str, code: str) -> None:
    """A new class leaves last year's work behind, and the old code keeps the cards right."""
    new = Classroom.objects.create(
        school_id=old.school_id,
        name=name,
        code=code,
        shows_names=old.shows_names,
        allows_own_tables=old.allows_own_tables,
    )
    new.teachers.set(old.teachers.all())
    new.pupils.set(old.pupils.all())
    for group in old.groups.all():
        new.groups.create(name=group.name).pupils.set(group.pupils.all())
