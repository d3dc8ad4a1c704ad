"""A good mental method for each kind of question, as data and in a few words."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from mathgames.maths import jumps
from mathgames.maths.phrases import Amount, Phrase, gettext_noop
from mathgames.maths.questions import Answer, Kind, Question
from mathgames.maths.wallets import ways_to_pay
from mathgames.maths.ways import Columns, Groups, NumberLine, Row, Way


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


def _pay(question: Question, picked: Answer) -> Way:
    payments = ways_to_pay(question.numbers, question.price)
    notes = min(payments, key=lambda notes: len(notes) - 2 * _in_common(notes, picked))
    if len(notes) == 1:
        words = [say(question, gettext_noop("Just pick %(note)s."), note=notes[0])]
    else:
        start = say(question, gettext_noop("Start big, with %(note)s."), note=notes[0])
        words = [start, _sum(question, notes)]
    return Way(notes, NumberLine(0, notes), tuple(words))


def _in_common(notes: Answer, picked: Answer) -> int:
    return (Counter(notes) & Counter(picked)).total()


def _total(question: Question) -> Way:
    if len(question.numbers) == 2:
        added, start = sorted(question.numbers)
        line = jumps.add_on(start, added, question.decimals)
        words = _adding_words(question, line)
    else:
        (start,), *rest = jumps.split_addends(question.numbers)
        line = NumberLine(start, tuple(chain(*rest)))
        words = [say(question, gettext_noop("Start with the biggest, %(start)s."), start=start)]
        words += [_splitting(question, parts) for parts in rest if len(parts) > 1]
    return Way(line.stops[-1:], line, (*words, _that_makes(question, line.stops[-1])))


def _adding_words(question: Question, line: NumberLine) -> list[Phrase]:
    start, added = line.start, sum(line.jumps)
    match line.jumps:
        case (_,):
            text = gettext_noop("Start at %(start)s and count on %(added)s.")
            return [say(question, text, start=start, added=added)]
        case (forward, back) if back < 0:
            near = gettext_noop("%(added)s is nearly %(round)s.")
            undo = gettext_noop("Add %(round)s, then go back %(back)s.")
            return [
                say(question, near, added=added, round=forward),
                say(question, undo, round=forward, back=-back),
            ]
        case (first, _) if added < 10:
            opening = say(question, gettext_noop("Make %(ten)s first."), ten=start + first)
        case _:
            opening = say(question, gettext_noop("Start at %(start)s."), start=start)
    return [opening, _splitting(question, line.jumps)]


def _change(question: Question) -> Way:
    given, price = question.numbers
    change = given - price
    if price < min(10, change):
        line = jumps.count_back(given, price)
        text = gettext_noop("Start at %(given)s and count back %(price)s.")
        end = [say(question, gettext_noop("That leaves %(change)s."), change=change)]
    else:
        line = jumps.count_up(price, given)
        text = gettext_noop("Count up from %(price)s to %(given)s.")
        end = [say(question, gettext_noop("The jump is %(change)s."), change=change)]
        if len(line.jumps) > 1:
            end = [Phrase(gettext_noop("Add up the jumps.")), _sum(question, line.jumps)]
    return Way((change,), line, (say(question, text, given=given, price=price), *end))


def _several(question: Question) -> Way:
    count, price = question.numbers
    total = count * price
    large, small = _split(price)
    if price > 12 and small:
        rows = [Row(count, large), Row(count, small)]
        method = _splitting(question, (large, small))
    elif count > 2 and count not in (5, 10):
        known = max(easy for easy in (2, 5, 10) if easy < count)
        rows = [Row(known, price), Row(count - known, price)]
        text = gettext_noop("Work out %(known)s of them, then %(more)s more.")
        method = Phrase(text, {"known": known, "more": count - known})
    else:
        rows = [Row(count, price)]
        method = say(question, gettext_noop("Count in steps of %(price)s."), price=price)
    totals = [row.total for row in rows]
    end = _sum(question, totals) if len(rows) > 1 else _that_makes(question, total)
    return Way((total,), Groups(tuple(rows)), (method, end))


def _share(question: Question) -> Way:
    bill, people = question.numbers
    each = bill // people
    first, second = (5, each - 5) if 5 < each < 10 else _split(each)
    end = say(question, gettext_noop("Each pays %(each)s."), each=each)
    if not second:
        text = gettext_noop("Think of times: %(count)s × %(each)s = %(bill)s.")
        method = say(question, text, count=people, each=each, bill=bill)
        return Way((each,), Groups((Row(people, each),)), (method, end))
    text = gettext_noop("Share %(most)s first, then the other %(rest)s.")
    method = say(question, text, most=people * first, rest=people * second)
    text = gettext_noop("Each pays %(first)s + %(second)s = %(each)s.")
    end = say(question, text, first=first, second=second, each=each)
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
    tens, ones = _split(number)
    if number > 12 and ones:
        doubling = (2 * tens, 2 * ones)
        text = gettext_noop("Double %(number)s is %(double)s.")
        words = [say(question, text, number=part, double=2 * part) for part in (tens, ones)]
    else:
        doubling = (number, number)
        text = gettext_noop("Double %(number)s is %(number)s + %(number)s.")
        words = [say(question, text, number=number)]
    onward = jumps.add_on(double, added, question.decimals).jumps if added else ()
    if added:
        words.append(say(question, gettext_noop("Then add %(added)s."), added=added))
    words.append(_that_makes(question, double + added))
    return Way((double + added,), NumberLine(0, (*doubling, *onward)), tuple(words))


def _that_makes(question: Question, total: int) -> Phrase:
    return say(question, gettext_noop("That makes %(total)s."), total=total)


def _splitting(question: Question, parts: Sequence[int]) -> Phrase:
    text = {
        2: gettext_noop("%(whole)s is %(a)s + %(b)s."),
        3: gettext_noop("%(whole)s is %(a)s + %(b)s + %(c)s."),
        4: gettext_noop("%(whole)s is %(a)s + %(b)s + %(c)s + %(d)s."),
    }[len(parts)]
    return say(question, text, whole=sum(parts), **dict(zip("abcd", parts, strict=False)))


def _sum(question: Question, parts: Sequence[int]) -> Phrase:
    """Signs alone, which need no translation."""
    gaps = {f"part{index}": part for index, part in enumerate(parts)}
    text = " + ".join(f"%({gap})s" for gap in gaps) + " = %(total)s."
    return say(question, text, total=sum(parts), **gaps)


def say(question: Question, text: str, **amounts: int) -> Phrase:
    """A phrase whose values are money if the question's are. A `count` is never money."""
    return Phrase(
        text,
        {
            name: Amount(value) if question.decimals and name != "count" else value
            for name, value in amounts.items()
        },
    )
