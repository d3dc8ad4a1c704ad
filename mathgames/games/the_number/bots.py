"""Computer players for The Number."""

import math
import random
from functools import cache
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from mathgames.games.contract import Strength
from mathgames.games.the_number import rules
from mathgames.games.the_number.chances import Chances, chances_of
from mathgames.games.the_number.guessing import guess_numbers
from mathgames.games.the_number.rules import Round


class Sight(Struct, frozen=True):
    """What any player at the table can see: the turns that have been revealed."""

    seat: int
    players: int
    rounds: list[Round]  # the last one is being played


class _Mind(NamedTuple):
    imagined_turns: int
    watches: bool  # learns the others' habits
    thrift: float  # how much it cares to keep high digits for later turns
    spite: float  # what a point taken from one rival is worth, in its own points
    whim: float  # in points: a number this much worse is picked 1/e times as often


_MINDS = {
    Strength.MIDDLE: _Mind(imagined_turns=12, watches=False, thrift=0, spite=0, whim=1.0),
    Strength.BEST: _Mind(imagined_turns=200, watches=True, thrift=0.4, spite=0.15, whim=0.2),
}


def choose_number(sight: Sight, strength: Strength, dice: random.Random) -> str:
    """A number from the seat's free digits, of which there is at least one."""
    free = sight.rounds[-1].free(sight.seat)
    if strength == Strength.EASY:
        # A beginner likes a big first digit, and gives the others no thought.
        return max(dice.choices(free, k=2)) + "".join(dice.choices(free, k=2))
    mind = _MINDS[strength]
    worths = _worths(sight, mind, dice)
    most = max(worths.values())
    weights = [math.exp((worth - most) / mind.whim) for worth in worths.values()]
    return dice.choices(list(worths), weights)[0]


def _worths(sight: Sight, mind: _Mind, dice: random.Random) -> dict[str, float]:
    """What each sensible number is likely to gain, in points."""
    round_, count = sight.rounds[-1], mind.imagined_turns
    free, turn = round_.free(sight.seat), len(round_.turns)
    watched = sight.rounds if mind.watches else []
    guesses = [
        guess_numbers(theirs, watched, seat, count, dice)
        for seat in range(sight.players)
        if seat != sight.seat and (theirs := round_.free(seat))
    ]
    return {
        number: _worth(number, chances, free, turn, mind)
        for number, chances in chances_of(_sensible_numbers(free), guesses, count).items()
    }


def _worth(number: str, chances: Chances, free: str, turn: int, mind: _Mind) -> float:
    first, bonus, times = int(number[0]), rules.BONUSES[turn], rules.times(turn)
    left = free.replace(number[0], "").replace(number[1], "").replace(number[2], "")
    lost_later = mind.thrift * (_promise(free, turn) - _promise(left, turn))
    gain = first * times + len(free) - len(left) - lost_later
    # A number that this one knocks out starts with a digit between its own and 9.
    victim_points = times * (first + 9) / 2 + bonus / 2
    harm = sum(chances.knocks_out) * victim_points + chances.takes_bonus * bonus
    return chances.stands * gain + chances.takes_bonus * bonus + mind.spite * harm


@cache
def _promise(free: str, turn: int) -> float:
    """What these digits could score after this turn, with the highest doubled in the last."""
    later = range(rules.TURNS - 1, turn, -1)
    return sum(
        int(digit) * rules.times(each) + rules.BONUSES[each] / 2 + 1
        for each, digit in zip(later, reversed(free), strict=False)
    )


@cache
def _sensible_numbers(free: str) -> tuple[str, ...]:
    """For a first digit and a set of digits, the lowest arrangement is the safest.

    Three different digits are tried only with the lowest few and the highest as the other two.
    """
    spare = sorted(set(free[:3] + free[-1]))
    numbers = set()
    for first in free:
        numbers |= {min(first + d + d, first + first + d) for d in free}
        numbers |= {first + a + b for a, b in combinations(spare, 2) if first not in (a, b)}
    return tuple(sorted(numbers))
