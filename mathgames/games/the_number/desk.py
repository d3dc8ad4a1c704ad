"""Where one pupil has got to in a turn."""

from enum import StrEnum

from msgspec import Struct

from mathgames.games.moment import Asked, Evidence
from mathgames.games.the_number.scoring import Step


class Phase(StrEnum):
    WRITE = "write"
    SCORE = "score"
    OVER = "over"


class Desk(Struct):
    """One pupil's work in the current phase. The phase ends when every desk is done."""

    number: str | None = None
    steps: list[Step] = []  # those still to do
    answered: int = 0
    asked: Asked | None = None
    last: Evidence | None = None
    spotted: bool | None = None  # whether they picked out the approved numbers
    explaining: bool = False
    done: bool = False
    since: float = 0
    deadline: float | None = None
