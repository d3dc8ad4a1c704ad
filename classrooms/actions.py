"""Changes to classes and pupils."""

from collections.abc import Iterable

from django.db import transaction

from classrooms import cards
from classrooms.models import Classroom, Pupil, User, new_secret


@transaction.atomic
def make_classroom(teacher: User, name: str) -> Classroom:
    classroom = Classroom.objects.create(
        school=teacher.school, name=name, code=cards.new_class_code()
    )
    classroom.teachers.add(teacher)
    return classroom


@transaction.atomic
def add_pupils(classroom: Classroom, names: Iterable[tuple[str, str]]) -> list[Pupil]:
    """Each name is a first and a last name."""
    pupils = []
    for place, (first_name, last_name) in enumerate(names, start=classroom.pupils.count()):
        pupil = Pupil(
            school=classroom.school,
            first_name=first_name,
            last_name=last_name,
            hamster=Pupil.HAMSTERS[place % len(Pupil.HAMSTERS)],
        )
        _give_secret(pupil)
        pupils.append(pupil)
    classroom.pupils.add(*Pupil.objects.bulk_create(pupils))
    return pupils


def renew_card(pupil: Pupil) -> None:
    """A new card and new pictures. The old ones, and their sessions, stop working."""
    _give_secret(pupil)
    pupil.save(update_fields=["secret", "card_digest"])


def _give_secret(pupil: Pupil) -> None:
    pupil.secret = new_secret()
    pupil.card_digest = cards.card_digest(cards.card_code(pupil.secret))
