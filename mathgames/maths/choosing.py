"""Choose the question that a pupil meets next."""

from random import Random

from mathgames.maths.generate import Focus, make_question, pick_recipe, reaches, recipes_for
from mathgames.maths.levels import difficulty_of, level_of
from mathgames.maths.questions import Question
from mathgames.maths.ratings import Learner, comfortable_difficulty, rating_for
from mathgames.maths.recipes import Recipe


def can_ask(focus: Focus) -> bool:
    """Whether any question has the focus's skill, level, kinds and wallet all at once."""
    recipes = recipes_for(focus)
    if focus.level is None:
        return bool(recipes)
    return any(reaches(recipe, focus, focus.level) for recipe in recipes)


def next_question(learner: Learner, focus: Focus, rng: Random) -> Question:
    """A level that the focus cannot reach gives way to the nearest. The learner is not changed."""

    def aim(recipe: Recipe) -> float:
        if focus.level is not None:
            return difficulty_of(focus.level)
        return comfortable_difficulty(rating_for(learner, recipe.skill, recipe.kind), focus.target)

    due = [(miss.skill, miss.kind) for miss in learner.missed if miss.due <= learner.answers]
    # A missed kind waits while even its easiest question is too hard for the pupil.
    returning = (
        recipe
        for key in due
        for recipe in recipes_for(focus)
        if (recipe.skill, recipe.kind) == key and reaches(recipe, focus, level_of(aim(recipe)))
    )
    recipe = next(returning, None) or pick_recipe(focus, aim, rng)
    return make_question(recipe, focus, aim(recipe), rng, avoid=learner.recent)
