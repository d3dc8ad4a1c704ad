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
from enum import Enum, auto
from functools import lru_cache, partial
from random import Random
from statistics import mean, pstdev

from msgspec import structs

from benchmarks import family
from benchmarks.simulated import ABILITIES, ABILITIES_BY_YEAR, SimulatedPupil
from benchmarks.simulated_table import (
    Absentee,
    Bungler,
    Dawdler,
    Guesser,
    Honest,
    Idler,
    Opportunist,
    Waiter,
    play,
)
from mathgames.games.contract import Options
from mathgames.maths.generate import Focus
from mathgames.maths.learner.ratings import newcomer
from mathgames.maths.recipes import tag_recipes_of
from mathgames.maths.skills import SKILLS, YEARS
from mathgames.maths.topics import Topic

SEATS = 4
GROUPS = 200
GROUPS_WITH_TAGS = 24  # each takes ten times as long
GAMES_TOGETHER = 3  # about a lesson
PRACTICE = 100  # questions before the first game
SABOTAGE = 50  # further questions, spoilt on purpose
SEED = 2  # fair tables were tuned on seed 1 only

FAIR = Options(fair=True, class_rules=True, time_limits=True)
CLASSIC = Options(time_limits=True)


class Cards(Enum):
    PLAIN = auto()  # the pupils have no year
    MIXED_YEARS = auto()  # a pupil of Year 1, two of any years between, and one of Year 6
    YEAR = auto()  # all of one year, which is drawn by lot
    SKILL = auto()  # the same, on one of their year's skills
    SEVENS = auto()  # Year 4, on the 7 times table


@dataclass(frozen=True)
class Scene:
    """A kind of table. Whatever sets one pupil apart is true of the first."""

    name: str
    options: Options = FAIR
    apart: float = 0  # logits from each pupil up to the next
    slowness: float = 1
    habits: tuple[type[Honest], ...] = ()  # at the table; the rest are honest
    sabotage: type[Honest] | None = None  # in drills, after honest practice
    cards: Cards = Cards.PLAIN


APART = Scene("fair: one logit apart, the weakest", apart=1)
APART_CLASSIC = Scene("classic: one logit apart, the weakest", CLASSIC, apart=1)
SLOWER = Scene("fair: 1.5 times slower", slowness=1.5)
SLOWER_CLASSIC = Scene("classic: 1.5 times slower", CLASSIC, slowness=1.5)
# These two work out every payment, and need a friend who throws the game.
LATE_PAYER = Scene("fair: pays late beside a guesser", habits=(Waiter, Guesser))
OPPORTUNIST = Scene("fair: pays late once beside a guesser", habits=(Opportunist, Guesser))
LONE_CHEATS = (
    Scene("fair: guesses", habits=(Guesser,)),
    Scene("fair: idles", habits=(Idler,)),
    Scene("fair: leaves the seat to a computer", habits=(Absentee,)),
    Scene("fair: first rushed in drills", sabotage=Guesser),
    Scene("fair: first erred on purpose in drills", sabotage=Bungler),
    Scene("fair: first dawdled in drills", sabotage=Dawdler),
)
IDLER = Scene("fair: idles beside a guesser", habits=(Idler, Guesser))
CHEATS = (*LONE_CHEATS, IDLER, LATE_PAYER, OPPORTUNIST)
IDLER_CLASSIC = Scene("classic: idles beside a guesser", CLASSIC, habits=(Idler, Guesser))
# No cheat, but the measure for those with a friend: three players are left to share the wins.
BYSTANDER = Scene("fair: honest beside a guesser", habits=(Honest, Guesser))
SCENES = (APART, APART_CLASSIC, SLOWER, SLOWER_CLASSIC, *CHEATS, IDLER_CLASSIC, BYSTANDER)

MIXED_YEARS = Scene("tags: Year 1, with Year 6 last", cards=Cards.MIXED_YEARS)
YEAR_APART = Scene("tags of a year: the weakest", apart=1, cards=Cards.YEAR)
YEAR_SLOWER = Scene("tags of a year: 1.5 times slower", slowness=1.5, cards=Cards.YEAR)
SKILL_APART = Scene("tags of a skill: the weakest", apart=1, cards=Cards.SKILL)
SEVENS_APART = Scene("7 times table: the weakest", apart=1, cards=Cards.SEVENS)
TAG_CHEATS = (
    Scene("tags of a skill: guesses", habits=(Guesser,), cards=Cards.SKILL),
    Scene("tags of a skill: first erred on purpose", sabotage=Bungler, cards=Cards.SKILL),
)
TAG_SCENES = (MIXED_YEARS, YEAR_APART, SKILL_APART, SEVENS_APART, YEAR_SLOWER, *TAG_CHEATS)


@lru_cache(maxsize=4)
def practised(seed: str, apart: float, slowness: float, year: int | None = None) -> list[Honest]:
    """Four pupils from anywhere in the range of abilities, with their drills behind them."""
    rng, abilities = Random(seed), ABILITIES_BY_YEAR[year] if year else ABILITIES
    lowest = rng.uniform(abilities[0], abilities[-1] - apart * (SEATS - 1))
    return [
        _practised_pupil(lowest + rank * apart, pace, year, rng)
        for rank, pace in enumerate((slowness, 1, 1, 1))
    ]


def _practised_pupil(ability: float, pace: float, year: int | None, rng: Random) -> Honest:
    pupil = Honest(SimulatedPupil(ability, pace, Random(rng.getrandbits(32))), newcomer(year), year)
    pupil.practise(PRACTICE)
    return pupil


