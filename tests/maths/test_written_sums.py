"""Any sum that somebody writes is either beyond the skills, or is taught as truly as their own."""

import re
from pathlib import Path
from random import Random

import pytest
from msgspec import structs

from mathgames.maths import answers, questions, recipes, teaching
from mathgames.maths.curriculum import adding
from mathgames.maths.explaining import explain
from mathgames.maths.families.price_tags import can_be_a_tag, price_tag
from mathgames.maths.generate import Focus, generate
from mathgames.maths.levels import level_of
from mathgames.maths.mistakes import telltale_answers
from mathgames.maths.notation.typed_sums import UnreadableSum, read_sum
from mathgames.maths.pictures import Pen
from mathgames.maths.placing import place
from mathgames.maths.skills import SKILLS
from tests.maths import independent

SHAPES = ["N S N"] * 8 + ["N S ? = N", "? S N = N", "N S N S N", "(N S N) S N", "N²", "F of N"]


def some_number(rng):
    small = rng.randint(0, 12)
    wholes = [small, small, rng.randint(0, 100), rng.randint(0, 1000)]
    round_ = [small * 10 ** rng.randint(1, 4), 10 ** rng.randint(0, 4)]
    decimals = [f"0.{small:0{rng.randint(1, 3)}}", rng.randint(1, 999) / 100]
    fractions = [f"{small}/{rng.randint(1, 12)}", f"{rng.randint(1, 9)} 1/{rng.randint(2, 9)}"]
    return rng.choice(wholes + round_ + decimals + fractions)


def some_sums(count, seed):
    rng = Random(seed)
    parts = {
        "N": lambda: str(some_number(rng)),
        "S": lambda: rng.choice("+−×÷"),
        "F": lambda: rng.choice([f"{rng.randint(0, 20) * 5}%", f"{rng.randint(1, 5)}/5"]),
    }
    return [re.sub("[NSF]", lambda at: parts[at[0]](), rng.choice(SHAPES)) for _ in range(count)]


def assert_takes_every_note(tag):
    assert answers.read(tag, tuple(map(str, tag.numbers)), ".") == tag.numbers


def check(text):
    """Returns whether it has a skill."""
    try:
        found = explain(text, given="1")
    except UnreadableSum:
        return False
    assert independent.answers(text, found.answer), text
    assert all(map(independent.is_true, found.steps)), (text, found.steps)
    if question := place(read_sum(text, ".")):
        way, reached = teaching.way(question), found.steps[-1].split("=")[1]
        assert independent.evaluate(reached) == independent.evaluate(found.answer), text
        assert way.working.draw(Pen(str, str, way.unit)).labels, text
        assert all(map(str, (teaching.hint(question), questions.story(question), *way.words)))
        assert not any(questions.is_right(question, wrong) for wrong in telltale_answers(question))
        if can_be_a_tag(question):
            tag = price_tag(question, Random(0))
            assert questions.is_right(tag, questions.solution(tag)), text
            assert_takes_every_note(tag)
    return question is not None


def test_the_answer_and_every_step_of_a_written_sum_are_true():
    assert sum(map(check, some_sums(600, seed=1))) > 150
    assert check("0 + 0.05")


@pytest.mark.parametrize("text", ["170000 ÷ 10000", "103000 × 100"])
def test_no_mistake_puts_a_billion_in_the_wallet_but_a_stored_one_can_be_paid(text):
    tags = [price_tag(place(read_sum(text, ".")), Random(seed)) for seed in range(30)]
    assert max(note for tag in tags for note in tag.numbers) < 10**9
    assert_takes_every_note(structs.replace(tags[0], numbers=(16, 17, 18, 21, 22, 1_700_000_000)))


@pytest.mark.parametrize(
    ("text", "skill"),
    [
        ("4 + 3", "add-within-10"),
        ("6 + ? = 10", "bonds-to-10"),
        ("8 + 7", "add-within-20"),
        ("62 − 27", "subtract-with-exchange"),
        ("100 − 63", "complements-to-100"),
        ("7 × 6", "tables"),
        ("346 + 199", "near-multiples"),
        ("17 ÷ 5", "remainders"),
        ("30 × 40", "round-products"),
        ("3 − 8", "through-zero"),
        ("3.6 × 100", "decimals-times-10"),
        ("2.46 + 4.1", "adding-decimals"),
        ("3 + 4 × 5", "order-of-operations"),
        ("25% of 80", "per-cent-of"),
        ("4387 × 296", None),
    ],
)
def test_a_sum_goes_to_the_skill_that_a_teacher_would_name(text, skill):
    assert explain(text).skill == skill


def test_the_entry_in_the_manual_is_all_that_a_new_skill_needs(monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/skills.md").read_text()
    skill = eval(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], vars(adding))
    monkeypatch.setitem(SKILLS, skill.key, skill)
    for level in range(skill.lowest_level, skill.highest_level + 1):
        question = generate(Focus(skill=skill.key, level=level), 0, Random(level))
        assert (question.skill, level_of(question.difficulty)) == (skill.key, level)
        assert question.text.endswith("= 50")
    assert recipes.tag_recipes_of(skill.key)
