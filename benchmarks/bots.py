"""How strong The Number's computer players are, at tables of four."""

import random
from collections.abc import Callable

from mathgames.games.the_number.bots import Sight

Chooser = Callable[[Sight, random.Random], str]


def _free(sight: Sight) -> str:
    return sight.rounds[-1].free(sight.seat)


def highest_three_times(sight: Sight, dice: random.Random) -> str:
    return _free(sight)[-1] * 3


def middle_three_times(sight: Sight, dice: random.Random) -> str:
    free = _free(sight)
    return free[len(free) // 2] * 3


def any_high_digit_three_times(sight: Sight, dice: random.Random) -> str:
    """One of the four highest free digits, by chance."""
    return dice.choice(_free(sight)[-4:]) * 3


def save_the_highest(sight: Sight, dice: random.Random) -> str:
    """Climb through the five highest digits, so that the highest is left for the doubled turn."""
    turns_left = 5 - len(sight.rounds[-1].turns)
    return _free(sight)[-turns_left:][0] * 3


def highest_then_lowest(sight: Sight, dice: random.Random) -> str:
    """Lead with the highest digit, and cross out the two lowest for their points."""
    free = _free(sight)
    return free[-1] + (free * 2)[:2]


# Habits that a child might settle into. They were fixed before any computer player was tuned.
HABITS: tuple[Chooser, ...] = (
    highest_three_times,
    middle_three_times,
    any_high_digit_three_times,
    save_the_highest,
    highest_then_lowest,
)
