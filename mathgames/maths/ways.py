"""A way to an answer, as data that can be both drawn and checked."""

from itertools import accumulate

from msgspec import Struct

from mathgames.maths.phrases import Phrase
from mathgames.maths.questions import Answer


class NumberLine(Struct, frozen=True):
    """Jumps from a start. A negative jump goes back."""

    start: int
    jumps: tuple[int, ...]

    @property
    def stops(self) -> tuple[int, ...]:
        return tuple(accumulate(self.jumps, initial=self.start))


class Row(Struct, frozen=True):
    """Equal groups."""

    count: int
    each: int

    @property
    def total(self) -> int:
        return self.count * self.each


class Groups(Struct, frozen=True):
    """A product, split into rows that are easier than the whole."""

    rows: tuple[Row, ...]


class Columns(Struct, frozen=True):
    """Numbers in hundreds, tens and ones, highest first."""

    numbers: tuple[int, ...]
    deciders: tuple[int, ...]  # for each, the place (100, 10 or 1) that settles its position


class Way(Struct, frozen=True):
    answer: Answer
    working: NumberLine | Groups | Columns
    words: tuple[Phrase, ...]
