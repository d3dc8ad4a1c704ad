import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathgames.maths import questions
from mathgames.maths.answers import UnreadableAnswer, mark, parse_amount
from mathgames.maths.outcomes import Outcome
from tests.maths.samples import thorough


@pytest.mark.parametrize(
    "text", ["3.50", "3,50", "3.5", " 3 , 50 ", "€3.50", "3,50\xa0€", "£ 3.5", "03.50", "３．５０"]
)
def test_money_may_have_a_comma_or_a_point_a_sign_and_stray_spaces(text):
    assert parse_amount(text, decimals=True) == 350


@pytest.mark.parametrize(("text", "cents"), [("3", 300), ("3.", 300), (",05", 5), ("0", 0)])
def test_money_may_leave_out_either_side_of_the_point(text, cents):
    assert parse_amount(text, decimals=True) == cents


@pytest.mark.parametrize("text", ["1025", " 10 25 ", "1,025", "1.025", "1025.00", "$1025"])
def test_a_whole_number_may_have_stray_spaces_and_a_thousands_sign(text):
    assert parse_amount(text, decimals=False) == 1025


@pytest.mark.parametrize(
    ("text", "decimals", "advice"),
    [
        ("", False, "as a number"),
        ("ten", True, "as a number"),
        ("²", False, "as a number"),
        ("-5", False, "whole number"),
        ("5+5", False, "whole number"),
        ("1e3", False, "whole number"),
        ("2.5", False, "whole number"),
        ("3.505", True, "like 3.50"),
        ("3..5", True, "like 3.50"),
        ("3 50", True, "like 3.50"),  # 3.50 or 350: a wrong guess would count against the pupil
        ("1234567", False, "too long"),
        ("9" * 100_000, True, "too long"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_junk_is_asked_for_again_with_advice(text, decimals, advice):
    with pytest.raises(UnreadableAnswer, match=advice):
        parse_amount(text, decimals)


@thorough
@given(st.text() | st.text("0123456789., €-"), st.booleans())
def test_any_text_is_a_small_number_or_is_asked_for_again(text, decimals):
    try:
        amount = parse_amount(text, decimals)
    except UnreadableAnswer:
        return
    assert 0 <= amount < 10**8


@pytest.mark.parametrize(
    ("answer", "seconds", "hinted", "outcome"),
    [
        ((15,), 6, False, Outcome.RIGHT),
        ((15,), 0.5, False, Outcome.RIGHT),
        ((15,), 600, False, Outcome.RIGHT),
        ((14,), 6, False, Outcome.WRONG),
        ((14,), 0.5, False, Outcome.RUSHED),
        ((14,), 0.5, True, Outcome.RUSHED),
        ((15,), 6, True, Outcome.HINTED),
        ((14,), 6, True, Outcome.HINTED),
        ((), 6, False, Outcome.UNANSWERED),
    ],
)
def test_hinted_rushed_and_unanswered_stand_apart(answer, seconds, hinted, outcome):
    assert mark(questions.total((8, 7)), answer, seconds, hinted) == outcome


def test_only_a_right_order_is_written_with_greater_than():
    ordering = questions.order((316, 12, 450))
    assert questions.describe_answer(ordering, (450, 316, 12)) == "450 > 316 > 12"
    assert questions.describe_answer(ordering, (12, 316, 450)) == "12, 316, 450"
