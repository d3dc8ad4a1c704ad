"""Write and score records of The Number. docs/the-number.md gives the format."""

from typing import Any

from msgspec import Struct

from mathgames.games.contract import Result
from mathgames.games.errors import BadRecord
from mathgames.games.records import read_as, rules_apply
from mathgames.games.the_number import rules
from mathgames.games.the_number.rules import Round

KEY = "the-number"


class _Record(Struct):
    players: int
    rounds: list[Any]
    length: int = rules.ROUNDS


def replay(data: dict[str, Any]) -> Result:
    record = read_as(_Record, data)
    if record.players not in rules.PLAYERS:
        raise BadRecord("The Number is for 3 to 5 players.")
    if not 1 <= record.length <= rules.ROUNDS:
        raise BadRecord(f"A game's length is 1 or {rules.ROUNDS} rounds.")
    if len(record.rounds) > record.length:
        raise BadRecord(f"Round {record.length + 1}: The game ends after round {record.length}.")
    rounds = [_play(each, record.players, f"Round {n}") for n, each in enumerate(record.rounds, 1)]
    return Result.of(rules.totals(rounds, record.players))


def _play(data: Any, players: int, where: str) -> Round:
    turns = read_as(list[list[Any]], data, where)
    if len(turns) != rules.TURNS:
        raise BadRecord(f"{where}: A round has five turns, not {len(turns)}.")
    round_ = Round()
    for turn, numbers in enumerate(turns, 1):
        if len(numbers) != players:
            raise BadRecord(f"{where}, turn {turn}: A turn has a number or null for each seat.")
        for seat, number in enumerate(numbers):
            if number is not None:
                _check(number, round_.free(seat), f"{where}, turn {turn}, seat {seat}")
        round_.play(numbers)
    return round_


def _check(number: object, free: str, where: str) -> None:
    if not isinstance(number, str):
        raise BadRecord(f'{where}: A number is three digits in quotes, such as "007".')
    with rules_apply(where):
        rules.check_number(number, free)


def write(rounds: list[Round], players: int, length: int) -> dict[str, Any]:
    record: dict[str, Any] = {"game": KEY, "players": players}
    if length != rules.ROUNDS:
        record["length"] = length
    by_seat = [[{v.seat: v.number for v in turn} for turn in each.turns] for each in rounds]
    return record | {
        "rounds": [[[turn.get(s) for s in range(players)] for turn in each] for each in by_seat]
    }
