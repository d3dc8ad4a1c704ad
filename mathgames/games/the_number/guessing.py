"""Guess what another player will write, from what they have written so far."""

import random
from collections import Counter
from collections.abc import Callable, Iterator

from mathgames.games.the_number.rules import DIGITS, Round

# The ways to finish a number, given its first digit and the other free digits in rising order.
Ending = Callable[[str, str], str]


def _same(first: str, others: str) -> str:
    return first * 2


def _lowest(first: str, others: str) -> str:
    return others[0] * 2


def _two_lowest(first: str, others: str) -> str:
    return (others * 2)[:2]


def _highest(first: str, others: str) -> str:
    return first + others[-1]


# What is expected of a stranger, in the weight of turns watched. None is any ending at all.
_USUAL_ENDINGS: dict[Ending | None, float] = {
    _same: 0.7,
    _lowest: 0.3,
    _two_lowest: 0.3,
    _highest: 0.1,
    None: 0.6,
}
_USUAL_FIRST_DIGITS_WEIGHT = 3.0
_PULL_OF_HIGH_DIGITS = 1.3  # each digit is this much likelier to lead than the one below
_SAME_TURN_WEIGHT = 2.0  # players tend to repeat what they did at this point of the last round


def guess_numbers(
    free: str, watched: list[Round], seat: int, count: int, dice: random.Random
) -> list[str]:
    """Numbers that the seat might write, each about as often as it is likely."""
    pulls = [_PULL_OF_HIGH_DIGITS ** int(digit) for digit in free]
    firsts = [_USUAL_FIRST_DIGITS_WEIGHT * pull / sum(pulls) for pull in pulls]
    endings = Counter[Ending | None]()
    for turn, number, free_then in _written(watched, seat):
        from_top = min(len(free_then) - free_then.index(number[0]), len(free))
        firsts[-from_top] += _SAME_TURN_WEIGHT if turn == len(watched[-1].turns) else 1
        endings[_ending_of(number, free_then)] += 1
    weights = [usual + endings[ending] for ending, usual in _USUAL_ENDINGS.items()]
    return [
        _finish(first, ending, free, dice)
        for first, ending in zip(
            dice.choices(free, firsts, k=count),
            dice.choices(list(_USUAL_ENDINGS), weights, k=count),
            strict=True,
        )
    ]


def _written(rounds: list[Round], seat: int) -> Iterator[tuple[int, str, str]]:
    """Each turn in which the seat wrote, with its number and the digits that were free."""
    for round_ in rounds:
        free = DIGITS
        for turn in range(len(round_.turns)):
            if verdict := round_.verdict(turn, seat):
                yield turn, verdict.number, free
                if verdict.approved:
                    free = "".join(digit for digit in free if digit not in verdict.number)


def _ending_of(number: str, free: str) -> Ending | None:
    first = number[0]
    others = free.replace(first, "") or first
    fitting = (e for e in _USUAL_ENDINGS if e and set(first + e(first, others)) == set(number))
    return next(fitting, None)


def _finish(first: str, ending: Ending | None, free: str, dice: random.Random) -> str:
    if ending is None:
        return first + dice.choice(free) + dice.choice(free)
    return first + ending(first, free.replace(first, "") or first)
