import msgspec
from django.db import models

from classrooms.models import Pupil
from mathgames.maths.questions import Answer, Question
from mathgames.maths.ratings import Learner
from mathgames.play.models.assignments import Assignment
from mathgames.play.models.base import OfAMode
from mathgames.play.models.matches import Match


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
    at = models.DateTimeField()
    day = models.DateField()  # in the school's time zone

    class Meta:
        # With the id, so that reports can check their summaries without reading a row.
        indexes = [models.Index(fields=["pupil", "day", "id"], name="attempt_by_pupil_and_day")]

    def __str__(self) -> str:
        return f"{self.skill}: {self.outcome}"

    @property
    def asked(self) -> Question:
        return msgspec.convert(self.question, Question)

    @property
    def given(self) -> Answer:
        return tuple(self.answer)


class Profile(models.Model):
    """What play has taught us about a pupil, and the nuts that they have left to spend."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, primary_key=True, related_name="profile")
    ratings = models.TextField(default="{}")  # a `Learner`, as JSON
    nuts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"profile of pupil {self.pk}"

    def learner(self) -> Learner:
        return msgspec.json.decode(self.ratings, type=Learner)


class Belonging(models.Model):
    """A furnishing or an outfit that a pupil bought."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="belongings", db_index=False)
    key = models.CharField(max_length=40)

    class Meta:
        constraints = [models.UniqueConstraint("pupil", "key", name="one_of_each_belonging")]

    def __str__(self) -> str:
        return self.key
