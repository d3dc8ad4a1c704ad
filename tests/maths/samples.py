"""Seeded questions, and arithmetic that shares no code with the product."""

from itertools import combinations
from random import Random

from hypothesis import settings
from hypothesis import strategies as st

from mathgames.maths import questions
from mathgames.maths.generate import Focus, make_question
from mathgames.maths.levels import difficulty_of
from mathgames.maths.questions import Kind
from mathgames.maths.recipes import RECIPES
from mathgames.maths.wallets import CLASSIC, REAL_MONEY, prices

thorough = settings(max_examples=250)  # seeded, as every property test is


@st.composite
def generated(draw):
    """Any recipe's question, at any difficulty up to and beyond both ends of the scale."""
    recipe = draw(st.sampled_from(RECIPES))
    focus = Focus(currency=draw(st.sampled_from([*REAL_MONEY, "CHF"])))
    return make_question(recipe, focus, draw(st.floats(-6, 8)), Random(draw(st.integers(0, 2**32))))


def _of_every_recipe_and_level():
    rng = Random(1)
    for recipe in RECIPES:
        for level in range(recipe.lowest_level, recipe.highest_level + 1):
            for currency in [*REAL_MONEY] * 4:
                focus = Focus(level=level, currency=currency)
                yield make_question(recipe, focus, difficulty_of(level), rng)


GENERATED = list(_of_every_recipe_and_level())

# The games make these themselves, from the state of the table.
FROM_THE_GAMES = [
    *(questions.payment(CLASSIC, price) for price in prices(CLASSIC)),
    *(questions.double_and_add(digit, bonus) for digit in range(1, 10) for bonus in range(10)),
    *(questions.total((a, b)) for a in range(1, 40, 3) for b in range(1, 20)),
    *(questions.change(lead, mine) for lead in range(2, 90, 7) for mine in range(1, lead, 3)),
    questions.total((9, 12, 7, 11, 26, 8)),
    questions.order((7, 70, 0, 707, 77)),
]


def handfuls(question):
    wallet = question.numbers
    return [notes for size in range(len(wallet)) for notes in combinations(wallet, size + 1)]


def right_answers(question):
    """Every one, found by brute force."""
    numbers = question.numbers
    match question.kind:
        case Kind.PAY:
            return [notes for notes in handfuls(question) if sum(notes) == question.price]
        case Kind.ORDER:
            return [tuple(sorted(numbers, key=lambda number: -number))]
        case Kind.TOTAL:
            return [(sum(numbers),)]
        case Kind.CHANGE:
            return [(n,) for n in range(numbers[0] + 1) if numbers[1] + n == numbers[0]]
        case Kind.SEVERAL:
            return [(sum([numbers[1]] * numbers[0]),)]
        case Kind.SHARE:
            return [(n,) for n in range(numbers[0] + 1) if n * numbers[1] == numbers[0]]
        case Kind.DOUBLE_AND_ADD:
            return [(numbers[0] + numbers[0] + numbers[1],)]
