"""How to make each skill's questions, from easy to hard.

A recipe takes a `stretch` from 0 to 1, and tends to give harder questions for a larger one. It
need not hit a difficulty, nor even its skill, every time: `generate` judges what it gives.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from random import Random

from mathgames.maths import questions, skills
from mathgames.maths.levels import difficulty_of
from mathgames.maths.questions import Kind, Question
from mathgames.maths.wallets import real_money, real_wallet, wallet_for

# The tables in the order in which children learn them.
_TABLES = (2, 10, 5, 3, 4, 11, 6, 9, 8, 7, 12)


@dataclass(frozen=True)
class Draw:
    """The chance and the settings that one question is made with."""

    rng: Random
    stretch: float
    currency: str

    def up_to(self, easy: float, hard: float) -> int:
        """A limit that grows with the stretch, by the same factor at each step."""
        return round(easy * float((hard / easy) ** self.stretch))

    def count(self, easy: int, hard: int) -> int:
        return int(easy + (hard - easy) * self.stretch + self.rng.random())

    def number(self, lowest: int, highest: int) -> int:
        """A number in the range. With little stretch it is often a round one."""
        number = self.rng.randint(lowest, max(lowest, highest))
        if self.rng.random() < 0.6 - self.stretch:
            unit = self.rng.choice((5, 10) if number < 100 else (10, 50, 100))
            if number - number % unit >= lowest:
                number -= number % unit
        return number


@dataclass(frozen=True)
class Recipe:
    skill: str
    kind: Kind
    lowest_level: int
    highest_level: int
    make: Callable[[Draw], Question]


def _within_20(draw: Draw) -> Question:
    if draw.rng.random() < 0.25:
        return _total(draw, [10, draw.rng.randint(1, 9)])
    total = draw.rng.randint(draw.up_to(2, 12), draw.up_to(10, 20))
    first = draw.rng.randint(1, total - 1)
    return questions.total((first, total - first))


def _no_carry(draw: Draw) -> Question:
    first = draw.number(20, draw.up_to(49, 79))
    tens = 0 if draw.rng.random() > 0.3 + draw.stretch else draw.rng.randint(1, 9 - first // 10)
    ones = draw.rng.randint(0, 9 - first % 10)
    return _total(draw, [first, 10 * tens + ones or 10])


def _carry(draw: Draw) -> Question:
    ones = draw.rng.randint(2, 9)
    first = 10 * draw.count(1, 6) + 10 * draw.rng.randint(0, 2) + ones
    second = 10 * draw.rng.randint(0, draw.count(0, 9)) + draw.rng.randint(10 - ones, 9)
    return _total(draw, [first, second])


def _many(draw: Draw) -> Question:
    largest = draw.up_to(6, 500)
    return _total(draw, [draw.number(1 + largest // 8, largest) for _ in range(draw.count(3, 5))])


def _within_1000(draw: Draw) -> Question:
    first = draw.number(100, draw.up_to(400, 800))
    return _total(draw, [first, draw.number(draw.up_to(5, 100), min(1000 - first, 500))])


def _money_total(draw: Draw) -> Question:
    count = max(2, draw.count(1, 5))
    amounts = [draw.number(20, draw.up_to(250, 1500)) for _ in range(count)]
    return questions.total(amounts, decimals=True)


def _total(draw: Draw, addends: list[int]) -> Question:
    draw.rng.shuffle(addends)
    return questions.total(addends)


def _change(draw: Draw) -> Question:
    if draw.rng.random() < 0.7 - 2 * draw.stretch:
        given = draw.rng.randint(2, 20)
        return questions.change(given, draw.rng.randint(1, min(given - 1, 10)))
    size = draw.up_to(8, 1000) * draw.rng.uniform(0.6, 1.4)
    unit = 1 if size < 10 else 5 if size < 20 else 10 if size < 100 else 50
    given = min(unit * round(size / unit), 1000)
    return questions.change(given, draw.number(1 + given // 8, given - 1))


def _money_change(draw: Draw) -> Question:
    notes = [note for note in real_money(draw.currency) if note >= 100]
    given = draw.rng.choice(notes[: draw.count(2, len(notes))])
    return questions.change(given, draw.number(given // 5, given - 1), decimals=True)


def _table_fact(draw: Draw) -> tuple[int, int]:
    newest = draw.count(3, len(_TABLES))
    table = draw.rng.choice(_TABLES[max(0, newest - 5) : newest])
    return draw.rng.randint(2, min(draw.count(7, 16), 12)), table


def _several(draw: Draw) -> Question:
    return questions.several(*_table_fact(draw))


def _share(draw: Draw) -> Question:
    each, people = _table_fact(draw)
    return questions.share(each * people, people)


def _money_fact(draw: Draw) -> tuple[int, int]:
    return draw.rng.randint(2, draw.count(3, 9)), draw.number(20, draw.up_to(200, 1000))


def _money_several(draw: Draw) -> Question:
    return questions.several(*_money_fact(draw), decimals=True)


def _money_share(draw: Draw) -> Question:
    people, each = _money_fact(draw)
    return questions.share(each * people, people, decimals=True)


def _order(draw: Draw) -> Question:
    # The fewer digits the numbers are made of, the more alike they look.
    digits = draw.rng.sample(range(10), 10 - draw.count(0, 7))
    numbers: dict[int, None] = {}
    count = draw.count(3, 6)
    while len(numbers) < count:
        hundreds, tens, ones = draw.rng.choices(digits, k=3)
        if hundreds:
            numbers[100 * hundreds + 10 * tens + ones] = None
    shown = list(numbers)
    while shown == sorted(shown, reverse=True):
        draw.rng.shuffle(shown)
    return questions.order(shown)


def _double_and_add(draw: Draw) -> Question:
    doubled = draw.number(draw.up_to(1, 25), draw.up_to(10, 99))
    adds = draw.rng.random() < 0.2 + 2 * draw.stretch
    return questions.double_and_add(doubled, draw.number(1, draw.up_to(3, 99)) if adds else 0)


def _paying(skill: str, lowest: int, highest: int, wallet_levels: tuple[int, int]) -> Recipe:
    def make(draw: Draw) -> Question:
        wallet = wallet_for(difficulty_of(draw.count(*wallet_levels)), draw.rng)
        choices = list(combinations(wallet, draw.count(3, 5) if skill == skills.MANY else 2))
        draw.rng.shuffle(choices)
        fitting = (notes for notes in choices if questions.adding_skill(notes, False) == skill)
        return questions.payment(wallet, sum(next(fitting, choices[0])))

    return Recipe(skill, Kind.PAY, lowest, highest, make)


def _paying_money(draw: Draw) -> Question:
    wallet = real_wallet(draw.currency, draw.rng)
    return questions.payment(wallet, sum(draw.rng.sample(wallet, draw.count(2, 5))), decimals=True)


RECIPES: tuple[Recipe, ...] = (
    _paying(skills.WITHIN_20, 1, 3, wallet_levels=(1, 2)),
    _paying(skills.NO_CARRY, 2, 4, wallet_levels=(2, 5)),
    _paying(skills.CARRY, 3, 6, wallet_levels=(3, 7)),
    _paying(skills.MANY, 3, 10, wallet_levels=(1, 10)),
    _paying(skills.WITHIN_1000, 3, 7, wallet_levels=(5, 10)),
    Recipe(skills.MONEY, Kind.PAY, 4, 6, _paying_money),
    Recipe(skills.WITHIN_20, Kind.TOTAL, 1, 3, _within_20),
    Recipe(skills.NO_CARRY, Kind.TOTAL, 2, 4, _no_carry),
    Recipe(skills.CARRY, Kind.TOTAL, 3, 6, _carry),
    Recipe(skills.MANY, Kind.TOTAL, 2, 10, _many),
    Recipe(skills.WITHIN_1000, Kind.TOTAL, 3, 7, _within_1000),
    Recipe(skills.MONEY, Kind.TOTAL, 4, 10, _money_total),
    Recipe(skills.CHANGE, Kind.CHANGE, 1, 7, _change),
    Recipe(skills.MONEY, Kind.CHANGE, 4, 8, _money_change),
    Recipe(skills.TABLES, Kind.SEVERAL, 2, 5, _several),
    Recipe(skills.MONEY, Kind.SEVERAL, 5, 9, _money_several),
    Recipe(skills.TABLES, Kind.SHARE, 3, 6, _share),
    Recipe(skills.MONEY, Kind.SHARE, 5, 10, _money_share),
    Recipe(skills.ORDERING, Kind.ORDER, 1, 5, _order),
    Recipe(skills.DOUBLING, Kind.DOUBLE_AND_ADD, 1, 7, _double_and_add),
)
