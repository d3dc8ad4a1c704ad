"""The published rules, the house rules and the class rules, one round at a time."""

from random import Random
from statistics import mean

import pytest

from mathgames.games.contract import Result
from mathgames.games.errors import IllegalMove
from mathgames.games.hamster_shopping import rules
from mathgames.games.hamster_shopping.deck import shuffled_deck
from mathgames.games.hamster_shopping.rules import Card, Claim, Round
from mathgames.maths.wallets import CLASSIC, prices

APPLE, BOAT, BOOK = 0, 1, 2
EXACT = {APPLE: (100, 37), BOAT: (62, 37, 16), BOOK: (31, 4)}
WRONG = (4,)


def deal(*claims, class_rules=False):
    """Four seats. The apple has 1 nut, the boat 3 and the book 2."""
    cards = [Card((137,) * 4, 1), Card((115,) * 4, 3), Card((35,) * 4, 2)]
    round_ = Round(cards, [CLASSIC] * 4, class_rules)
    for claim in claims:
        assert round_.claim(claim)
    return round_


def exact(seat, card):
    return Claim(seat, card, EXACT[card])


def wrong(seat, card):
    return Claim(seat, card, WRONG)


def nuts(round_):
    return rules.totals([round_], 4)


def test_the_deck_has_32_different_items_with_one_to_three_nuts():
    deck = shuffled_deck(CLASSIC, Random(1))
    assert len({card.item for card in deck}) == len(deck) == 32
    assert {card.nuts for card in deck} == {1, 2, 3}


def test_harder_prices_carry_more_nuts():
    deck = shuffled_deck(CLASSIC, Random(1))
    easy, middle, hard = (
        mean(card.question.difficulty for card in deck if card.nuts == count) for count in (1, 2, 3)
    )
    assert easy < middle < hard


def test_a_wallet_with_few_prices_still_fills_a_deck():
    deck = shuffled_deck((1, 2, 3, 4, 5, 6), Random(1))
    assert len(deck) == 32
    assert {card.question.price for card in deck} == set(range(7, 22))


def test_each_price_of_the_classic_wallet_has_one_answer():
    assert CLASSIC == (4, 16, 31, 37, 62, 100)
    assert len(prices(CLASSIC)) == 63


@pytest.mark.parametrize("notes", [(6, 1), (5, 2), (4, 2, 1)])
def test_where_several_choices_of_notes_reach_a_price_each_is_right(notes):
    round_ = Round([Card((7, 7), 2)], [(1, 2, 3, 4, 5, 6)] * 2)
    round_.claim(Claim(0, 0, notes))
    assert round_.takings() == {0: 0}


def test_whoever_finds_a_card_taken_goes_for_another():
    round_ = deal(exact(0, APPLE))
    assert not round_.claim(exact(1, APPLE))
    assert round_.claim(exact(1, BOAT))
    assert nuts(round_) == [1, 3, 0, 0]


def test_the_race_ends_when_every_card_is_claimed_and_leaves_one_player_out():
    round_ = deal(exact(3, APPLE), exact(0, BOAT))
    assert round_.left_out is None
    round_.claim(exact(1, BOOK))
    assert round_.left_out == 2


def test_whoever_paid_exactly_takes_the_card():
    assert nuts(deal(exact(0, APPLE), exact(1, BOAT), exact(2, BOOK))) == [1, 3, 2, 0]


@pytest.mark.parametrize("notes", [(100, 37, 4), (100, 31)])
def test_too_much_is_as_wrong_as_too_little(notes):
    assert nuts(deal(Claim(0, APPLE, notes), exact(1, BOAT), exact(2, BOOK))) == [0, 3, 2, 1]


def test_the_player_without_a_claim_picks_one_wrongly_paid_card_and_the_rest_are_discarded():
    round_ = deal(wrong(0, APPLE), wrong(1, BOAT), exact(2, BOOK))
    with pytest.raises(IllegalMove, match="wrongly paid"):
        round_.pick(BOOK)
    round_.pick(APPLE)
    assert nuts(round_) == [0, 0, 2, 1]


def test_a_player_who_does_not_choose_gets_the_wrongly_paid_card_with_most_nuts():
    assert nuts(deal(wrong(0, APPLE), wrong(1, BOAT), wrong(2, BOOK))) == [0, 0, 0, 3]


def test_most_nuts_wins_and_equal_nuts_share_the_win():
    first = deal(exact(0, APPLE), exact(1, BOAT), exact(2, BOOK))
    second = deal(exact(2, APPLE), exact(3, BOAT), exact(0, BOOK))
    assert Result.of(nuts(first)).winners == [1]
    assert Result.of(rules.totals([first, second], 4)) == Result([3, 3, 3, 3], [0, 1, 2, 3])


def test_a_claim_needs_at_least_one_note():
    round_ = deal()
    with pytest.raises(IllegalMove, match="at least one note"):
        round_.claim(Claim(0, APPLE, ()))
    assert round_.claim(wrong(0, APPLE))


def test_a_claim_is_final():
    round_ = deal(wrong(0, APPLE))
    with pytest.raises(IllegalMove, match="final"):
        round_.claim(exact(0, BOAT))
    assert round_.claim(exact(1, BOAT))


def test_when_a_race_runs_out_exact_payers_take_their_cards_and_all_others_are_discarded():
    round_ = deal(exact(0, APPLE), wrong(1, BOAT))
    with pytest.raises(IllegalMove, match="runs out of time"):
        round_.pick(BOAT)
    assert nuts(round_) == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("late_payment", "won"), [(exact(3, APPLE), 3), (wrong(3, APPLE), 0), (None, 0)]
)
def test_by_the_class_rules_only_an_exact_late_payment_earns_the_pick(late_payment, won):
    round_ = deal(exact(0, APPLE), wrong(1, BOAT), exact(2, BOOK), class_rules=True)
    if late_payment:
        round_.pay_late(late_payment)
    assert nuts(round_) == [1, 0, 2, won]


def test_a_late_payment_takes_no_card_from_an_exact_payer():
    round_ = deal(exact(0, APPLE), exact(1, BOAT), exact(2, BOOK), class_rules=True)
    round_.pay_late(exact(3, BOAT))
    assert nuts(round_) == [1, 3, 2, 0]


def test_only_the_player_without_a_claim_pays_late_and_only_once():
    round_ = deal(exact(0, APPLE), wrong(1, BOAT), exact(2, BOOK), class_rules=True)
    with pytest.raises(IllegalMove, match="without a claim"):
        round_.pay_late(exact(1, BOAT))
    round_.pay_late(wrong(3, BOAT))
    with pytest.raises(IllegalMove, match="once"):
        round_.pay_late(exact(3, BOAT))
