"""How hard a question is, from its make-up alone.

Each feature that makes mental arithmetic slower and less sure adds some *effort*: the size of
the numbers, each column to work, each carry, each digit to keep in mind. One unit of effort is
about one level. The weights are a judgement, which `benchmarks/difficulty.py` tests on real data.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from mathgames.maths.levels import difficulty_of

_PER_DOUBLING = 0.25  # of the largest number met
_PER_COLUMN = 0.35
_PER_COUNT = 0.07  # for each step of counting on within a column
_PER_CARRY = 0.7
_PER_BORROW = 0.8
_PER_DIGIT_HELD = 0.3
_PER_RANGE_LEFT = 0.22  # sums within 10 are known by heart, and those within 20 nearly so
_DECIMAL_POINT = 1.0
_PER_NOTE_TO_FIND = 0.2
_PER_NEAR_MISS = 0.1
_LARGEST_FIRST_FAILS = 0.4
_SHARING = 0.5
_LONG_WORK = 5.0  # effort beyond this counts for less and less

# Tables with a rule or a chant come first, and the sevens and eights last.
_TABLE_EFFORT = (0.0, 0.0, 0.4, 1.0, 1.2, 0.6, 1.6, 1.9, 1.9, 1.6, 0.2, 1.0, 2.1)


def of_total(numbers: Sequence[int], decimals: bool = False) -> float:
    return _scaled(_adding(numbers), decimals)


def of_payment(
    wallet: Sequence[int], notes: Sequence[int], near_misses: int, decimals: bool = False
) -> float:
    """Adding `notes` up, and before that finding them among the others."""
    search = _PER_NOTE_TO_FIND * (len(notes) - 1) + _PER_NEAR_MISS * min(near_misses, 4)
    if not _largest_first_pays(wallet, sum(notes)):
        search += _LARGEST_FIRST_FAILS
    return _scaled(_adding(notes) + search, decimals)


def of_change(given: int, price: int, decimals: bool = False) -> float:
    # Taking away is worked as the sum that leads back up, where each carry is a borrow.
    # How much is taken away matters more than what it is taken from.
    size = 0.6 * _size(given) + _size(price)
    effort = size + _step(price, abs(given - price), _PER_BORROW) + _held(given, price)
    return _scaled(effort, decimals)


def of_several(count: int, price: int, decimals: bool = False) -> float:
    return _scaled(_multiplying(count, price), decimals)


def of_share(bill: int, people: int, decimals: bool = False) -> float:
    return _scaled(_multiplying(people, bill // people) + _SHARING, decimals)


def of_double_and_add(doubled: int, added: int) -> float:
    # Doubles are known by heart long before other sums of their size.
    effort = _size(2 * doubled + added) + 0.6 * _step(doubled, doubled) + _held(doubled, added)
    if added:
        effort += _PER_COLUMN + _step(2 * doubled, added)
    return _scaled(effort)


def of_order(numbers: Sequence[int]) -> float:
    effort = 0.5 * len(numbers) - 0.4
    ranked = [f"{number:03}" for number in sorted(numbers)]
    for lower, higher in pairwise(ranked):
        effort += 0.45 * (lower[0] == higher[0]) + 0.3 * (lower[:2] == higher[:2])
        effort += 0.3 * (sorted(lower) == sorted(higher))
    return _scaled(effort)


def carries(a: int, b: int) -> int:
    return sum(carried for _, _, carried in _columns(a, b))


def _scaled(effort: float, decimals: bool = False) -> float:
    effort += _DECIMAL_POINT * decimals
    if effort > _LONG_WORK:
        # Whoever can do three steps in their head is not far from doing four.
        effort = _LONG_WORK + 3.5 * math.log1p((effort - _LONG_WORK) / 3.5)
    return round(difficulty_of(effort), 2)


def _adding(numbers: Sequence[int]) -> float:
    largest_first = sorted(numbers, reverse=True)
    steps = zip(accumulate(largest_first), largest_first[1:], strict=False)
    total = sum(numbers)
    size = _size(total) + _PER_RANGE_LEFT * ((total > 10) + (total > 20))
    return size + _held(*numbers) + sum(_step(a, b) for a, b in steps)


def _multiplying(a: int, b: int) -> float:
    small, large = sorted((a, b))
    if large < len(_TABLE_EFFORT):
        facts = _TABLE_EFFORT[small] + _TABLE_EFFORT[large]
        return 0.6 + _size(a * b) + facts * (0.3 if small < 2 or 10 in (a, b) else 0.85)
    # Beyond the tables, each digit is multiplied by itself, and the parts are added.
    digits = [(int(digit), 10**place) for place, digit in enumerate(reversed(str(large)))]
    table = _TABLE_EFFORT[min(small, len(_TABLE_EFFORT) - 1)]
    facts = sum(0.6 * (table + _TABLE_EFFORT[digit]) for digit, _ in digits if digit)
    return 0.6 + facts + _adding([small * digit * place for digit, place in digits if digit])


def _step(a: int, b: int, per_carry: float = _PER_CARRY) -> float:
    effort = 0.0
    for x, y, carried in _columns(a, b):
        if x and y:
            effort += _PER_COLUMN + _PER_COUNT * min(x, y)
        if carried:
            # Pairs that make exactly ten are learnt by heart.
            effort += per_carry / 2 if x + y == 10 else per_carry
    return effort


def _columns(a: int, b: int) -> Iterator[tuple[int, int, bool]]:
    """Each column's two digits, ones first, and whether it carries."""
    carried = False
    while a or b:
        (a, x), (b, y) = divmod(a, 10), divmod(b, 10)
        carried = x + y + carried >= 10
        yield x, y, carried


def _size(number: int) -> float:
    return _PER_DOUBLING * math.log2(max(number, 1))


def _held(*numbers: int) -> float:
    digits = sum(len(str(number).replace("0", "")) for number in numbers)
    return _PER_DIGIT_HELD * max(digits - 2, 0)


def _largest_first_pays(wallet: Sequence[int], price: int) -> bool:
    for note in sorted(wallet, reverse=True):
        if note <= price:
            price -= note
    return price == 0
