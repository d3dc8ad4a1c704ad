"""Wallets of six different notes, and what they can pay."""

import random
from collections.abc import Sequence
from functools import lru_cache

from mathgames.maths.levels import level_of

Wallet = tuple[int, ...]

NOTES_IN_A_WALLET = 6
CLASSIC: Wallet = (4, 16, 31, 37, 62, 100)

# The coins and notes in everyday use, in hundredths.
REAL_MONEY: dict[str, Wallet] = {
    "EUR": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000),
    "GBP": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000),
    "USD": (1, 5, 10, 25, 100, 500, 1000, 2000, 5000),
}

# For each level, the pools that its notes come from, and how many come from each.
_NOTES: dict[int, tuple[tuple[Sequence[int], int], ...]] = {
    1: ((range(1, 5), 3), (range(5, 10), 2), ((10,), 1)),
    2: ((range(1, 10), 4), (range(10, 15), 1), ((20, 30), 1)),
    3: ((range(2, 10), 3), (range(11, 36), 2), (range(40, 70, 10), 1)),
    4: ((range(2, 10), 2), (range(11, 50), 3), (range(50, 110, 10), 1)),
    5: ((range(3, 10), 1), (range(11, 70), 4), ((100,), 1)),
    6: ((range(3, 10), 1), (range(12, 100), 4), (range(100, 250, 10), 1)),
    7: ((range(12, 100), 4), (range(105, 300, 5), 2)),
    8: ((range(12, 100), 3), (range(101, 300), 3)),
    9: ((range(23, 100), 2), (range(101, 400), 4)),
    10: ((range(46, 100), 1), (range(111, 500), 5)),
}


def wallet_for(difficulty: float, rng: random.Random) -> Wallet:
    """Hamster dollars, with a good choice of prices near this difficulty."""
    pools = _NOTES[level_of(difficulty)]
    return tuple(sorted(note for pool, count in pools for note in rng.sample(pool, count)))


def real_money(currency: str) -> Wallet:
    """A currency that we do not know gets the euro's values, which many share."""
    return REAL_MONEY.get(currency, REAL_MONEY["EUR"])


def real_wallet(currency: str, rng: random.Random) -> Wallet:
    """Six real coins and notes."""
    money = real_money(currency)
    coins = rng.sample([value for value in money if value < 100], rng.choice((3, 4)))
    wholes = [value for value in money if value >= 100]
    return tuple(sorted(coins + rng.sample(wholes, NOTES_IN_A_WALLET - len(coins))))


def prices(wallet: Sequence[int]) -> list[int]:
    """Every price that the wallet pays exactly, lowest first."""
    return sorted(set(_sums(tuple(wallet))[1:]))


def ways_to_pay(wallet: Sequence[int], price: int) -> list[tuple[int, ...]]:
    """Every choice of notes that makes the price: fewest notes first, each highest first."""
    choices = [choice for choice, paid in enumerate(_sums(tuple(wallet))) if paid == price]
    ways = {
        tuple(sorted((note for i, note in enumerate(wallet) if choice >> i & 1), reverse=True))
        for choice in choices
        if choice
    }
    return sorted(ways, key=lambda notes: (len(notes), [-note for note in notes]))


def near_misses(wallet: Sequence[int], price: int) -> int:
    """How many wrong sums of notes lie a small slip away from the price."""
    slips = {price + slip for slip in (-10, -2, -1, 1, 2, 10)} if price > 20 else set()
    return len(slips.intersection(_sums(tuple(wallet))))


@lru_cache(maxsize=256)
def _sums(wallet: Wallet) -> tuple[int, ...]:
    """The sum of each choice of notes. Bit i of an index says whether note i is chosen."""
    sums = [0]
    for note in wallet:
        sums += [paid + note for paid in sums]
    return tuple(sums)
