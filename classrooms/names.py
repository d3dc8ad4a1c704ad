"""Compare and sort names as people do. A database's collation puts Zoë before adam."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from classrooms.models import Pupil


def sort_key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def by_name(pupils: Iterable[Pupil]) -> list[Pupil]:
    return sorted(pupils, key=lambda pupil: (sort_key(pupil.full_name), pupil.pk))


def tidy(name: str) -> str:
    """One line, single spaces, and one Unicode form."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def split_name(line: str) -> tuple[str, str]:
    """The first and last name in “Ada Lund”, “Lund, Ada” or a line of a numbered list."""
    line = re.sub(r"^\s*(\d+[.)\t]|[-•*])\s*", "", line.replace("\ufeff", "")).strip()
    if "," in line:
        last, _, first = line.partition(",")
    elif "\t" in line:
        first, _, last = line.partition("\t")
    else:
        first, _, last = tidy(line).partition(" ")
    return (tidy(first), tidy(last)) if tidy(first) else (tidy(last), "")


def newcomers(names: Iterable[tuple[str, str]], pupils: Iterable[Pupil]) -> list[tuple[str, str]]:
    """The names that these pupils do not account for. A name given twice is two children."""
    present = Counter(tidy(pupil.full_name).casefold() for pupil in pupils)
    new = []
    for name in names:
        key = tidy(" ".join(name)).casefold()
        present[key] -= 1
        if present[key] < 0:
            new.append(name)
    return new
