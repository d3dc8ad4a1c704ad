"""Read what a pupil typed, and mark it."""

import re
import unicodedata

from mathgames.maths.outcomes import Outcome
from mathgames.maths.phrases import Phrase, gettext_noop
from mathgames.maths.questions import Answer, Question, is_right
from mathgames.maths.timing import least_seconds

_MOST_CHARACTERS = 40
_MOST_DIGITS = 6
_CURRENCY_SIGNS = "€£$"
# No amount has three decimals, so a sign before three digits can only mark thousands.
_AMOUNT = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<group>[.,])[0-9]{3}|[0-9]*)"
    r"(?:(?!(?P=group))[.,](?P<fraction>[0-9]{0,2}))?"
)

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
    # Some keyboards type full-width digits and signs.
    bare = "".join(unicodedata.normalize("NFKC", text).split()).strip(_CURRENCY_SIGNS)
    if not re.search("[0-9]", bare) or any(unicodedata.category(c) == "No" for c in text):
        raise UnreadableAnswer(_NO_NUMBER)
    match = _AMOUNT.fullmatch(bare)
    if not match:
        raise UnreadableAnswer(_NOT_MONEY if decimals else _NOT_WHOLE)
    whole = int(re.sub("[.,]", "", match["whole"]) or 0)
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
