import pytest

from mathgames.games.contract import Result
from mathgames.games.errors import IllegalMove, MalformedMove
from mathgames.games.the_number.rules import DIGITS, Round, check_number, judge, totals


def played(*turns):
    round_ = Round()
    for numbers in turns:
        round_.play(numbers)
    return round_


def points(numbers, turn=0):
    return [v.points for v in sorted(judge(numbers, turn), key=lambda v: v.seat)]


def approved(numbers):
    return [v.number for v in judge(numbers, 0) if v.approved]


@pytest.mark.parametrize("number", ["000", "007", "110", "999"])
def test_digits_may_repeat_and_a_leading_zero_is_a_digit(number):
    assert played([number, None, None]).crossed_out(0) == "".join(sorted(set(number)))


@pytest.mark.parametrize("number", ["", "12", "1234", "-12", "1.2", "abc", "١٢٣"])
def test_a_number_has_three_digits(number):
    with pytest.raises(MalformedMove, match="three digits"):
        check_number(number, DIGITS)


def test_numbers_are_ordered_from_highest_to_lowest():
    assert [v.number for v in judge(["099", "761", "100"], 0)] == ["761", "100", "099"]


def test_a_number_that_shares_a_digit_with_a_lower_one_is_eliminated():
    assert approved(["761", "513", "444", "444"]) == ["513", "444", "444"]


def test_an_eliminated_number_still_eliminates_higher_ones():
    assert approved(["988", "811", "100"]) == ["100"]


def test_a_leading_zero_eliminates_like_any_other_digit():
    assert approved(["900", "555", "011"]) == ["555", "011"]


def test_equal_numbers_do_not_eliminate_each_other():
    assert approved(["444", "444", "444"]) == ["444"] * 3


def test_equal_numbers_fall_together_to_a_lower_one():
    assert approved(["444", "444", "411"]) == ["411"]


def test_the_lowest_number_is_always_approved():
    assert approved(["321", "231", "123"]) == ["123"]


def test_an_eliminated_number_scores_nothing_and_crosses_out_nothing():
    round_ = played(["761", "513", "444"])
    assert (round_.points(0), round_.free(0)) == ([0], DIGITS)


def test_an_approved_number_scores_its_first_digit():
    assert points(["999", "412", "033"])[1:] == [4, 0]


def test_an_approved_numbers_digits_are_crossed_out():
    assert played(["761", "513", "444"]).crossed_out(1) == "135"


@pytest.mark.parametrize(("turn", "bonus"), list(enumerate([2, 3, 4, 6, 8])))
def test_the_highest_approved_number_adds_the_turns_bonus(turn, bonus):
    verdicts = judge(["761", "513", "444"], turn)
    assert [v.bonus for v in verdicts] == [0, bonus, 0]


def test_turn_five_doubles_the_first_digit_but_not_the_bonus():
    assert points(["522", "444", "111"], turn=4) == [18, 8, 2]


def test_players_who_share_the_highest_approved_number_each_get_the_whole_bonus():
    assert points(["777", "777", "111"]) == [9, 9, 1]


def test_a_number_with_a_crossed_out_digit_is_refused_with_the_reason():
    round_ = played(["761", "513", "444"])
    with pytest.raises(IllegalMove, match="digit 3 is crossed out"):
        round_.play(["999", "830", "000"])
    assert len(round_.turns) == 1


def test_a_player_with_no_free_digit_writes_nothing():
    round_ = played(*([number, None, None] for number in ["012", "345", "678", "999"]))
    with pytest.raises(IllegalMove, match="no free digit"):
        round_.play(["999", None, None])
    round_.play([None, "111", "222"])
    assert round_.points(0)[-1] == 0


def test_a_player_who_writes_nothing_scores_nothing_and_eliminates_nobody():
    round_ = played(["900", None, "555"])
    assert [round_.points(seat) for seat in range(3)] == [[11], [0], [5]]


def test_crossed_out_digits_add_a_point_each_only_after_turn_five():
    round_ = played(["012", None, None], ["345", None, None], *[[None] * 3] * 2)
    before = round_.total(0)
    round_.play([None] * 3)
    assert (before, round_.total(0)) == (8, 8 + 6)


def test_the_highest_sum_of_both_rounds_wins():
    idle = [[None] * 3] * 4
    rounds = [played(["999", "777", "000"], *idle), played(["000", "777", "888"], *idle)]
    assert Result.of(totals(rounds, 3)) == Result([13, 16, 12], winners=[1])


def test_equal_sums_share_the_win():
    round_ = played(["777", "777", "111"], *[[None] * 3] * 4)
    assert Result.of(totals([round_], 3)).winners == [0, 1]
