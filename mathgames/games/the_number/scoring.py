"""The pupil is the scorer: which steps of a turn's scoring they are asked to do."""

from enum import StrEnum

from msgspec import Struct

from mathgames.games.the_number.rules import Round, Verdict, totals
from mathgames.maths import questions
from mathgames.maths.questions import Question

# From these levels on, a pupil keeps running totals, and works out the gap to the leader.
_TOTALS_LEVEL = 4
_GAP_LEVEL = 5


class Chore(StrEnum):
    ORDER = "order"
    APPROVE = "approve"
    SCORE = "score"
    RUNNING_TOTAL = "running-total"
    GAP = "gap"
    SHEET = "sheet"
    DIGIT_POINTS = "digit-points"
    GAME_TOTAL = "game-total"


class Step(Struct, frozen=True):
    chore: Chore
    question: Question | None = None  # spotting shared digits is not arithmetic


def steps_for(rounds: list[Round], seat: int, players: int, level: int) -> list[Step]:
    """One or two steps for the turn just revealed, and the sheet's sums after a round."""
    round_ = rounds[-1]
    score = _score(round_.verdict(len(round_.turns) - 1, seat))
    if round_.is_over:
        steps = [score, _sheet(round_, seat, level), _game_total(rounds, seat, level)]
    else:
        steps = [_read_numbers(round_), score or _standing(rounds, seat, players, level)]
    return [step for step in steps if step]


def _read_numbers(round_: Round) -> Step | None:
    in_seat_order = sorted(round_.turns[-1], key=lambda verdict: verdict.seat)
    numbers = list(dict.fromkeys(int(verdict.number) for verdict in in_seat_order))
    if len(round_.turns) % 2 and len(numbers) >= 3:
        return Step(Chore.ORDER, questions.order(numbers))
    return Step(Chore.APPROVE) if len(numbers) >= 2 else None


def _score(verdict: Verdict | None) -> Step | None:
    """The turn's score, unless it is a zero or a copied digit."""
    if not verdict or not verdict.approved or not verdict.first_digit:
        return None
    if verdict.times == 2:
        return Step(Chore.SCORE, questions.double_and_add(verdict.first_digit, verdict.bonus))
    return _sum(Chore.SCORE, [verdict.first_digit, verdict.bonus])


def _standing(rounds: list[Round], seat: int, players: int, level: int) -> Step | None:
    standings = totals(rounds, players)
    mine, gained = standings[seat], rounds[-1].points(seat)[-1]
    if gained:
        return _sum(
            Chore.RUNNING_TOTAL, [mine - gained, gained], level >= _TOTALS_LEVEL or mine <= 20
        )
    if level >= _GAP_LEVEL and 0 < mine < max(standings):
        return Step(Chore.GAP, questions.change(max(standings), mine))
    return None


def _sheet(round_: Round, seat: int, level: int) -> Step | None:
    points, digits = round_.points(seat), len(round_.crossed_out(seat))
    if level >= _TOTALS_LEVEL:
        return _sum(Chore.SHEET, [*points, digits])
    return _sum(Chore.DIGIT_POINTS, [sum(points), digits])


def _game_total(rounds: list[Round], seat: int, level: int) -> Step | None:
    return _sum(Chore.GAME_TOTAL, [each.total(seat) for each in rounds], level >= _TOTALS_LEVEL)


def _sum(chore: Chore, numbers: list[int], suits_pupil: bool = True) -> Step | None:
    addends = [number for number in numbers if number]
    return Step(chore, questions.total(addends)) if suits_pupil and len(addends) >= 2 else None
