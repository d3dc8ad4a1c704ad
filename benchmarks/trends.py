"""How often a report tells of a change where there was none, and how often it finds a real gain.

The pupils are simulated, with a model that the trend finder does not share.
"""

import json
from collections import defaultdict
from random import Random
from statistics import fmean

from benchmarks.simulated import ABILITIES, SimulatedPupil
from mathgames.maths import skills
from mathgames.maths.answers import mark
from mathgames.maths.choosing import next_question
from mathgames.maths.generate import Focus
from mathgames.maths.outcomes import MARKED, Outcome
from mathgames.maths.questions import Answer, Question
from mathgames.maths.ratings import Learner, learn
from mathgames.maths.trends import Marks, Trend, find_trend

PUPILS = 50  # of each ability, in each case
ANSWERS = 200  # in each period
SETTLING = 40  # answers before the first period, for all but newcomers
SEED = 2  # the finder's thresholds were checked on seed 1


class SteadyPupil(SimulatedPupil):
    """Learns nothing from practice, so that the only change is the one that we make."""

    def answer(self, question: Question) -> tuple[Answer, float]:
        self._practice.clear()
        return super().answer(question)


def _period(pupil: SteadyPupil, learner: Learner, focuses: list[Focus]) -> dict[str, Marks]:
    marks: dict[str, Marks] = defaultdict(Marks)
    for focus in focuses:
        question = next_question(learner, focus, pupil.rng)
        answer, seconds = pupil.answer(question)
        outcome = mark(question, answer, seconds, hinted=False)
        learn(learner, question, outcome, seconds)
        if outcome in MARKED:
            marks[question.skill].note(question.difficulty, outcome == Outcome.RIGHT)
    return marks


def _trends(
    case: str,
    gain: float = 0,
    settling: int = SETTLING,
    answers: int = ANSWERS,
    assigned: Focus | None = None,
) -> list[Trend]:
    """`assigned` takes up half of the later period."""
    trends = []
    for ability in ABILITIES:
        for number in range(PUPILS):
            rng = Random(f"{SEED} {case} {ability} {number}")
            pupil, learner = SteadyPupil(ability, 1, rng), Learner()
            _period(pupil, learner, [Focus()] * settling)
            earlier = _period(pupil, learner, [Focus()] * answers)
            pupil.ability += gain
            later = _period(pupil, learner, [Focus(), assigned or Focus()] * (answers // 2))
            trends.append(find_trend(earlier, later) or Trend(0, {}))
    return trends


def measure() -> dict[str, float]:
    """`false_trends` is the worst of the cases, and counts any change, in any skill."""
    unchanged = {
        "settled": _trends("settled"),
        "new, 60 answers a period": _trends("new", settling=0, answers=60),
        "given one skill": _trends("skill", assigned=Focus(skill=skills.CHANGE)),
        "given easier questions": _trends("easier", assigned=Focus(target=0.9)),
    }
    false = []
    for case, trends in unchanged.items():
        false.append(fmean(bool(trend.overall or trend.skills) for trend in trends))
        print(f"unchanged, {case}: {false[-1]:.1%} told of a change", flush=True)
    found = fmean(trend.overall > 0 for trend in _trends("gain", gain=1))
    print(f"a gain of one logit: {found:.1%} told of it", flush=True)
    return {"false_trends": round(max(false), 4), "found_trends": round(found, 4)}


if __name__ == "__main__":
    print(json.dumps(measure()))
