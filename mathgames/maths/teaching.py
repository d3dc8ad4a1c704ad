"""What to show a pupil who is stuck or wrong: one step as a hint, or the whole way."""

from mathgames.maths.methods import say, way
from mathgames.maths.phrases import Amount, Phrase, gettext_noop
from mathgames.maths.questions import Kind, Question, solution
from mathgames.maths.ways import Groups, NumberLine, Way

__all__ = ["Way", "hint", "way"]

# For when the first step would be the last, or would happen to show the answer.
_PLAIN_HINTS = {
    Kind.PAY: gettext_noop("Pick something big that is not too much. What is left to pay?"),
    Kind.TOTAL: gettext_noop("Start with the biggest number, and count on."),
    Kind.CHANGE: gettext_noop("Count up from the smaller number to the bigger one."),
    Kind.SEVERAL: gettext_noop("Count in steps of the price, one step for each thing."),
    Kind.SHARE: gettext_noop("Use a times table. How much each would make the whole bill?"),
    Kind.ORDER: gettext_noop("Look at the hundreds first. If they match, look at the tens."),
    Kind.DOUBLE_AND_ADD: gettext_noop("To double a number, add it to itself."),
}


def hint(question: Question) -> Phrase:
    """The first step of the way, and never the answer."""
    step = _first_step(question)
    secrets = (question.price,) if question.kind == Kind.PAY else solution(question)
    if step is None or any(_number(value) in secrets for value in step.values.values()):
        return Phrase(_PLAIN_HINTS[question.kind])
    return step


def _first_step(question: Question) -> Phrase | None:
    match question.kind, way(question):
        case Kind.PAY, Way(answer=(first, _, *_)):
            text = gettext_noop("Start with %(note)s. What is left to pay?")
            return say(question, text, note=first)
        case Kind.TOTAL, Way(working=NumberLine(start, (first, _, *_))):
            text = gettext_noop("Start with %(start)s + %(jump)s = %(stop)s. What comes next?")
            return say(question, text, start=start, jump=first, stop=start + first)
        case Kind.CHANGE, Way(working=NumberLine(start, (first, _, *_))):
            text = (
                gettext_noop("Count up. %(start)s + %(jump)s = %(stop)s. How much more?")
                if first > 0
                else gettext_noop("Start with %(start)s − %(jump)s = %(stop)s. What comes next?")
            )
            return say(question, text, start=start, jump=abs(first), stop=start + first)
        case Kind.SEVERAL, Way(working=Groups((row, _))):
            text = gettext_noop("Start with %(count)s × %(each)s = %(total)s. What is left?")
            return say(question, text, count=row.count, each=row.each, total=row.total)
        case Kind.SHARE, Way(working=Groups((row, _))):
            text = gettext_noop("If each pays %(each)s, that is %(total)s. What is left to share?")
            return say(question, text, each=row.each, total=row.total)
        case Kind.DOUBLE_AND_ADD, _ if question.numbers[1]:
            text = gettext_noop("Double %(number)s is %(double)s. Now add on.")
            return say(question, text, number=question.numbers[0], double=2 * question.numbers[0])
        case Kind.DOUBLE_AND_ADD, Way(working=NumberLine(_, (tens, ones))) if tens != ones:
            text = gettext_noop("Double %(number)s is %(double)s. Now double the ones.")
            return say(question, text, number=tens // 2, double=tens)
    return None


def _number(value: int | str | Amount) -> int | str:
    return value.cents if isinstance(value, Amount) else value
