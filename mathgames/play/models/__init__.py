from mathgames.play.models.assignments import Assignment, Recipient
from mathgames.play.models.class_games import ClassGame, Entrant, Pulse
from mathgames.play.models.learning import (
    Attempt,
    Belonging,
    GuardianProfile,
    MemoryCache,
    PastMemory,
    Profile,
    StoredMemory,
)
from mathgames.play.models.matches import LoggedMove, Match, Seat
from mathgames.play.models.offline import KeptTill
from mathgames.play.models.rewards import ClassGoal, Keepsakes
from mathgames.play.models.scores import Score

__all__ = [
    "Assignment",
    "Attempt",
    "Belonging",
    "ClassGame",
    "ClassGoal",
    "Entrant",
    "GuardianProfile",
    "Keepsakes",
    "KeptTill",
    "LoggedMove",
    "Match",
    "MemoryCache",
    "PastMemory",
    "Profile",
    "Pulse",
    "Recipient",
    "Score",
    "Seat",
    "StoredMemory",
]
