import datetime
import hashlib
import uuid

import msgspec
from django.db import models

from classrooms.models import Guardian, Pupil, School, User
from mathgames.core import codec
from mathgames.games.contract import Machine, View
from mathgames.games.registry import GAMES
from mathgames.games.tables import Table
from mathgames.play.models.assignments import Assignment
from mathgames.play.models.base import OfAMode


class Match(OfAMode):
    """One drill or one table's game. Its row is the lock for every move in it."""

    MOVED = "!"  # in `digests`, after that of the seat whose move was the last change
    DAILY = "today"  # begins the `choices` of a match of the daily round
    FAMILY = "family"  # the `choices` of a family match, even once its guardian is erased
    GUARDIANS_SEAT = 0

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    school = models.ForeignKey(School, models.CASCADE, related_name="matches")
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="matches")
    class_game = models.ForeignKey("ClassGame", models.SET_NULL, null=True, related_name="tables")
    # A teacher trying an assignment. No pupil has a seat, so no attempt is stored.
    previewer = models.ForeignKey(User, models.CASCADE, null=True, related_name="previews")
    guardian = models.ForeignKey(
        Guardian, models.SET_NULL, null=True, related_name="matches", db_index=False
    )
    choices = models.CharField(max_length=100, blank=True)  # tells free-play matches apart
    rules_version = models.PositiveSmallIntegerField()
    seed = models.BigIntegerField()
    state = models.TextField()  # the game's machine, as JSON
    version = models.PositiveIntegerField(default=0)
    # At a table, each seat's digest, so that only those who would see a change are told of it.
    digests = models.CharField(max_length=200, blank=True)
    started_at = models.DateTimeField()
    # The game's clock counts from here. A pause or an outage moves it, and every deadline with it.
    clock_zero = models.DateTimeField()
    paused_at = models.DateTimeField(null=True)
    interrupted_at = models.DateTimeField(null=True)  # questions asked by then met an outage
    due_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    # Set with `finished_at` if the state could not be read. Such a match is no game played.
    closed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index("due_at", name="match_due", condition=models.Q(due_at__isnull=False)),
            models.Index(
                fields=["guardian", "finished_at"],
                name="match_of_a_family",
                condition=models.Q(guardian__isnull=False),
            ),
            # Few among years of finished ones. Free play resumes them, and an outage moves them.
            models.Index(
                fields=["school", "game", "mode"],
                name="match_unfinished",
                condition=models.Q(finished_at=None),
            ),
            # A pupil who leaves the class, or whose class is archived, takes these along.
            models.Index(
                fields=["assignment"],
                name="run_unfinished",
                condition=models.Q(finished_at=None),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.mode} {self.id}"

    def machine(self) -> Machine:
        """Raises `codec.Unreadable`."""
        if self.rules_version > GAMES[self.game].rules_version:
            raise codec.Unreadable(f"{self.game}: the rules are those of a later release")
        return codec.decode(self.state, self.rules.machine)

    def digest_of(self, machine: Machine, seat: int, view: View) -> str:
        """Changes only with what this seat sees, so others' hidden moves redraw nothing."""
        computers = [player.computer for player in machine.setup.players]
        minded = machine.minded.get(seat) if isinstance(machine, Table) else None
        seen: tuple[object, ...] = (view, computers, minded, bool(self.paused_at), self.clock_zero)
        if isinstance(machine, Table) and seat in machine.late_answers:
            seen += (machine.late_answers[seat],)
        if self.finished_at and (game := self.class_game):  # they decide what is offered next
            seen += (game.host_id, game.ended_at)
        return hashlib.blake2s(msgspec.json.encode(seen), digest_size=8).hexdigest()

    @property
    def is_daily(self) -> bool:
        return self.choices.startswith(self.DAILY)

    @property
    def is_of_a_family(self) -> bool:
        return self.choices == self.FAMILY

    def is_due(self, now: datetime.datetime) -> bool:
        return self.due_at is not None and self.due_at <= now

    def clock(self, now: datetime.datetime) -> float:
        return ((self.paused_at or now) - self.clock_zero).total_seconds()


class Seat(models.Model):
    """A pupil's place at a match. Computer players have no row."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    pupil = models.ForeignKey(Pupil, models.SET_NULL, null=True, related_name="seats")

    class Meta:
        constraints = [
            models.UniqueConstraint("match", "number", name="one_pupil_per_seat"),
            models.UniqueConstraint("match", "pupil", name="one_seat_per_pupil"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"


class LoggedMove(models.Model):
    """The log names seats and not pupils, so that erasing a pupil leaves others' games whole."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    seat = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=40)  # from the browser: a repeat changes nothing
    action = models.CharField(max_length=40)
    values = models.JSONField()
    clock = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint("match", "seat", "key", name="one_move_per_key")]

    def __str__(self) -> str:
        return f"seat {self.seat}: {self.action}"
