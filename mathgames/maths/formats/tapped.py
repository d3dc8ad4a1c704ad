"""Answers that are tapped, and not typed: notes to pay with, an order, or one of a few choices."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations

from mathgames.maths.formats.contract import Answer, Format, UnreadableAnswer, Widget
from mathgames.maths.notation.numbers import ONES, Unit, simplest
from mathgames.maths.phrases import gettext_noop

_MOST_DIGITS = 18  # a note is counted in its wallet's smallest unit, which may be a millionth


class ImpossibleAnswer(UnreadableAnswer):
    """It could be read, but the rules do not allow it."""


def read_buttons(values: tuple[str, ...]) -> tuple[int, ...]:
    """Buttons send plain digits, so anything else is a fault."""
    if not all(v.isascii() and v.isdigit() and len(v) <= _MOST_DIGITS for v in values):
        raise UnreadableAnswer(gettext_noop("That did not work. Please try again."))
    return tuple(int(value) for value in values)


def check_notes(notes: Answer, wallet: tuple[int, ...]) -> None:
    if not notes:
        raise ImpossibleAnswer(gettext_noop("A payment needs at least one note."))
    if spare := Counter(notes) - Counter(wallet):
        note = next(iter(spare))
        if note in wallet:
            text = gettext_noop("A wallet has only one note of %(note)s.")
            raise ImpossibleAnswer(text, note=note)
        raise ImpossibleAnswer(gettext_noop("The wallet has no note of %(note)s."), note=note)


@dataclass(frozen=True)
class Notes(Format):
    """The answer is the notes that were picked, each counted in the unit."""

    widget = Widget.NOTES
    wallet: tuple[int, ...]
    unit: Unit = ONES
    simplifies: bool = False  # whether a note of 4/8 says 1/2
    labels: tuple[str, ...] = ()  # what each note says, where the unit does not settle that

    def label(self, count: int) -> str:
        if self.labels and count in self.wallet:
            return self.labels[self.wallet.index(count)]
        number = self.unit.times(count)
        return str(simplest(number.value) if self.simplifies else number)

    def read(self, values: tuple[str, ...], right: Answer, point: str = ".") -> Answer:
        notes = read_buttons(values)
        check_notes(notes, self.wallet)
        return notes

    def write(self, answer: Answer) -> str:
        return " + ".join(map(self.label, answer))

    def value(self, answer: Answer) -> Fraction:
        return Fraction(sum(answer), self.unit.parts)

    def notation(self, answer: Answer) -> str:
        return self.label(sum(answer))

    def handfuls(self) -> list[Answer]:
        sizes = range(1, len(self.wallet) + 1)
        return [notes for size in sizes for notes in combinations(self.wallet, size)]

    def random_errors(self, right: Answer) -> list[list[Answer]]:
        price, handfuls = sum(right), self.handfuls()
        wrong = [notes for notes in handfuls if sum(notes) != price]
        nearest = sorted(wrong, key=lambda notes: abs(sum(notes) - price))[:6]
        exact = [Counter(notes) for notes in handfuls if sum(notes) == price]
        one_note_out = [
            notes
            for notes, held in zip(wrong, map(Counter, wrong), strict=True)
            if any((held - each).total() + (each - held).total() == 1 for each in exact)
        ]
        return [wrong, nearest, one_note_out]


@dataclass(frozen=True)
class Order(Format):
    """The answer is the numbers, each counted in the unit, in the order in which they were put."""

    widget = Widget.ORDER
    numbers: tuple[int, ...]
    unit: Unit = ONES

    def label(self, count: int) -> str:
        return str(self.unit.times(count))

    def read(self, values: tuple[str, ...], right: Answer, point: str = ".") -> Answer:
        numbers = read_buttons(values)
        if sorted(numbers) != sorted(self.numbers):
            raise UnreadableAnswer(gettext_noop("Tap every number once, from the highest down."))
        return numbers

    def write(self, answer: Answer) -> str:
        # A wrong order must not read as a false statement.
        is_true = list(answer) == sorted(self.numbers, reverse=True)
        return (" > " if is_true else ", ").join(map(self.label, answer))

    def random_errors(self, right: Answer) -> list[list[Answer]]:
        return [[order for order in permutations(right) if order != right]]


@dataclass(frozen=True)
class Choice(Format):
    """The answer is the place of the chosen option, from 0."""

    widget = Widget.CHOICE
    options: tuple[str, ...]  # in the notation, or one of < = >

    def read(self, values: tuple[str, ...], right: Answer, point: str = ".") -> Answer:
        places = read_buttons(values)
        if len(places) != 1 or places[0] >= len(self.options):
            raise UnreadableAnswer(gettext_noop("Tap one of the answers."))
        return places

    def write(self, answer: Answer) -> str:
        return self.options[answer[0]] if answer else ""

    def random_errors(self, right: Answer) -> list[list[Answer]]:
        return [[(place,) for place in range(len(self.options)) if (place,) != right]]
