import pytest
from django.core.exceptions import ValidationError

from mathgames.maths.wallets import CLASSIC
from mathgames.play.assignments.fields import WalletField


@pytest.mark.parametrize(
    "typed",
    [
        "4, 16, 31, 37, 62, 100",
        "100 62 37 31 16 4",
        " 4,16,31,37,62,100, ",
        "$4; $16; $31; $37; $62; $100.",
        "4, 16, 31, 37, 62 and 100",
        "4\t16\n31/37 62\N{NO-BREAK SPACE}100",
        "４、１６、３１、３７、６２、１００",
    ],
)
def test_a_wallet_is_read_as_people_type_it(typed):
    assert WalletField().clean(typed) == CLASSIC


@pytest.mark.parametrize("typed", [None, "", "  "])
def test_a_blank_wallet_is_empty(typed):
    assert WalletField().clean(typed) == ()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1 2 3 4 5", "six notes, not 5"),
        ("1 2 3 4 5 6 7", "six notes, not 7"),
        ("1 2 5 5 10 20", "5 comes more than once"),
        ("0 1 2 3 4 5", "“0” is not a whole number from 1 to 999"),
        ("-1 2 3 4 5 6", "“-1”"),
        ("0.50 1 2 3 4 5", "“0.50”"),
        ("1 2 3 4 5 1000", "“1000”"),
        ("1 2 3 4 five 6", "“five”"),
        ("1 2 3 4 5 ²", "“²”"),
        ("9" * 5000, "too long"),
    ],
)
def test_a_wrong_wallet_is_refused_with_the_reason(typed, reason):
    with pytest.raises(ValidationError, match=reason):
        WalletField().clean(typed)
