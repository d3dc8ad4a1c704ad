"""What to show a pupil who is stuck or wrong: one step as a hint, or the whole way."""

from collections import Counter

from mathgames.maths import jumps
from mathgames.maths.phrases import Amount, Phrase, gettext_noop
from mathgames.maths.questions import Answer, Kind, Question, solution
from mathgames.maths.wallets import ways_to_pay
from mathgames.maths.ways import Columns, Groups, NumberLine, Row, Way

# For when the first step would be the last, or would happen to show the answer.
_PLAIN_HINTS = {
    Kind.PAY: gettext_noop("Start with a big note that is not too much. What is left to pay?"),
    Kind.TOTAL: gettext_noop("Start with the biggest number, and count on."),
    Kind.CHANGE: gettext_noop("Count up from the smaller number to the bigger one."),
    Kind.SEVERAL: gettext_noop("Count in steps of the price, one step for each thing."),
    Kind.SHARE: gettext_noop("Use a times table. How much each would make the whole bill?"),
    Kind.ORDER: gettext_noop("Look at the hundreds first. If they match, look at the tens."),
    Kind.DOUBLE_AND_ADD: gettext_noop("To double a number, add it to itself."),
}


def way(question: Question, answer: Answer = ()) -> Way:
    """A good mental method. Of several ways to pay, it takes the nearest to the pupil's own."""
    match question.kind:
        case Kind.PAY:
            return _pay(question, answer)
        case Kind.TOTAL:
            return _total(question)
        case Kind.CHANGE:
            return _change(question)
        case Kind.SEVERAL:
            return _several(question)
        case Kind.SHARE:
            return _share(question)
        case Kind.ORDER:
            return _order(question)
        case Kind.DOUBLE_AND_ADD:
            return _double_and_add(question)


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
            return _say(question, text, note=first)
        case Kind.TOTAL, Way(working=NumberLine(start, (first, _, *_))):
            text = gettext_noop("Start with %(start)s + %(jump)s = %(stop)s. What comes next?")
            return _say(question, text, start=start, jump=first, stop=start + first)
        case Kind.CHANGE, Way(working=NumberLine(start, (first, _, *_))):
            text = (
                gettext_noop("Count up. %(start)s + %(jump)s = %(stop)s. How much more?")
                if first > 0
                else gettext_noop("Start with %(start)s − %(jump)s = %(stop)s. What comes next?")
            )
            return _say(question, text, start=start, jump=abs(first), stop=start + first)
        case Kind.SEVERAL, Way(working=Groups((row, _))):
            text = gettext_noop("Start with %(count)s × %(each)s = %(total)s. What is left?")
            return _say(question, text, count=row.count, each=row.each, total=row.total)
        case Kind.SHARE, Way(working=Groups((row, _))):
            text = gettext_noop("If each pays %(each)s, that is %(total)s. What is left to share?")
            return _say(question, text, each=row.each, total=row.total)
        case Kind.DOUBLE_AND_ADD, _ if question.numbers[1]:
            text = gettext_noop("Double %(number)s is %(double)s. Now add on.")
            return _say(question, text, number=question.numbers[0], double=2 * question.numbers[0])
    return None


def _pay(question: Question, picked: Answer) -> Way:
    payments = ways_to_pay(question.numbers, question.price)
    notes = min(payments, key=lambda notes: len(notes) - 2 * _in_common(notes, picked))
    if len(notes) == 1:
        text = gettext_noop("One note is just right: %(first)s.")
    else:
        text = gettext_noop(
            "Start with a big note, %(first)s. Add notes until you reach %(price)s."
        )
    words = [_say(question, text, first=notes[0], price=question.price)]
    if picked and sum(picked) != question.price:
        words.insert(0, _say(question, gettext_noop("You paid %(paid)s."), paid=sum(picked)))
    return Way(notes, NumberLine(0, notes), tuple(words))


def _in_common(notes: Answer, picked: Answer) -> int:
    return (Counter(notes) & Counter(picked)).total()


def _total(question: Question) -> Way:
    line = jumps.add_up(question.numbers, question.decimals)
    added, total = sum(line.jumps), line.stops[-1]
    if len(question.numbers) > 2:
        text = gettext_noop("Start with the biggest, %(start)s. Add the rest a bit at a time.")
        method = _say(question, text, start=line.start)
    else:
        method = _adding_words(question, line, added)
    return Way(
        (total,), line, (method, _say(question, gettext_noop("That makes %(total)s."), total=total))
    )


def _adding_words(question: Question, line: NumberLine, added: int) -> Phrase:
    """How `added` goes on to the start of the line."""
    start, stops = line.start, line.stops
    match line.jumps:
        case (forward, back) if back < 0:
            text = gettext_noop(
                "%(added)s is nearly %(round)s. Add %(round)s, then go back %(back)s."
            )
            return _say(question, text, added=added, round=forward, back=-back)
        case (first, second) if added < 10:
            text = gettext_noop("Add %(first)s to reach %(ten)s. Then add the other %(second)s.")
            return _say(question, text, first=first, ten=stops[1], second=second)
        case (_, _, *_):
            text = gettext_noop("Start at %(start)s. Add %(added)s in easy jumps.")
        case _:
            text = gettext_noop("Start at %(start)s and count on %(added)s.")
    return _say(question, text, start=start, added=added)


