import logging
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from django.db import models

from classrooms.models import Guardian, Pupil
from mathgames.core import codec, steps
from mathgames.maths.facts.catalogue import key_in
from mathgames.maths.learner.ratings import Learner, grown_up, learn
from mathgames.maths.outcomes import Outcome
from mathgames.maths.questions import Answer, Question
from mathgames.play.models.assignments import Assignment
from mathgames.play.models.base import OfAMode
from mathgames.play.models.matches import Match

logger = logging.getLogger(__name__)

if TYPE_CHECKING:
    _NullableCharField = models.CharField[str | None, str | None]
else:
    _NullableCharField = models.CharField


class FactField(_NullableCharField):
    """The key of the fact that the row's question asks. It fills itself, as `auto_now` does."""

    def pre_save(self, model_instance: Any, add: bool) -> str | None:
        key = key_in(model_instance.question)
        setattr(model_instance, self.attname, key)
        return key


class Attempt(OfAMode):
    """One piece of arithmetic, in any game. Reports read these, and nothing else of a game."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="attempts", db_index=False)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="attempts")
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="attempts")
    skill = models.CharField(max_length=40)
    question = models.JSONField()
    difficulty = models.FloatField()
    answer = models.JSONField()  # empty if none was given
    outcome = models.CharField(max_length=20)
    is_right = models.BooleanField()  # a hinted answer can be right too
    mistake = models.CharField(max_length=30, blank=True)
    milliseconds = models.BigIntegerField()
    rating = models.FloatField()  # the pupil's, afterwards
    nuts = models.PositiveSmallIntegerField()
    check_up = models.PositiveSmallIntegerField(null=True)  # its version, unless it is the shop's
    # These four are null where they do not apply, so that adding them rewrote no table.
    fact = FactField(max_length=8, null=True)
    input = models.CharField(max_length=10, null=True)  # noqa: DJ001  if the browser timed it
    is_time_doubted = models.BooleanField(null=True)
    copies = models.JSONField(null=True)  # each `Copy` made since the attempt before
    at = models.DateTimeField()
    day = models.DateField()  # in the school's time zone

    class Meta:
        indexes = [
            # With the id, so that reports can check their summaries without reading a row.
            models.Index(fields=["pupil", "day", "id"], name="attempt_by_pupil_and_day"),
            models.Index(fields=["assignment", "pupil"], name="attempt_by_assignment"),
            models.Index(
                fields=["pupil", "id", "fact"],
                name="attempt_of_a_fact",
                condition=models.Q(fact__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.skill}: {self.outcome}"

    @property
    def asked(self) -> Question:
        """Raises `codec.Unreadable`."""
        return codec.from_json(self.question, Question)

    @property
    def given(self) -> Answer:
        return tuple(self.answer)

    def teach(self, learner: Learner) -> None:
        """A question that cannot be read teaches nothing, and nor does one of a pack."""
        if self.input:
            return
        with suppress(codec.Unreadable):
            learn(learner, self.asked, Outcome(self.outcome), self.milliseconds / 1000)


class Profile(models.Model):
    """What play has taught us about a pupil, and the berries that they have left to spend."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, primary_key=True, related_name="profile")
    ratings = models.TextField(default="{}")  # a `Learner`, as JSON
    nuts = models.PositiveIntegerField(default=0)
    # Set afresh by each correction, until the ratings have been worked out again.
    relearning = models.UUIDField(null=True)

    def __str__(self) -> str:
        return f"profile of pupil {self.pk}"

    def learner(self) -> Learner:
        """Ratings that cannot be read are worked out afresh, and stored with the next answer."""
        try:
            return codec.decode(self.ratings, Learner)
        except codec.Unreadable:
            logger.exception("The ratings of pupil %s cannot be read, and were rebuilt", self.pk)
        learner = Learner()
        for attempt in self.attempts_after(0):
            attempt.teach(learner)
        return learner

    def attempts_after(self, attempt_id: int) -> Iterator[Attempt]:
        """Those that were stored later, oldest first, with only what a rating rests on."""
        attempts = Attempt.objects.filter(pupil=self.pk, pk__gt=attempt_id)
        for piece in steps.pieces(attempts, "at", "pk"):
            yield from piece.only("question", "outcome", "milliseconds", "rating", "input")


class GuardianProfile(models.Model):
    """A guardian's level and pace, which keep a family match fair. Their answers are not kept."""

    guardian = models.OneToOneField(Guardian, models.CASCADE, primary_key=True, related_name="+")
    ratings = models.TextField(blank=True)  # a `Learner`, as JSON

    def __str__(self) -> str:
        return f"profile of guardian {self.pk}"

    def learner(self) -> Learner:
        """A game or two finds ratings again, so unreadable ones simply start afresh."""
        with suppress(codec.Unreadable):
            return codec.decode(self.ratings, Learner)
        return grown_up()


class MemoryCache(models.Model):
    """A cache of what a pupil's attempts say of each fact. See `play/facts.py`."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, primary_key=True, related_name="+")
    edition = models.PositiveSmallIntegerField()
    memory = models.TextField()  # a `Memory`, as JSON
    attempts = models.PositiveIntegerField(default=0)
    id_sum = models.BigIntegerField(default=0)
    last_id = models.BigIntegerField(default=0)
    last_at = models.DateTimeField(null=True)
    last_day = models.DateField(null=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"facts of pupil {self.pk}"


class StoredMemory(MemoryCache):
    """As it was when last read."""


class PastMemory(MemoryCache):
    """As it was on an earlier day that pages keep asking about, since a memory cannot go back."""


class Belonging(models.Model):
    """A furnishing or an outfit that a pupil bought."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="belongings", db_index=False)
    key = models.CharField(max_length=40)

    class Meta:
        constraints = [models.UniqueConstraint("pupil", "key", name="one_of_each_belonging")]

    def __str__(self) -> str:
        return self.key
