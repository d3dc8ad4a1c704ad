"""Compare and sort names as people do. A database's collation puts Zoë before adam."""

import unicodedata
from collections.abc import Iterable

from classrooms.models import Pupil


def sort_key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def by_name(pupils: Iterable[Pupil]) -> list[Pupil]:
    return sorted(pupils, key=lambda pupil: (sort_key(pupil.full_name), pupil.pk))