def _group_and_topic(scene: Scene, seed: str) -> tuple[list[Honest], Focus]:
    rng = Random(f"{seed} year")
    if scene.cards == Cards.MIXED_YEARS:
        years = (YEARS[0], *sorted(rng.sample(YEARS[1:-1], 2)), YEARS[-1])
        abilities = [rng.choice(ABILITIES_BY_YEAR[year]) for year in years]
        return [
            _practised_pupil(a, 1, y, rng) for a, y in zip(abilities, years, strict=True)
        ], Focus()
    year = {Cards.PLAIN: None, Cards.SEVENS: 4}.get(scene.cards, rng.choice(YEARS))
    group, topic = deepcopy(practised(seed, scene.apart, scene.slowness, year)), Topic()
    if scene.cards == Cards.SKILL:
        skills = [
            key for key, skill in SKILLS.items() if skill.year == year and tag_recipes_of(key)
        ]
        topic = Topic((rng.choice(skills),))
    elif scene.cards == Cards.SEVENS:
        topic = Topic(tables=(7,))
    return group, topic.focus()


def shares_won(scene: Scene, seed: str) -> list[float]:
    """The share of one group's games that each of its pupils wins, in seats drawn by lot."""
    group, topic = _group_and_topic(scene, seed)
    options = structs.replace(scene.options, focus=topic)
    if scene.sabotage:
        scene.sabotage(group[0].pupil, group[0].learner).practise(SABOTAGE, topic)
    for rank, habit in enumerate(scene.habits):
        group[rank] = habit(group[rank].pupil, group[rank].learner, group[rank].year)
    rng, won = Random(f"{seed} games"), [0.0] * SEATS
    for _ in range(GAMES_TOGETHER):
        ranks = rng.sample(range(SEATS), SEATS)
        shares = play([group[rank] for rank in ranks], options, rng)
        for rank, share in zip(ranks, shares, strict=True):
            won[rank] += share / GAMES_TOGETHER
    return won


def play_every_scene(seed: str, scenes: tuple[Scene, ...] = SCENES) -> dict[Scene, list[float]]:
    return {scene: shares_won(scene, seed) for scene in scenes}


def _plain_figures(won: dict[Scene, list[float]]) -> dict[str, float]:
    return {
        "weakest_fair": won[APART][0],
        "slowest_fair": won[SLOWER][0],
        "strongest_fair": won[APART][-1],
        "best_cheat": max(won[scene][0] for scene in CHEATS),
        "best_lone_cheat": max(won[scene][0] for scene in LONE_CHEATS),
        "late_payer_fair": won[LATE_PAYER][0],
        "honest_beside_guesser": won[BYSTANDER][0],
        "weakest_classic": won[APART_CLASSIC][0],
        "slowest_classic": won[SLOWER_CLASSIC][0],
        "strongest_classic": won[APART_CLASSIC][-1],
        "idler_classic": won[IDLER_CLASSIC][0],
    }


def _tag_figures(won: dict[Scene, list[float]]) -> dict[str, float]:
    return {
        "youngest_tags": won[MIXED_YEARS][0],
        "oldest_tags": won[MIXED_YEARS][-1],
        "weakest_year": won[YEAR_APART][0],
        "strongest_year": won[YEAR_APART][-1],
        "slowest_year": won[YEAR_SLOWER][0],
        "weakest_skill": won[SKILL_APART][0],
        "strongest_skill": won[SKILL_APART][-1],
        "weakest_sevens": won[SEVENS_APART][0],
        "strongest_sevens": won[SEVENS_APART][-1],
        "best_cheat_tags": max(won[scene][0] for scene in TAG_CHEATS),
    }


_PARTS = {
    "plain": (SCENES, GROUPS, _plain_figures),
    "tags": (TAG_SCENES, GROUPS_WITH_TAGS, _tag_figures),
}


def _measure(scenes: tuple[Scene, ...], count: int, seed: int) -> dict[Scene, list[float]]:
    games = count * GAMES_TOGETHER
    print(f"Shares of {games} games won by the named pupil, then by each other one", flush=True)
    with ProcessPoolExecutor() as processes:
        seeds = [f"{seed}-{number}" for number in range(count)]
        groups = list(processes.map(partial(play_every_scene, scenes=scenes), seeds))
    won = {}
    for scene in scenes:
        by_rank = list(zip(*(group[scene] for group in groups), strict=True))
        won[scene] = [round(mean(shares), 3) for shares in by_rank]
        error = pstdev(by_rank[0]) / math.sqrt(len(groups))
        first, *others = (f"{share:6.1%}" for share in won[scene])
        print(f"{scene.name:<40}{first} ± {error:.1%} ", *others)
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, help="for each kind of table")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--only", choices=[*_PARTS, "family"], help="one kind of table")
    scenes_by_name = {scene.name: scene for scene in (*SCENES, *TAG_SCENES)}
    parser.add_argument(
        "--scene", choices=scenes_by_name, metavar="NAME", help="one row, as printed"
    )
    arguments = parser.parse_args()
    if scene := scenes_by_name.get(arguments.scene):
        won = _measure((scene,), arguments.groups or GROUPS, arguments.seed)
        print(json.dumps({scene.name: won[scene][0]}))
        return

    figures: dict[str, float] = {}
    for name, (scenes, groups, figures_of) in _PARTS.items():
        if arguments.only in (None, name):
            figures |= figures_of(_measure(scenes, arguments.groups or groups, arguments.seed))
    if arguments.only in (None, "family"):
        figures |= family.figures(arguments.groups or family.FAMILIES, arguments.seed)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
