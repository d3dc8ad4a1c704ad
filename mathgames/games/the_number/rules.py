"""The rules of The Number, in the order of a turn."""

from collections.abc import Sequence

from msgspec import Struct

from mathgames.games.errors import IllegalMove, MalformedMove
from mathgames.maths.phrases import gettext_noop

PLAYERS = range(3, 6)
ROUNDS = 2
BONUSES = (2, 3, 4, 6, 8)
TURNS = len(BONUSES)
DIGITS = "0123456789"


def check_number(number: str, free: str) -> None:
    if not free:
        raise IllegalMove(gettext_noop("A player with no free digit writes nothing."))
    if len(number) != 3 or any(digit not in DIGITS for digit in number):
        raise MalformedMove(gettext_noop("A number has three digits, from 000 to 999."))
    for digit in number:
        if digit not in free:
            raise IllegalMove(
                gettext_noop("The digit %(digit)s is crossed out. Use only free digits."),
                digit=digit,
            )


def times(turn: int) -> int:
    """How often the first digit counts in a turn (counted from 0)."""
    return 2 if turn == TURNS - 1 else 1


class Verdict(Struct, frozen=True):
    """How one number fared in one turn."""

    seat: int
    number: str
    shared: str  # its digits that are in a lower number
    times: int  # 2 in the last turn, or else 1
    bonus: int

    @property
    def approved(self) -> bool:
        return not self.shared

    @property
    def first_digit(self) -> int:
        return int(self.number[0])

    @property
    def points(self) -> int:
        return self.first_digit * self.times + self.bonus if self.approved else 0


def judge(numbers: Sequence[str | None], turn: int) -> list[Verdict]:
    """The verdicts of a turn (counted from 0), highest number first."""
    written = {seat: number for seat, number in enumerate(numbers) if number is not None}
    shared = {}
    for seat, number in written.items():
        lower_digits = "".join(other for other in written.values() if other < number)
        shared[seat] = "".join(d for d in dict.fromkeys(number) if d in lower_digits)
    highest = max((number for seat, number in written.items() if not shared[seat]), default=None)
    return [
        Verdict(
            seat,
            number,
            shared[seat],
            times=times(turn),
            bonus=BONUSES[turn] if number == highest else 0,
        )
        for seat, number in sorted(written.items(), key=lambda item: item[1], reverse=True)
    ]


class Round(Struct):
    turns: list[list[Verdict]] = []

    def play(self, numbers: Sequence[str | None]) -> None:
        """Play a turn. None stands for a player who wrote nothing."""
        for seat, number in enumerate(numbers):
            if number is not None:
                check_number(number, self.free(seat))
        self.turns.append(judge(numbers, len(self.turns)))

    def verdict(self, turn: int, seat: int) -> Verdict | None:
        return next((each for each in self.turns[turn] if each.seat == seat), None)

    def crossed_out(self, seat: int) -> str:
        used = [v.number for turn in self.turns for v in turn if v.seat == seat and v.approved]
        return "".join(sorted(set("".join(used))))

    def free(self, seat: int) -> str:
        crossed_out = self.crossed_out(seat)
        return "".join(digit for digit in DIGITS if digit not in crossed_out)

    def points(self, seat: int) -> list[int]:
        """A player's points in each turn so far."""
        return [sum(v.points for v in turn if v.seat == seat) for turn in self.turns]

    @property
    def is_over(self) -> bool:
        return len(self.turns) == TURNS

    def total(self, seat: int) -> int:
        return sum(self.points(seat)) + (len(self.crossed_out(seat)) if self.is_over else 0)


def totals(rounds: Sequence[Round], players: int) -> list[int]:
    return [sum(round_.total(seat) for round_ in rounds) for seat in range(players)]
