"""The phases of a round at a table, and how long each may last."""

from enum import StrEnum


class Phase(StrEnum):
    READY = "ready"  # before the first round only; later, leaving the checkout says "ready"
    COUNTDOWN = "countdown"
    MEMORISE = "memorise"
    RACE = "race"
    LATE = "late"
    PICK = "pick"
    CHECKOUT = "checkout"
    OVER = "over"


COUNTDOWN_SECONDS = 3

# Before any extra time. Memorising always has its limit; the rest only with `time_limits`.
LIMITS = {
    Phase.READY: 60,
    Phase.MEMORISE: 10,
    Phase.RACE: 90,
    Phase.LATE: 60,
    Phase.PICK: 20,
    Phase.CHECKOUT: 30,
}
