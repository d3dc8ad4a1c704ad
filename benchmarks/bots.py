"""How strong The Number's computer players are, at tables of four."""

import argparse
import json
import random
import time
from collections.abc import Callable

from mathgames.games.contract import Result, Strength
from mathgames.games.the_number import rules
from mathgames.games.the_number.bots import Sight, choose_number

SEATS = 4
GAMES = 1000
SEED = 2  # the computer players were tuned on seed 1 only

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


def at_random(sight: Sight, dice: random.Random) -> str:
    return "".join(dice.choices(_free(sight), k=3))


def computer(strength: Strength) -> Chooser:
    return lambda sight, dice: choose_number(sight, strength, dice)


def play(choosers: list[Chooser], dice: random.Random) -> Result:
    players, rounds = len(choosers), []
    for _ in range(rules.ROUNDS):
        rounds.append(round_ := rules.Round())
        while not round_.is_over:
            round_.play(
                [
                    choose(Sight(seat, players, rounds), dice) if round_.free(seat) else None
                    for seat, choose in enumerate(choosers)
                ]
            )
    return Result.of(rules.totals(rounds, players))


def share_won(one: Chooser, others: Chooser, games: int, seed: int) -> float:
    """One against three, in each seat in turn. A win shared by k counts 1/k."""
    won = 0.0
    for game in range(games):
        seat = game % SEATS
        choosers = [one if each == seat else others for each in range(SEATS)]
        winners = play(choosers, random.Random(f"{seed}-{game}")).winners
        won += (seat in winners) / len(winners)
    return won / games


def choice_milliseconds(games: int, seed: int) -> list[float]:
    """The processor time of each choice at the largest table of best players, sorted."""
    times = []

    def timed(sight: Sight, dice: random.Random) -> str:
        started = time.process_time()
        number = choose_number(sight, Strength.BEST, dice)
        times.append(1000 * (time.process_time() - started))
        return number

    for game in range(games):
        play([timed] * rules.PLAYERS[-1], random.Random(f"{seed}-{game}"))
    return sorted(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="for each pairing")
    parser.add_argument("--seed", type=int, default=SEED)
    arguments = parser.parse_args()

    def report(name: str, one: Chooser, others: Chooser) -> float:
        share = round(share_won(one, others, arguments.games, arguments.seed), 3)
        print(f"{name:<44}{share:6.1%}", flush=True)
        return share

    easy, middle, best = (computer(strength) for strength in Strength)
    print(f"Share of {arguments.games} games won by one player against three; an even share is 25%")
    figures = {
        "easy_vs_random": report("easy against random", easy, at_random),
        "middle_vs_easy": report("middle against easy", middle, easy),
        "best_vs_random": report("best against random", best, at_random),
        "best_vs_middle": report("best against middle", best, middle),
        "simple_vs_best": max(report(f"{h.__name__} against best", h, best) for h in HABITS),
    }
    times = choice_milliseconds(20, arguments.seed)
    figures["median_choice_ms"] = round(times[len(times) // 2], 2)
    figures["slowest_choice_ms"] = round(times[-1], 2)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
