"""Computer players for The Number."""

import random

from msgspec import Struct

from mathgames.games.contract import Strength
from mathgames.games.the_number.rules import Round


class Sight(Struct, frozen=True):
    """What any player at the table can see: the turns that have been revealed."""

    seat: int
    players: int
    rounds: list[Round]  # the last one is being played


def choose_number(sight: Sight, strength: Strength, dice: random.Random) -> str:
    """A number from the seat's free digits, of which there is at least one."""
    return "".join(dice.choices(sight.rounds[-1].free(sight.seat), k=3))