def _change(question: Question) -> Way:
    given, price = question.numbers
    change = given - price
    if price < 10 and price < change:
        line = jumps.count_back(given, price)
        method = gettext_noop("Start at %(given)s and count back %(price)s.")
        end = gettext_noop("That leaves %(change)s.")
    else:
        line = jumps.count_up(price, given)
        method = gettext_noop("Count up from %(price)s to %(given)s.")
        end = (
            gettext_noop("Together, the jumps make %(change)s.")
            if len(line.jumps) > 1
            else gettext_noop("The jump is %(change)s.")
        )
    words = (_say(question, method, given=given, price=price), _say(question, end, change=change))
    return Way((change,), line, words)


def _several(question: Question) -> Way:
    count, price = question.numbers
    total = count * price
    large, small = _split(price)
    if price > 12 and small:
        rows = [Row(count, large), Row(count, small)]
        text = gettext_noop("Split %(price)s into %(large)s and %(small)s.")
        method = _say(question, text, price=price, large=large, small=small)
    elif count > 2 and count not in (5, 10):
        known = max(easy for easy in (2, 5, 10) if easy < count)
        rows = [Row(known, price), Row(count - known, price)]
        text = gettext_noop("Work out %(known)s of them, then %(more)s more.")
        method = Phrase(text, {"known": known, "more": count - known})
    else:
        rows = [Row(count, price)]
        method = _say(question, gettext_noop("Count in steps of %(price)s."), price=price)
    if len(rows) == 1:
        end = _say(question, gettext_noop("That makes %(total)s."), total=total)
    else:
        text = gettext_noop("%(first)s + %(second)s = %(total)s.")
        end = _say(question, text, first=rows[0].total, second=rows[1].total, total=total)
    return Way((total,), Groups(tuple(rows)), (method, end))


def _share(question: Question) -> Way:
    bill, people = question.numbers
    each = bill // people
    first, second = (5, each - 5) if 5 < each < 10 else _split(each)
    end = _say(question, gettext_noop("Each pays %(each)s."), each=each)
    if not second:
        text = gettext_noop("Think of times: %(count)s × %(each)s = %(bill)s.")
        method = _say(question, text, count=people, each=each, bill=bill)
        return Way((each,), Groups((Row(people, each),)), (method, end))
    text = gettext_noop("Share %(most)s first, then the other %(rest)s.")
    method = _say(question, text, most=people * first, rest=people * second)
    text = gettext_noop("Each pays %(first)s + %(second)s = %(each)s.")
    end = _say(question, text, first=first, second=second, each=each)
    return Way((each,), Groups((Row(people, first), Row(people, second))), (method, end))


def _split(number: int) -> tuple[int, int]:
    """Its whole hundreds or tens, and the rest."""
    rest = number % (100 if number >= 100 else 10) if number >= 10 else 0
    return number - rest, rest


def _order(question: Question) -> Way:
    numbers = tuple(sorted(question.numbers, reverse=True))
    deciders = tuple(_deciding_place(number, numbers) for number in numbers)
    text = {
        100: gettext_noop("Look at the hundreds. The most hundreds comes first."),
        10: gettext_noop("Look at the hundreds first. If they match, look at the tens."),
        1: gettext_noop("Look at the hundreds first, then the tens, then the ones."),
    }[min(deciders)]
    return Way(numbers, Columns(numbers, deciders), (Phrase(text),))


def _deciding_place(number: int, numbers: Answer) -> int:
    for place in (100, 10):
        if sum(other // place == number // place for other in numbers) == 1:
            return place
    return 1


def _double_and_add(question: Question) -> Way:
    number, added = question.numbers
    double = 2 * number
    text = gettext_noop("Double %(number)s is %(number)s + %(number)s = %(double)s.")
    words = [_say(question, text, number=number, double=double)]
    onward = jumps.add_on(double, added, question.decimals).jumps if added else ()
    if added:
        text = gettext_noop("Add %(added)s to make %(total)s.")
        words.append(_say(question, text, added=added, total=double + added))
    return Way((double + added,), NumberLine(0, (number, number, *onward)), tuple(words))


def _say(question: Question, text: str, count: int | None = None, **amounts: int) -> Phrase:
    """A phrase whose values are money if the question's are. A count is never money."""
    values: dict[str, int | str | Amount] = {
        name: Amount(value) if question.decimals else value for name, value in amounts.items()
    }
    return Phrase(text, values if count is None else {**values, "count": count})


def _number(value: int | str | Amount) -> int | str:
    return value.cents if isinstance(value, Amount) else value
