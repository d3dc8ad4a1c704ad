import pytest

from mathgames.games.errors import RefusedMove
from mathgames.games.the_number.scoring import Chore
from mathgames.games.the_number.view import Shown, Stage
from mathgames.maths.generate import Focus
from mathgames.maths.outcomes import Outcome
from tests.games.the_number.sitting import ROUND, Sitting


def at_turn(turn, level=2, rounds_before=0):
    sitting = Sitting(focus=Focus(level=level))
    sitting.play(*(ROUND * rounds_before), *ROUND[: turn - 1])
    sitting.write(*ROUND[turn - 1])
    sitting.moment.evidence.clear()
    return sitting


def test_the_pupil_orders_the_numbers_then_works_out_their_score():
    assert at_turn(1).do_steps(0) == [(Chore.ORDER, (999, 444, 0)), (Chore.SCORE, (9, 2))]


def test_a_zero_or_a_copied_digit_is_no_attempt():
    sitting = at_turn(1)
    assert [len(sitting.do_steps(seat)) for seat in (1, 2)] == [1, 1]


def test_spotting_shared_digits_stays_out_of_accuracy():
    sitting = at_turn(2)
    assert sitting.view().chore == Chore.APPROVE
    sitting.answer(0)
    assert (sitting.view().spotted, sitting.moment.evidence) == (True, [])


def test_a_wrong_pick_is_explained_before_the_next_step():
    sitting = at_turn(2)
    sitting.answer(0, "111")
    view = sitting.view()
    assert (view.stage, view.spotted) == (Stage.EXPLAIN, False)
    assert all(each.stands and each.points is None for each in view.shown)


@pytest.mark.parametrize("values", [(), ("123",), ("x",)])
def test_a_pick_is_at_least_one_of_the_numbers_shown(values):
    with pytest.raises(RefusedMove):
        at_turn(2).send(0, "answer", *values)


def test_a_younger_pupil_adds_the_digit_points_to_their_round():
    assert at_turn(5).do_steps(0) == [(Chore.SCORE, (5, 8)), (Chore.DIGIT_POINTS, (63, 5))]


def test_an_older_pupil_adds_up_the_whole_sheet_and_both_rounds():
    assert at_turn(5, level=6, rounds_before=1).do_steps(0)[1:] == [
        (Chore.SHEET, (11, 11, 11, 12, 18, 5)),
        (Chore.GAME_TOTAL, (68, 68)),
    ]


def test_a_pupil_without_the_bonus_keeps_a_running_total():
    assert at_turn(2).do_steps(1)[-1] == (Chore.RUNNING_TOTAL, (4, 3))


def test_an_older_pupil_who_scored_nothing_finds_the_gap_to_the_leader():
    sitting = Sitting(focus=Focus(level=6))
    sitting.play(ROUND[0])
    sitting.write("888", "311", "111")
    assert sitting.do_steps(1)[-1] == (Chore.GAP, (22, 4))


def test_a_wrong_answer_is_explained_and_the_game_goes_on_with_the_true_score():
    sitting = at_turn(1)
    sitting.answer(0)
    sitting.answer(0, 12)
    assert (sitting.view().stage, sitting.view().last.outcome) == (Stage.EXPLAIN, Outcome.WRONG)
    sitting.send(0, "next")
    assert sitting.view().my_sheet.total == 11


def test_a_hinted_answer_is_counted_apart():
    sitting = at_turn(1)
    assert sitting.view().hint is None
    sitting.send(0, "hint")
    assert sitting.view().hint
    sitting.answer(0)
    assert sitting.view().last.outcome == Outcome.HINTED


def test_the_view_gives_away_no_order_verdict_or_points_that_are_yet_to_be_worked_out():
    sitting = Sitting()
    sitting.write("513", "761", "444")
    assert sitting.view().shown == [Shown(0, "513"), Shown(1, "761"), Shown(2, "444")]
    sitting.answer(0)
    view = sitting.view()
    assert [each.points for each in view.shown] == [None] * 3
    assert [(sheet.total, sheet.crossed_out) for sheet in view.sheets] == [(0, "")] * 3


def test_the_reveal_says_which_digits_knock_out_which_number():
    sitting = Sitting()
    sitting.write("513", "761", "444")
    sitting.do_steps(0)
    assert sitting.view().shown == [
        Shown(1, "761", stands=False, shared="1", knocked_out_by="513", points=0),
        Shown(0, "513", stands=True, knocks_out="1", bonus=2, points=7),
        Shown(2, "444", stands=True, points=4),
    ]
