"""How each number would fare over many imagined turns.

A set of imagined turns is an int with one bit for each, so that one `&` or `|` applies a rule
to them all. Calling `rules.judge` for every pair of number and turn would take too long.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from mathgames.games.the_number.rules import DIGITS


class Chances(NamedTuple):
    stands: float
    takes_bonus: float
    knocks_out: list[float]  # by rival: that theirs falls, and would otherwise have stood


class _Rival:
    def __init__(self, guesses: list[str]) -> None:
        self.writes: dict[str, int] = defaultdict(int)
        for turn, number in enumerate(guesses):
            self.writes[number] |= 1 << turn
        self.holds = dict.fromkeys(DIGITS, 0)
        for number, turns in self.writes.items():
            for digit in number:
                self.holds[digit] |= turns
        self.stands_higher = 0


def chances_of(numbers: Iterable[str], guesses: list[list[str]], count: int) -> dict[str, Chances]:
    """`guesses` has `count` numbers for each rival: one for each imagined turn."""
    rivals, mine = [_Rival(each) for each in guesses], set(numbers)
    rising = sorted(mine.union(*(rival.writes for rival in rivals)))

    stands_in, held_lower = {}, dict.fromkeys(DIGITS, 0)
    for number in rising:
        a, b, c = number[0], number[1], number[2]
        stands_in[number] = ~(held_lower[a] | held_lower[b] | held_lower[c]) & ((1 << count) - 1)
        for rival in rivals:
            if turns := rival.writes.get(number):
                for digit in number:
                    held_lower[digit] |= turns

    chances = {}
    for number in reversed(rising):
        if number in mine:
            chances[number] = _against(rivals, number, stands_in[number], count)
        for rival in rivals:
            if turns := rival.writes.get(number):
                rival.stands_higher |= turns & stands_in[number]
    return chances


def _against(rivals: list[_Rival], number: str, stands: int, count: int) -> Chances:
    highest, knocks_out = stands, []
    for rival in rivals:
        clash = rival.holds[number[0]] | rival.holds[number[1]] | rival.holds[number[2]]
        knocks_out.append((rival.stands_higher & clash).bit_count() / count)
        highest &= ~rival.stands_higher | clash
    return Chances(stands.bit_count() / count, highest.bit_count() / count, knocks_out)
