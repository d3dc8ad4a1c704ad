"""A game from phase to phase, and the evidence that it leaves."""

import pytest

from mathgames.games.errors import IllegalMove, MalformedMove, StaleMove
from mathgames.games.hamster_shopping.phases import COUNTDOWN_SECONDS, Phase
from mathgames.maths.generate import Focus
from mathgames.maths.outcomes import Outcome
from mathgames.maths.wallets import CLASSIC
from tests.games.hamster_shopping.shopping import COMPUTER, PUPIL, THINKING_SECONDS, Shopping


def test_cards_turn_for_all_at_once_after_everyone_is_ready():
    game = Shopping()
    game.send(0, "next")
    game.send(1, "next")
    game.wait(600)
    assert game.view().phase == Phase.READY
    game.send(2, "next")
    assert {game.view(seat).deadline for seat in range(3)} == {600 + COUNTDOWN_SECONDS}
    game.wait(COUNTDOWN_SECONDS)
    assert all(card.face for seat in range(3) for card in game.view(seat).cards)


def test_nobody_claims_during_the_countdown():
    game = Shopping()
    game.all_go_on()
    with pytest.raises(StaleMove):
        game.send(0, "claim", 0, 100, step="1-race")
    game.wait(COUNTDOWN_SECONDS)
    game.send(0, "claim", 0, 100, step="1-race")
    assert game.view().cards[0].claimed_by == 0


@pytest.mark.parametrize(("players", "cards"), [(2, 9), (3, 18), (4, 27)])
def test_a_game_has_nine_rounds_with_one_card_fewer_than_players(players, cards):
    game = Shopping([PUPIL] * players)
    for _ in range(9):
        assert game.table.result() is None
        game.play_round()
    game.all_go_on()
    dealt = [card for round_ in game.table.rounds for card in round_.cards]
    assert len({card.item for card in dealt}) == len(dealt) == cards
    assert sum(game.table.result().totals) == sum(card.nuts for card in dealt)


def test_everyone_has_the_same_six_notes_again_in_each_round():
    game = Shopping()
    game.play_round()
    game.reveal()
    assert {game.view(seat).wallet for seat in range(3)} == {CLASSIC}


def test_a_teacher_can_enter_the_wallet_of_their_own_box():
    game = Shopping(focus=Focus(wallet=(100, 5, 37, 12, 48, 71))).reveal()
    assert game.view().wallet == (5, 12, 37, 48, 71, 100)
    game.pay(0, 0)
    assert game.outcomes(0) == [Outcome.RIGHT]


def test_a_short_game_has_five_rounds():
    game = Shopping(length=5)
    for _ in range(5):
        game.play_round()
    game.all_go_on()
    assert game.table.result()
    assert game.table.record()["length"] == 5


def test_a_table_that_is_wound_up_finishes_its_round_and_scores():
    game = Shopping().reveal()
    game.table.wind_up()
    game.pay(0, 0)
    game.pay(1, 1)
    assert game.view().phase == Phase.CHECKOUT
    game.all_go_on()
    assert game.table.result().totals == [*(card.nuts for card in game.round.cards), 0]


def test_a_table_that_is_stopped_counts_whole_rounds_and_leaves_open_payments_unanswered():
    game = Shopping()
    game.play_round()
    after_one_round = game.nuts
    game.reveal().pay(0, 0)
    game.table.stop(game.moment)
    assert game.table.result().totals == after_one_round
    assert game.outcomes(2) == [Outcome.UNANSWERED]


def test_being_beaten_to_a_card_is_no_wrong_answer_and_the_clock_starts_again():
    game = Shopping().reveal()
    game.pay(0, 0)
    game.pay(1, 0, exact=False)
    assert (game.view(1).beaten_to, game.view(1).my_turn) == (0, True)
    assert game.outcomes(1) == []
    game.pay(1, 1)
    assert game.outcomes(1) == [Outcome.RIGHT]
    assert game.moment.evidence[-1].seconds == pytest.approx(THINKING_SECONDS)


