"""The six notes that go with a price tag, or with the two or three tags on a table.

A price takes one note for each of its places, or its wholes and one fraction, so that paying is no
second sum. The others make likely wrong amounts. For a tag on its own, chance first says how many
notes of its kind lie below each right one, so that the wallet does not point to it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice, zip_longest
from math import inf, lcm
from random import Random
from typing import NamedTuple

from mathgames.maths.notation.numbers import Number, Style, fraction, whole
from mathgames.maths.wallets import NOTES_IN_A_WALLET

_MOST_NOTES_TO_PAY = 3
_LARGEST_IN_ONE_NOTE = 20  # the youngest need not split a number to pay it
_LIKELIEST = 4  # of a question's typical mistakes
_MOST_MISTAKES = 2
MOST_PARTS = 10**7  # to a whole
_MOST_COUNTED = 10**9  # parts in a wrong note; a longer number would not fit on it
_NEAREST = 3  # of the neighbours that are free, one is taken
_FURTHEST = 12  # steps to a neighbour
_TRIES = 20

_WHOLES, _PIECES = 1, 0


@dataclass(frozen=True, slots=True)
class Note:
    top: int
    kind: int  # its place, as in 10 for 30; or `_PIECES`
    bottom: int = 1
    is_digit: bool = False  # then its neighbours are too: 9 has no 10

    @property
    def value(self) -> int | Fraction:
        return self.top if self.bottom == 1 else Fraction(self.top, self.bottom)

    def neighbours(self, keeps_bottom: bool) -> Iterator["Note"]:
        """The nearest first."""
        distances = [way * far for far in range(1, _FURTHEST) for way in (-1, 1)]
        tops = [(self.top + far * (self.kind or 1), self.bottom) for far in distances]
        if self.kind == _PIECES:
            stride = 2 if self.bottom >= 10 else 1
            bottoms = [(self.top, self.bottom + far * stride) for far in distances]
            mixed = [near for pair in zip(tops, bottoms, strict=True) for near in pair]
            tops = [*tops, *bottoms] if keeps_bottom else mixed
        for top, bottom in tops:
            limit = bottom if self.kind == _PIECES else 10 * self.kind if self.is_digit else inf
            if 0 < top < limit:
                yield Note(top, self.kind, bottom, self.is_digit)


Notes = Sequence[Note]


class Price(NamedTuple):
    right: Number
    wrong: Sequence[Number]  # the likeliest first
    on_card: Sequence[Number]


def by_place(prices: Sequence[Price], rng: Random) -> list[Fraction]:
    """For whole, decimal or money prices, in rising order."""
    largest = max(price.right.value for price in prices)
    wrong = (amount for price in prices for amount in price.wrong if amount.style != Style.FRACTION)
    countable = (amount.bottom for amount in wrong if amount.bottom * largest <= MOST_PARTS)
    parts = lcm(*(price.right.bottom for price in prices), *countable)
    most = min(_MOST_NOTES_TO_PAY, NOTES_IN_A_WALLET // len(prices))
    ways = [_ways_by_place(price, parts, most) for price in prices]
    if len(prices) > 1:
        return [Fraction(note.top, parts) for note in _shared(ways, rng)]
    own, *mistakes = ways[0]
    for _ in range(_TRIES):
        kinds = _kinds(own, mistakes, rng)
        shares = dict.fromkeys(kinds, NOTES_IN_A_WALLET // len(kinds))
        wallet = [Fraction(note.top, parts) for note in _Wallet(own, shares, rng).filled(mistakes)]
        if not can_be_copied(prices[0], wallet):
            break
    return wallet


def in_fractions(prices: Sequence[Price], rng: Random) -> list[Number]:
    """In rising order. Each keeps the bottom that a pupil would have reached it with."""
    ways = [[_wholes_and_piece(each) for each in (price.right, *price.wrong)] for price in prices]
    notes = _shared(ways, rng) if len(prices) > 1 else _around_a_fraction(prices[0], ways[0], rng)
    return [whole(n.top) if n.kind == _WHOLES else fraction(n.top, n.bottom) for n in notes]


def can_be_copied(price: Price, wallet: Sequence[Fraction]) -> bool:
    """As 3 + 4 can, with a 3 and a 4."""
    shown = {number.value for number in price.on_card}
    return len(shown) > 1 and sum(shown) == price.right.value and shown <= set(wallet)


def _ways_by_place(price: Price, parts: int, most: int) -> list[Notes]:
    """The notes for the price, and then those for each wrong amount."""
    values = (amount.value for amount in (price.right, *price.wrong))
    counts = [v.numerator * parts // v.denominator for v in values if parts % v.denominator == 0]
    counts[1:] = [count for count in counts[1:] if count < _MOST_COUNTED]
    own, shown = _places(counts[0], most), {number.value * parts for number in price.on_card}
    is_small = price.right.style == Style.WHOLE and price.right.top <= _LARGEST_IN_ONE_NOTE
    # The notes for 50 + 6 could be picked without a thought.
    if is_small or (len(own) > 1 and {note.value for note in own} <= shown):
        return [[Note(count, parts if is_small else own[0].kind)] for count in counts]
    return [_places(count, most) for count in counts]


def _around_a_fraction(price: Price, ways: Sequence[Notes], rng: Random) -> list[Note]:
    bottoms = {number.bottom for number in price.on_card}
    bottom = price.right.bottom if price.right.bottom > 1 else max([2, *bottoms])
    # Every wallet has both kinds, or it would tell whether the price is whole.
    wholes = 2 if max(price.right.value, sum(n.value for n in price.on_card)) > 1 else 1
    shares = {_WHOLES: wholes, _PIECES: NOTES_IN_A_WALLET - wholes}
    spares = (Note(1, _WHOLES), Note(rng.randrange(1, bottom), _PIECES, bottom))
    return _Wallet(ways[0], shares, rng, keeps_bottom=bottom in bottoms).filled(ways[1:], spares)


def _shared(ways: Sequence[Sequence[Notes]], rng: Random) -> list[Note]:
    """One card's notes are another's wrong ones. Any room that is left goes to each in turn."""
    right = [note for own, *_ in ways for note in own]
    mistakes = zip_longest(*(mistakes for _, *mistakes in rng.sample(ways, len(ways))))
    near = zip_longest(*(note.neighbours(False) for note in rng.sample(right, len(right))))
    wallet = {note.value: note for note in right}
    for notes in chain(filter(None, chain(*mistakes)), ([n] for n in chain(*near) if n)):
        wider = {note.value: note for note in notes} | wallet
        parts = lcm(*(note.bottom for note in wider.values()))
        if len(wider) <= NOTES_IN_A_WALLET and parts * max(wider) < _MOST_COUNTED:
            wallet = wider
        if len(wallet) == NOTES_IN_A_WALLET:
            break
    return [wallet[value] for value in sorted(wallet)]


class _Wallet:
    def __init__(
        self, right: Notes, shares: dict[int, int], rng: Random, keeps_bottom: bool = False
    ) -> None:
        self.shares, self.rng, self.keeps_bottom = shares, rng, keeps_bottom
        self.notes = {note.value: note for note in right}
        self.right = {note.kind: note for note in right}
        self.ranks = {kind: rng.randrange(share) for kind, share in shares.items()}

    def filled(self, mistakes: Sequence[Notes], spares: Notes = ()) -> list[Note]:
        """A spare note starts a kind that neither the price nor a mistake has."""
        likely = [notes for notes in mistakes if self._has_room(notes)][:_LIKELIEST]
        self.rng.shuffle(likely)
        in_rank = (notes for notes in likely if self._has_room(notes, keeps_ranks=True))
        taken = [self._add(notes) for notes in islice(in_rank, _MOST_MISTAKES)]
        if likely and not taken:
            self._add(likely[0])
        self._add([note for note in spares if not self._of(note.kind)])
        for kind, share in self.shares.items():
            while 0 < len(self._of(kind)) < share and (note := self._neighbour(kind)):
                self._add([note])
        while len(self.notes) < NOTES_IN_A_WALLET:
            self._add([next(filter(None, map(self._neighbour, (*self.right, *self.shares))))])
        return sorted(self.notes.values(), key=lambda note: note.value)

    def _of(self, kind: int) -> list[Note]:
        return [note for note in self.notes.values() if note.kind == kind]

    def _add(self, notes: Notes) -> Notes:
        self.notes = {note.value: note for note in notes} | self.notes
        return notes

    def _has_room(self, notes: Notes, keeps_ranks: bool = False) -> bool:
        new = [note for note in notes if note.value not in self.notes]
        bottoms = [note.bottom for note in (*new, *self.notes.values())]
        return lcm(*bottoms) <= MOST_PARTS and all(
            len(self._of(note.kind)) < self.shares.get(note.kind, 0)
            and (not keeps_ranks or self._keeps_rank(note))
            for note in new
        )

    def _keeps_rank(self, note: Note) -> bool:
        if (right := self.right.get(note.kind)) is None:
            return True
        below = sum(other.value < right.value for other in self._of(note.kind))
        above = len(self._of(note.kind)) - below - 1
        rank = self.ranks[note.kind]
        return (
            below < rank if note.value < right.value else above < self.shares[note.kind] - rank - 1
        )

    def _neighbour(self, kind: int) -> Note | None:
        """Of any note of this kind, so that wrong ones have company too."""
        seeds = self._of(kind)
        self.rng.shuffle(seeds)
        parts = lcm(*(note.bottom for note in self.notes.values()))
        for keeps_rank in (True, False):
            for seed in seeds:
                free = (
                    note
                    for note in seed.neighbours(self.keeps_bottom)
                    if note.value not in self.notes
                    and lcm(parts, note.bottom) <= MOST_PARTS
                    and (not keeps_rank or self._keeps_rank(note))
                )
                if nearest := list(islice(free, 1 if self.keeps_bottom else _NEAREST)):
                    return self.rng.choice(nearest)
        return None


def _kinds(right: Notes, mistakes: Sequence[Notes], rng: Random) -> list[int]:
    """The price's places, and those of one mistake. Each has room for two notes or more."""
    own = {note.kind for note in right}
    wider = [own | {note.kind for note in notes} for notes in mistakes[:_LIKELIEST]]
    return sorted(
        rng.choice([kinds for kinds in wider if len(kinds) <= _MOST_NOTES_TO_PAY] or [own])
    )


def _places(amount: int, most: int) -> list[Note]:
    """From the lowest up. The last takes all that is left."""
    place, notes = 1, list[Note]()
    while amount:
        if digit := amount // place % 10:
            top = amount if len(notes) == most - 1 else digit * place
            notes.append(Note(top, place, is_digit=top < amount))
            amount -= top
        place *= 10
    return notes


def _wholes_and_piece(amount: Number) -> list[Note]:
    wholes, rest = divmod(amount.value, 1)
    bottom = amount.bottom if amount.style == Style.FRACTION else rest.denominator
    notes = (Note(wholes, _WHOLES), Note(int(rest * bottom), _PIECES, bottom))
    return [note for note in notes if note.top]
