"""Which stored pupil each row of a list is."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from django.conf import settings
from django.utils.crypto import salted_hmac

from classrooms.models import Pupil
from classrooms.rosters.reading.cells import same, words
from classrooms.rosters.reading.entries import Entry

_KIND_LENGTH = 8


@dataclass(eq=False)
class Stored:
    pupil: Pupil
    classroom_ids: set[int] = field(default_factory=set)  # the teacher's, and not archived
    guardian_emails: set[str] = field(default_factory=set)
    withdrawn: set[str] = field(default_factory=set)  # digests of addresses


@dataclass(eq=False)
class Listed:
    entry: Entry
    key: str
    classroom_ids: set[int]  # of those of its classes that exist
    stored: Stored | None = None
    is_by_name_alone: bool = False  # found in another class: the teacher may know better
    is_one_of_namesakes: bool = False  # nothing says which of them it is


def roster_key(school_id: int, entry: Entry) -> str:
    """The kind of id, then the id. Both are hashed, since some are national pupil numbers."""

    def keyed(text: str) -> str:
        return salted_hmac(
            f"roster:{school_id}", text, settings.CARD_KEY, algorithm="sha256"
        ).hexdigest()

    return keyed(entry.id_heading)[:_KIND_LENGTH] + keyed(entry.id)[:32] if entry.id else ""


def match(listed: list[Listed], stored: list[Stored]) -> None:
    """Sets `stored` on each row that is a known pupil, by the surest signs first."""
    _match_ids(listed, stored)
    for in_class in (True, False):
        _match_names(listed, stored, lambda entry: entry.name, same, in_class)
        _match_names(listed, stored, lambda entry: entry.official_name, same, in_class)
        if in_class:
            _match_names(listed, stored, lambda entry: entry.name, _loosely, in_class)


def _loosely(name: str) -> str:
    """Zoe is Zoë, and Lund Ada is Ada Lund, if no other row claims her."""
    return " ".join(sorted(words(name)))


def _match_ids(listed: list[Listed], stored: list[Stored]) -> None:
    by_id = defaultdict(list)
    for known in stored:
        by_id[known.pupil.roster_key[_KIND_LENGTH:]].append(known)
    for row in listed:
        candidates = by_id[row.key[_KIND_LENGTH:]] if row.key else []
        candidates.sort(key=lambda known: same(known.pupil.full_name) != same(row.entry.name))
        # Two lists can use one number for different children, so some of the name must agree.
        row.stored = next((known for known in candidates if _is_plausible(row, known)), None)


def _is_plausible(row: Listed, known: Stored) -> bool:
    entry, pupil = row.entry, known.pupil
    if same(pupil.full_name) in {same(entry.name), same(entry.official_name)}:
        return True
    is_shared = set(words(pupil.full_name)) & set(words(f"{entry.name} {entry.official_name}"))
    is_distinctive = len(entry.id) > 3 or bool(row.classroom_ids & known.classroom_ids)
    return bool(is_shared) and is_distinctive and _kind(row.key) == _kind(pupil.roster_key)


def _kind(key: str) -> str:
    return key[:_KIND_LENGTH]


def _match_names(
    listed: list[Listed],
    stored: list[Stored],
    name_of: Callable[[Entry], str],
    fold: Callable[[str], str],
    in_class: bool,
) -> None:
    taken = {row.stored for row in listed}
    free, rows = defaultdict(list), defaultdict(list)
    for known in stored:
        if known not in taken:
            free[fold(known.pupil.full_name)].append(known)
    for row in listed:
        if row.stored is None:
            rows[fold(name_of(row.entry))].append(row)
    for name in rows.keys() & free.keys():
        _pair(rows[name], free[name], in_class)


def _pair(rows: list[Listed], namesakes: list[Stored], in_class: bool) -> None:
    unclaimed = list(namesakes)
    for by_guardian in (True, False):
        waiting = [row for row in rows if row.stored is None]
        pool = list(unclaimed)
        for row in waiting:
            found = next((k for k in unclaimed if _fits(row, k, in_class, by_guardian)), None)
            if found is None:
                continue
            unclaimed.remove(found)
            row.stored, row.is_by_name_alone = found, not (in_class or by_guardian)
            row.is_one_of_namesakes = any(
                other is not found and _fits(row, other, in_class, by_guardian) for other in pool
            ) or any(
                other is not row and _fits(other, found, in_class, by_guardian) for other in waiting
            )


def _fits(row: Listed, known: Stored, in_class: bool, by_guardian: bool) -> bool:
    key = known.pupil.roster_key
    if row.key and _kind(row.key) == _kind(key):
        return False  # the same kind of id, and not the same id
    emails = set(row.entry.guardian_emails)
    if by_guardian and not emails & known.guardian_emails:
        return False
    if in_class:
        return bool(row.classroom_ids & known.classroom_ids)
    return by_guardian or not (emails and known.guardian_emails)
