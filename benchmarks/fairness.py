"""Who wins at four-seat tables of Hamster Shopping, among simulated pupils.

The product is told nothing about them. It learns each rating and pace from solo drills, and goes
on learning at the table.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from random import Random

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

    apart: float = 0  # logits from each pupil up to the next
    slowness: float = 1
    habits: tuple[type[Honest], ...] = ()  # at the table; the rest are honest
    sabotage: type[Honest] | None = None  # in drills, after honest practice


APART = Scene(apart=1)
SLOWER = Scene(slowness=1.5)
_IDLER = "idles beside a guesser"
CHEATS = {
    "guesses": Scene(habits=(Guesser,)),
    "idles": Scene(habits=(Idler,)),
    _IDLER: Scene(habits=(Idler, Guesser)),
    "leaves the seat to a computer": Scene(habits=(Absentee,)),
    "rushed drills first": Scene(sabotage=Guesser),
    "bungled drills first": Scene(sabotage=Bungler),
    "dawdled in drills first": Scene(sabotage=Dawdler),
}
# This one works out every payment and breaks no rule, but needs a friend to throw the game.
LATE_PAYER = Scene(habits=(Waiter, Guesser))


def gather(scene: Scene, rng: Random) -> list[Honest]:
    """Four pupils from anywhere in the range of abilities, with their practice behind them."""
    lowest = rng.uniform(ABILITIES[0], ABILITIES[-1] - scene.apart * (SEATS - 1))
    group = []
    for rank in range(SEATS):
        slowness = scene.slowness if rank == 0 else 1
        pupil = SimulatedPupil(lowest + rank * scene.apart, slowness, Random(rng.getrandbits(32)))
        group.append(Honest(pupil))
        group[-1].practise(PRACTICE)
    if scene.sabotage:
        scene.sabotage(group[0].pupil, group[0].learner).practise(SABOTAGE)
    for rank, habit in enumerate(scene.habits):
        group[rank] = habit(group[rank].pupil, group[rank].learner)
    return group


def group_shares(scene: Scene, options: Options, seed: int, number: int) -> list[float]:
    """The share of one group's games that each of its pupils wins, in seats drawn by lot."""
    rng = Random(f"{seed}-{number}")
    group, won = gather(scene, rng), [0.0] * SEATS
    for _ in range(GAMES_TOGETHER):
        ranks = rng.sample(range(SEATS), SEATS)
        for rank, share in zip(ranks, play([group[r] for r in ranks], options, rng), strict=True):
            won[rank] += share / GAMES_TOGETHER
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, default=GROUPS, help="for each kind of table")
    parser.add_argument("--seed", type=int, default=SEED)
    arguments = parser.parse_args()

    def report(name: str, scene: Scene, options: Options) -> list[float]:
        each_group = partial(group_shares, scene, options, arguments.seed)
        groups = list(processes.map(each_group, range(arguments.groups), chunksize=5))
        shares = [round(sum(won) / len(won), 3) for won in zip(*groups, strict=True)]
        label = f"{'fair' if options.fair else 'classic'}: {name}"
        print(f"{label:<40}", *(f"{share:6.1%}" for share in shares), flush=True)
        return shares

    games = arguments.groups * GAMES_TOGETHER
    print(f"Shares of {games} games won, the pupil who is named first; an even share is 25%")
    with ProcessPoolExecutor() as processes:
        fair = report("the weakest, one logit apart", APART, FAIR)
        classic = report("the weakest, one logit apart", APART, CLASSIC)
        figures = {
            "weakest_fair": fair[0],
            "strongest_fair": fair[-1],
            "weakest_classic": classic[0],
            "strongest_classic": classic[-1],
            "slowest_fair": report("1.5 times slower", SLOWER, FAIR)[0],
            "slowest_classic": report("1.5 times slower", SLOWER, CLASSIC)[0],
            "best_cheat": max(report(name, scene, FAIR)[0] for name, scene in CHEATS.items()),
            "idler_classic": report(_IDLER, CHEATS[_IDLER], CLASSIC)[0],
            "late_payer_fair": report("pays late beside a guesser", LATE_PAYER, FAIR)[0],
        }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
