"""Read the values of a move as numbers and answers."""

from collections import Counter

from mathgames.games.errors import IllegalMove, MalformedMove
from mathgames.maths.answers import UnreadableAnswer, parse_amount
from mathgames.maths.phrases import gettext_noop
from mathgames.maths.questions import Answer, Kind, Question

_UNREADABLE = gettext_noop("That did not work. Please try again.")
_MOST_DIGITS = 9


def read_numbers(values: tuple[str, ...]) -> tuple[int, ...]:
    """Values that came from buttons, so anything but plain digits is a fault."""
    if not all(v.isascii() and v.isdigit() and len(v) <= _MOST_DIGITS for v in values):
        raise MalformedMove(_UNREADABLE)
    return tuple(int(value) for value in values)


def read_number(values: tuple[str, ...]) -> int:
    if len(values) != 1:
        raise MalformedMove(_UNREADABLE)
    return read_numbers(values)[0]


def check_notes(notes: tuple[int, ...], wallet: tuple[int, ...]) -> None:
    if not notes:
        raise IllegalMove(gettext_noop("A payment needs at least one note."))
    if spare := Counter(notes) - Counter(wallet):
        note = next(iter(spare))
        if note in wallet:
            raise IllegalMove(gettext_noop("A wallet has only one note of %(note)s."), note=note)
        raise IllegalMove(gettext_noop("The wallet has no note of %(note)s."), note=note)


def read_answer(question: Question, values: tuple[str, ...]) -> Answer:
    if question.kind == Kind.PAY:
        notes = read_numbers(values)
        check_notes(notes, question.numbers)
        return notes
    if question.kind == Kind.ORDER:
        numbers = read_numbers(values)
        if sorted(numbers) != sorted(question.numbers):
            raise MalformedMove(gettext_noop("Tap every number once, from the highest down."))
        return numbers
    try:
        return (parse_amount(" ".join(values), question.decimals),)
    except UnreadableAnswer as error:
        raise MalformedMove(error.phrase.text, **error.phrase.values) from error
