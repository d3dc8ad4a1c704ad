"""What can become of a question."""

from enum import StrEnum


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    HINTED = "hinted"
    RUSHED = "rushed"
    TIMED_OUT = "timed-out"
    UNANSWERED = "unanswered"
    DISCONNECTED = "disconnected"


# Accuracy is the share of right among these two. Every other outcome is counted apart.
MARKED = (Outcome.RIGHT, Outcome.WRONG)
# These are honest work, and count towards a goal.
TRIED = (*MARKED, Outcome.HINTED)
