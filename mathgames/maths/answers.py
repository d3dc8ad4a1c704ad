"""Read what a pupil typed, and mark it."""

import re

from mathgames.maths.outcomes import Outcome
from mathgames.maths.phrases import Phrase, gettext_noop
from mathgames.maths.questions import Answer, Question, is_right
from mathgames.maths.timing import least_seconds

_MOST_CHARACTERS = 40
_MOST_DIGITS = 6
_CURRENCY_SIGNS = "€£$"
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，", "0123456789.,")  # as some keyboards type
_AMOUNT = re.compile(r"(?P<whole>[0-9]*)(?:[.,](?P<fraction>[0-9]{0,2}))?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_SPACE_FOR_A_POINT = re.compile(r"[^.,]*[0-9]\s+[0-9][^.,]*")

_NO_NUMBER = gettext_noop("Type your answer as a number.")
_TOO_LONG = gettext_noop("That number is too long. Try again.")
_NOT_WHOLE = gettext_noop("Type a whole number, like 25.")
_NOT_MONEY = gettext_noop("Type an amount, like 3.50 or 3,50.")


class UnreadableAnswer(ValueError):
    """Not a number. The pupil is asked again, and nothing is counted."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.phrase = Phrase(text)


def parse_amount(text: str, decimals: bool) -> int:
    """Hundredths if `decimals`, else whole hamster dollars."""
    if len(text) > _MOST_CHARACTERS:
        raise UnreadableAnswer(_TOO_LONG)
    bare = "".join(text.translate(_FULL_WIDTH).split()).strip(_CURRENCY_SIGNS)
    if not re.search("[0-9]", bare):
        raise UnreadableAnswer(_NO_NUMBER)
    if not decimals and _THOUSANDS.fullmatch(bare):
        bare = re.sub("[.,]", "", bare)
    match = _AMOUNT.fullmatch(bare)
    # "3 50" may mean 3.50 or 350, and a wrong guess would count against the pupil.
    if not match or (decimals and _SPACE_FOR_A_POINT.fullmatch(text)):
        raise UnreadableAnswer(_NOT_MONEY if decimals else _NOT_WHOLE)
    whole = int(match["whole"] or 0)
    hundredths = int((match["fraction"] or "").ljust(2, "0"))
    if whole >= 10**_MOST_DIGITS:
        raise UnreadableAnswer(_TOO_LONG)
    if decimals:
        return 100 * whole + hundredths
    if hundredths:
        raise UnreadableAnswer(_NOT_WHOLE)
    return whole


def mark(question: Question, answer: Answer, seconds: float, hinted: bool) -> Outcome:
    if not answer:
        return Outcome.UNANSWERED
    right = is_right(question, answer)
    if not right and seconds < least_seconds(question):
        return Outcome.RUSHED
    if hinted:
        return Outcome.HINTED
    return Outcome.RIGHT if right else Outcome.WRONG
