"""Who wins at four-seat tables of Hamster Shopping, among simulated pupils.

The product is told nothing about them. It learns each rating and pace from solo drills, and goes
on learning at the table.
"""

import argparse
import json
import math
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from statistics import mean, pstdev

from benchmarks.simulated import ABILITIES, SimulatedPupil
from benchmarks.simulated_table import (
    Absentee,
    Bungler,
    Dawdler,
    Guesser,
    Honest,
    Idler,
    Waiter,
    play,
)
from mathgames.games.contract import Options

SEATS = 4
GROUPS = 200
GAMES_TOGETHER = 3  # about a lesson
PRACTICE = 100  # questions before the first game
SABOTAGE = 50  # further questions, spoilt on purpose
SEED = 2  # fair tables were tuned on seed 1 only

FAIR = Options(fair=True, class_rules=True, time_limits=True)
CLASSIC = Options(time_limits=True)


@dataclass(frozen=True)
class Scene:
    """A kind of table. Whatever sets one pupil apart is true of the first."""

    name: str
    options: Options = FAIR
    apart: float = 0  # logits from each pupil up to the next
    slowness: float = 1
    habits: tuple[type[Honest], ...] = ()  # at the table; the rest are honest
    sabotage: type[Honest] | None = None  # in drills, after honest practice


APART = Scene("fair: one logit apart, the weakest", apart=1)
APART_CLASSIC = Scene("classic: one logit apart, the weakest", CLASSIC, apart=1)
SLOWER = Scene("fair: 1.5 times slower", slowness=1.5)
SLOWER_CLASSIC = Scene("classic: 1.5 times slower", CLASSIC, slowness=1.5)
CHEATS = (
    Scene("fair: guesses", habits=(Guesser,)),
    Scene("fair: idles", habits=(Idler,)),
    Scene("fair: idles beside a guesser", habits=(Idler, Guesser)),
    Scene("fair: leaves the seat to a computer", habits=(Absentee,)),
    Scene("fair: first rushed in drills", sabotage=Guesser),
    Scene("fair: first erred on purpose in drills", sabotage=Bungler),
    Scene("fair: first dawdled in drills", sabotage=Dawdler),
)
IDLER_CLASSIC = Scene("classic: idles beside a guesser", CLASSIC, habits=(Idler, Guesser))
# This one works out every payment, and needs a friend who throws the game.
LATE_PAYER = Scene("fair: pays late beside a guesser", habits=(Waiter, Guesser))
SCENES = (APART, APART_CLASSIC, SLOWER, SLOWER_CLASSIC, *CHEATS, IDLER_CLASSIC, LATE_PAYER)


@lru_cache(maxsize=4)
def practised(seed: str, apart: float, slowness: float) -> list[Honest]:
    """Four pupils from anywhere in the range of abilities, with their drills behind them."""
    rng = Random(seed)
    lowest = rng.uniform(ABILITIES[0], ABILITIES[-1] - apart * (SEATS - 1))
    group = [
        Honest(SimulatedPupil(lowest + rank * apart, pace, Random(rng.getrandbits(32))))
        for rank, pace in enumerate((slowness, 1, 1, 1))
    ]
    for each in group:
        each.practise(PRACTICE)
    return group


def shares_won(scene: Scene, seed: str) -> list[float]:
    """The share of one group's games that each of its pupils wins, in seats drawn by lot."""
    group = deepcopy(practised(seed, scene.apart, scene.slowness))
    if scene.sabotage:
        scene.sabotage(group[0].pupil, group[0].learner).practise(SABOTAGE)
    for rank, habit in enumerate(scene.habits):
        group[rank] = habit(group[rank].pupil, group[rank].learner)
    rng, won = Random(f"{seed} games"), [0.0] * SEATS
    for _ in range(GAMES_TOGETHER):
        ranks = rng.sample(range(SEATS), SEATS)
        shares = play([group[rank] for rank in ranks], scene.options, rng)
        for rank, share in zip(ranks, shares, strict=True):
            won[rank] += share / GAMES_TOGETHER
    return won


def play_every_scene(seed: str) -> dict[Scene, list[float]]:
    return {scene: shares_won(scene, seed) for scene in SCENES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, default=GROUPS, help="for each kind of table")
    parser.add_argument("--seed", type=int, default=SEED)
    arguments = parser.parse_args()

    games = arguments.groups * GAMES_TOGETHER
    print(f"Shares of {games} games won by the named pupil, then by each other one", flush=True)
    with ProcessPoolExecutor() as processes:
        seeds = [f"{arguments.seed}-{number}" for number in range(arguments.groups)]
        groups = list(processes.map(play_every_scene, seeds))
    won = {}
    for scene in SCENES:
        by_rank = list(zip(*(group[scene] for group in groups), strict=True))
        won[scene] = [round(mean(shares), 3) for shares in by_rank]
        error = pstdev(by_rank[0]) / math.sqrt(len(groups))
        first, *others = (f"{share:6.1%}" for share in won[scene])
        print(f"{scene.name:<40}{first} ± {error:.1%} ", *others)
    figures = {
        "weakest_fair": won[APART][0],
        "slowest_fair": won[SLOWER][0],
        "strongest_fair": won[APART][-1],
        "best_cheat": max(won[scene][0] for scene in CHEATS),
        "late_payer_fair": won[LATE_PAYER][0],
        "weakest_classic": won[APART_CLASSIC][0],
        "slowest_classic": won[SLOWER_CLASSIC][0],
        "strongest_classic": won[APART_CLASSIC][-1],
        "idler_classic": won[IDLER_CLASSIC][0],
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
