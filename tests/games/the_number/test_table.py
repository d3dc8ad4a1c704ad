import pytest

from mathgames.games.contract import Move, Player
from mathgames.games.errors import IllegalMove, MalformedMove, StaleMove
from mathgames.games.tables import Progress
from mathgames.games.the_number.table import LOOKING_SECONDS, STEP_SECONDS, WRITING_SECONDS
from mathgames.games.the_number.view import Stage
from mathgames.maths.outcomes import Outcome
from tests.games.the_number.sitting import COMPUTER, PUPIL, ROUND, Sitting


def outcomes(sitting, seat):
    return [each.outcome for each in sitting.moment.evidence if each.seat == seat]


def test_a_game_is_two_rounds_that_each_start_with_all_digits_free():
    sitting = Sitting()
    sitting.play(*ROUND)
    assert (sitting.table.result(), sitting.view().my_sheet.crossed_out) == (None, "")
    sitting.play(*ROUND)
    assert sitting.table.result().totals[0] == 2 * 68
    assert [sheet.wins for sheet in sitting.view().sheets] == [True, False, False]


def test_a_short_game_is_one_round():
    sitting = Sitting(length=1)
    sitting.play(*ROUND)
    assert sitting.view().stage == Stage.OVER
    assert sitting.table.record()["length"] == 1


def test_numbers_are_revealed_only_when_all_have_written():
    sitting = Sitting()
    sitting.write("761", "513")
    view = sitting.view(2)
    assert ([sheet.ready for sheet in view.sheets], view.shown) == ([True, True, False], [])
    sitting.send(2, "write", "4", "4", "4")
    assert [each.number for each in sitting.view(2).shown] == ["761", "513", "444"]


def test_a_refused_number_leaves_the_player_to_write_another():
    sitting = Sitting()
    sitting.play(ROUND[0])
    with pytest.raises(IllegalMove):
        sitting.send(0, "write", "981")
    with pytest.raises(MalformedMove):
        sitting.send(0, "write", "81")
    sitting.send(0, "write", "881")
    assert sitting.view().number == "881"


def test_a_second_tap_is_stale():
    sitting = Sitting()
    move = Move("write", sitting.view().step, ("123",))
    sitting.table.apply(0, move, sitting.moment)
    with pytest.raises(StaleMove):
        sitting.table.apply(0, move, sitting.moment)


def test_a_move_is_not_stale_because_someone_else_moved():
    sitting = Sitting()
    step = sitting.view(2).step
    sitting.write("761", "513")
    assert sitting.view(2).step == step


def test_a_pupil_with_no_free_digit_sits_the_turn_out():
    sitting = Sitting()
    sitting.play(*[(n, n, other) for n, other in [("012", "999"), ("345", "888"), ("678", "777")]])
    sitting.play(("999", "999", "000"))
    assert sitting.view().stage == Stage.SIT_OUT
    sitting.send(0, "next")
    sitting.send(1, "next")
    sitting.send(2, "write", "555")
    assert [each.number for each in sitting.view().shown] == ["555"]


def test_without_time_limits_nothing_falls_due():
    assert Sitting().table.due() is None


def test_who_writes_nothing_in_time_scores_nothing_and_then_has_their_seat_minded():
    sitting = Sitting(time_limits=True)
    sitting.write("761", "513")
    sitting.wait(WRITING_SECONDS)
    assert [each.seat for each in sitting.view().shown] == [0, 1]
    assert sitting.view(2).stage == Stage.AWAY
    sitting.finish_turn()
    sitting.write("888", "777")
    assert len(sitting.view().shown) == 3
    assert outcomes(sitting, 2) == []


def test_extra_time_lengthens_a_pupils_limit():
    sitting = Sitting([PUPIL, PUPIL, Player(time_factor=1.5)], time_limits=True)
    assert [sitting.view(seat).deadline for seat in (0, 2)] == [60, 90]


def test_a_step_that_times_out_is_not_a_wrong_answer():
    sitting = Sitting(time_limits=True)
    sitting.write(*ROUND[0])
    sitting.wait(STEP_SECONDS)
    assert outcomes(sitting, 0) == [Outcome.TIMED_OUT]


def test_lingering_over_the_reveal_does_not_cost_the_seat():
    sitting = Sitting([PUPIL, COMPUTER, COMPUTER], time_limits=True)
    sitting.write("555")
    sitting.do_steps(0)
    sitting.wait(LOOKING_SECONDS)
    assert (sitting.view().stage, sitting.view().turn) == (Stage.WRITE, 2)


def test_a_pupil_who_drops_out_does_not_stall_the_table():
    sitting = Sitting()
    sitting.write("761", "513")
    sitting.table.leave(2, Outcome.DISCONNECTED, sitting.moment)
    assert len(sitting.view().shown) == 3


def test_a_number_written_before_dropping_out_is_played():
    sitting = Sitting()
    sitting.write("761")
    sitting.table.leave(0, Outcome.DISCONNECTED, sitting.moment)
    sitting.send(1, "write", "513")
    sitting.send(2, "write", "444")
    assert sitting.view(1).shown[0].number == "761"


def test_a_table_waits_while_no_pupil_is_there_and_goes_on_when_one_returns():
    sitting = Sitting([PUPIL, PUPIL, COMPUTER])
    sitting.write("761")
    for seat in (0, 1):
        sitting.table.leave(seat, Outcome.DISCONNECTED, sitting.moment)
    assert sitting.table.turns_played == 0
    sitting.table.come_back(0, sitting.moment)
    assert sitting.table.turns_played == 1


def test_a_latecomer_takes_over_a_computer_players_seat():
    sitting = Sitting([PUPIL, PUPIL, COMPUTER])
    sitting.table.seat_latecomer(2, PUPIL, sitting.moment)
    sitting.write("761", "513", "444")
    assert sitting.view(2).my_shown.number == "444"


def test_winding_up_finishes_the_round_and_scores():
    sitting = Sitting()
    sitting.play(ROUND[0])
    sitting.table.wind_up()
    sitting.play(*ROUND[1:])
    assert sitting.table.result().totals[0] == 68
    assert sitting.table.progress() == Progress(5, of=5)


def test_stopping_counts_whole_rounds_and_leaves_open_questions_unanswered():
    sitting = Sitting()
    sitting.play(*ROUND)
    sitting.write(*ROUND[0])
    sitting.table.stop(sitting.moment)
    assert sitting.table.result().totals[0] == 68
    assert outcomes(sitting, 0)[-1] == Outcome.UNANSWERED


def test_a_game_stopped_in_its_first_round_shows_no_winner():
    sitting = Sitting()
    sitting.table.stop(sitting.moment)
    assert not any(sheet.wins for sheet in sitting.view().sheets)
