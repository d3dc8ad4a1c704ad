"""The table's page, as the server draws it in each phase."""

import datetime
import re

import msgspec
import pytest
from django.urls import reverse
from django.utils import timezone

from mathgames.games.contract import Options
from mathgames.games.hamster_shopping.phases import Phase
from mathgames.play import matches
from mathgames.play.models import Match
from tests.clients import client_of
from tests.games.hamster_shopping.shopping import PUPIL, Shopping


@pytest.fixture
def draw(school, pupils):
    """Draws a game as seat 0 sees it."""
    now, client = timezone.now(), client_of(pupils[0])
    match = matches.start(school, "hamster-shopping", "table", pupils[:4], Options(), now)

    def page_of(game):
        Match.objects.filter(pk=match.pk).update(
            state=msgspec.json.encode(game.table).decode(),
            clock_zero=timezone.now() - datetime.timedelta(seconds=game.moment.now),
            due_at=None,
        )
        return client.get(reverse("match", args=[match.pk]), headers={"HX-Request": "true"}).text

    return page_of


@pytest.mark.parametrize("memory", [False, True])
def test_the_page_offers_just_the_moves_that_are_open(draw, memory):
    game = Shopping([PUPIL] * 4, class_rules=True, fair=True, memory=memory)
    for _ in game.through_a_round():
        view = game.view()
        verb = "pick" if view.phase == Phase.PICK else "claim"
        moves = [f"{verb}:{card.index}" for card in view.offered] or ["next"] * view.my_turn
        assert re.findall(r'name="action" value="(.*?)"', draw(game)) == moves


def test_enter_presses_a_card_only_when_it_is_the_last_one_free(draw):
    game = Shopping([PUPIL] * 4).reveal()
    game.pay(1, 0)
    assert draw(game).count('class="card second"') == 2
    game.pay(2, 1)
    assert '<button id="card-C" class="card"' in draw(game)


def test_picked_notes_outlast_others_claims_and_the_end_of_the_race(draw):
    game = Shopping([PUPIL] * 4, class_rules=True).reveal()
    for seat in (1, 2, 3):
        game.pay(seat, seat - 1)
        assert 'id="notes-1-race" hx-preserve="true"' in draw(game)


def test_the_checkout_explains_only_ones_own_mistake(draw):
    game = Shopping([PUPIL] * 4).reveal()
    for seat, exact in enumerate((True, False, True)):
        game.pay(seat, seat, exact)
    assert "Not exact" in draw(game)
    assert "You paid" not in draw(game)
    game.reveal()
    for seat, exact in enumerate((False, True, True)):
        game.pay(seat, seat, exact)
    assert f"The price was {game.round.cards[0].prices[0]}." in draw(game)


def test_the_end_names_the_winner_and_shows_ones_shopping(draw):
    game = Shopping([PUPIL] * 4, class_rules=True, length=1).reveal()
    for seat in range(4):
        game.pay(seat, seat % 3, exact=seat == 0)
    game.all_go_on()
    assert "You win!" in draw(game)
    assert f"items/{game.round.cards[0].item}.svg" in draw(game)
