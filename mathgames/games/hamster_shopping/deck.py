"""The deck of 32 cards that goes with a wallet."""

from functools import lru_cache
from random import Random

from msgspec import Struct

from mathgames.games.hamster_shopping.items import ITEMS
from mathgames.games.hamster_shopping.rules import NUTS, Notes
from mathgames.maths.questions import Question, payment
from mathgames.maths.wallets import prices


class DeckCard(Struct, frozen=True):
    item: str
    question: Question
    nuts: int


@lru_cache(maxsize=256)
def payments(wallet: Notes) -> tuple[Question, ...]:
    """Every price that takes some adding, which a single note does not."""
    return tuple(payment(wallet, price) for price in prices(wallet) if price not in wallet)


def shuffled_deck(wallet: Notes, dice: Random) -> list[DeckCard]:
    """Harder prices carry more nuts. A price comes twice only if the wallet has too few."""
    on_offer = dice.sample(payments(wallet), len(payments(wallet)))
    questions = [on_offer[number % len(on_offer)] for number in range(len(ITEMS))]
    questions.sort(key=lambda question: question.difficulty)
    items = dice.sample(list(ITEMS), len(ITEMS))
    deck = [
        DeckCard(item, question, NUTS[rank * len(NUTS) // len(ITEMS)])
        for rank, (item, question) in enumerate(zip(items, questions, strict=True))
    ]
    dice.shuffle(deck)
    return deck