def test_anothers_claim_does_not_make_a_move_stale():
    game = Shopping().reveal()
    step = game.view(1).step
    game.pay(0, 0)
    game.pay(1, 1, step=step)
    assert game.round.claim_on(1).seat == 1


def test_a_claim_from_the_last_round_is_stale():
    game = Shopping()
    game.play_round()
    game.reveal()
    with pytest.raises(StaleMove):
        game.pay(0, 0, step="1-race")
    game.pay(0, 0, step="2-race")
    assert game.round.claim_on(0)


@pytest.mark.parametrize(
    ("values", "error"),
    [
        ((), MalformedMove),
        (("x", 4), MalformedMove),
        ((0,), IllegalMove),
        ((2, 4), IllegalMove),
        ((0, 5), IllegalMove),
        ((0, 4, 4), IllegalMove),
    ],
)
def test_a_bad_claim_is_refused_and_the_pupil_can_try_again(values, error):
    game = Shopping().reveal()
    with pytest.raises(error):
        game.send(0, "claim", *values)
    game.pay(0, 0)
    assert game.outcomes(0) == [Outcome.RIGHT]


def test_in_classic_play_the_player_without_a_claim_makes_no_attempt():
    game = Shopping()
    game.play_round()
    assert (game.view(2).phase, game.view(2).left_out) == (Phase.CHECKOUT, 2)
    assert game.outcomes(2) == []


def test_the_player_without_a_claim_chooses_among_wrongly_paid_cards():
    game = Shopping().reveal()
    game.pay(0, 0, exact=False)
    game.pay(1, 1, exact=False)
    assert game.table.waited_for == [2]
    with pytest.raises(StaleMove):
        game.send(0, "pick", 1)
    game.send(2, "pick", 1)
    assert [card.won_by for card in game.view().cards] == [None, 2]


def test_a_single_wrongly_paid_card_needs_no_choosing():
    game = Shopping().reveal()
    game.pay(0, 0, exact=False)
    game.pay(1, 1)
    assert [card.won_by for card in game.view().cards] == [2, 1]


def test_the_checkout_explains_a_pupils_own_mistake():
    game = Shopping().reveal()
    game.pay(0, 0, exact=False)
    game.pay(1, 1)
    view = game.view(0)
    assert [game.view(seat).needs_explaining for seat in range(3)] == [True, False, False]
    assert view.last.answer == game.right_notes(0, 0)[:1]
    assert view.last.question.price == game.round.cards[0].prices[0]


@pytest.mark.parametrize(("exact", "won_by"), [(True, 2), (False, None)])
def test_by_the_class_rules_the_player_without_a_claim_finishes_one_payment(exact, won_by):
    game = Shopping(class_rules=True).reveal()
    game.pay(0, 0, exact=False)
    game.pay(1, 1)
    game.wait(600)
    assert (game.view(2).phase, game.table.waited_for) == (Phase.LATE, [2])
    game.pay(2, 1, exact)
    assert game.view().cards[0].won_by == won_by
    assert game.outcomes(2) == [Outcome.RIGHT if exact else Outcome.WRONG]


def test_a_claim_that_loses_the_last_card_on_its_way_is_the_late_payment():
    game = Shopping(class_rules=True).reveal()
    step = game.view(2).step
    game.pay(0, 0)
    game.pay(1, 1)
    game.pay(2, 1, step=step)
    assert game.view(2).late_payment.exact


def test_nobody_waits_for_a_computer_players_late_payment():
    game = Shopping((PUPIL, COMPUTER), class_rules=True).reveal()
    game.send(0, "claim", 0, *game.right_notes(0, 0))
    assert game.view().phase == Phase.CHECKOUT
    assert game.view().late_payment.seat == 1


def test_in_the_memory_variant_notes_are_picked_only_once_the_cards_are_face_down():
    game = Shopping(memory=True).reveal()
    assert all(card.face for card in game.view().cards)
    assert game.view().wallet == ()
    with pytest.raises(StaleMove):
        game.send(0, "claim", 0, 100, step="1-race")
    game.all_go_on()
    assert not any(card.face for card in game.view().cards)
    game.pay(0, 0)
    assert game.outcomes(0) == [Outcome.RIGHT]
