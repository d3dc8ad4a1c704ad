"""Why an assignment could not be played as it stands. Each reason names the field to change."""

import datetime
from collections.abc import Iterator

from django.utils.translation import gettext as _

from mathgames.maths.skills import SKILLS
from mathgames.play.assignments.offers import HIGHEST_AMOUNTS, Offer
from mathgames.play.models import Assignment
from mathgames.play.standings import ACCURACY_RUN

Goal = Assignment.Goal
Problem = tuple[str, str]

_FURTHEST = datetime.timedelta(days=366)


def problems(draft: Assignment, before: Assignment | None) -> Iterator[Problem]:
    """`before` is the stored assignment that the draft would change."""
    offer = Offer(draft.game, draft.rules)
    yield from _with_questions(draft, offer)
    yield from _with_goal(draft, offer)
    yield from _with_dates(draft, before)
    if draft.computers not in offer.computers:
        message = _("This game takes %(least)d to %(most)d computer players.")
        yield "computers", message % {"least": offer.computers[0], "most": offer.computers[-1]}
    if before and before.rules is not draft.rules and before.matches.exists():
        yield "offer", _("Pupils have started, so the game has to stay. Set a new assignment.")


def _with_questions(draft: Assignment, offer: Offer) -> Iterator[Problem]:
    mode, names = offer.mode, {"game": offer.title}
    if draft.wallet and not mode.takes_wallet:
        yield "notes", _("“%(game)s” has no wallet to choose.") % names
    elif draft.skill and not mode.takes_skill:
        yield "skill", _("“%(game)s” cannot keep to one skill.") % names
    elif draft.level and not mode.takes_level:
        yield "level", _("“%(game)s” cannot keep to one level.") % names
    elif draft.skill and not offer.levels(draft.skill):
        names["skill"] = _(SKILLS[draft.skill].name)
        yield "skill", _("“%(game)s” has no questions on “%(skill)s”.") % names
    elif not (levels := offer.levels(draft.skill, tuple(draft.wallet))):
        yield "notes", _("These notes make no prices for this skill.")
    elif draft.level and draft.level not in levels:
        if draft.level in offer.levels(draft.skill):
            message = _("These notes make no such prices at level %(level)d. Choose: %(levels)s.")
        else:
            message = _("There are no such questions at level %(level)d. Choose: %(levels)s.")
        yield "level", message % {"level": draft.level, "levels": ", ".join(map(str, levels))}


def _with_goal(draft: Assignment, offer: Offer) -> Iterator[Problem]:
    goal = Goal(draft.goal)
    if goal not in offer.goals:
        if goal == Goal.GAMES:
            message = _("“%(game)s” is counted in questions or minutes.")
        else:
            message = _("“%(game)s” is counted in games or minutes.")
        yield "goal", message % {"game": offer.title}
    elif draft.amount > HIGHEST_AMOUNTS[goal]:
        yield "amount", _("Choose %(most)d at most.") % {"most": HIGHEST_AMOUNTS[goal]}
    if draft.accuracy and not draft.level:
        message = _(
            "An accuracy needs a fixed level. Adaptive practice holds every pupil near its target."
        )
        yield "accuracy", message
    elif draft.accuracy and goal == Goal.QUESTIONS and draft.amount < ACCURACY_RUN:
        yield "amount", _("An accuracy needs at least ten questions.")


def _with_dates(draft: Assignment, before: Assignment | None) -> Iterator[Problem]:
    today = draft.classroom.school.today()
    changed = {
        name: getattr(draft, name)
        for name in ("starts_on", "due_on")
        if getattr(draft, name) != getattr(before, name, None)
    }
    if distant := [name for name, day in changed.items() if abs(day - today) > _FURTHEST]:
        yield distant[0], _("Choose a date within a year of today.")
    elif changed.get("due_on", today) < today:
        yield "due_on", _("That date has passed.")
    elif draft.due_on < draft.starts_on:
        yield "due_on", _("The due date cannot come before the start.")
