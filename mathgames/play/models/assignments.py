import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from classrooms.models import Classroom, Group, Pupil
from mathgames.games.contract import Strength
from mathgames.maths.skills import SKILLS, Skill
from mathgames.play.models.base import OfAMode


class Assignment(OfAMode):
    class Audience(models.TextChoices):
        CLASS = "class"
        GROUP = "group"
        PUPILS = "pupils"

    class Goal(models.TextChoices):
        QUESTIONS = "questions", _("questions")
        MINUTES = "minutes", _("minutes")
        GAMES = "games", _("games")

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.CLASS)
    group = models.ForeignKey(
        Group, models.SET_NULL, null=True, blank=True, related_name="assignments"
    )
    pupils = models.ManyToManyField(Pupil, blank=True, related_name="own_assignments")

    skill = models.CharField(max_length=40, blank=True)  # blank for a mix
    level = models.PositiveSmallIntegerField(null=True, blank=True)  # null adapts to each pupil
    target = models.PositiveSmallIntegerField(default=80)  # the per cent right that it adapts to
    wallet = models.JSONField(default=list, blank=True)  # empty for generated wallets
    computers = models.PositiveSmallIntegerField(default=0)
    strength = models.CharField(max_length=10, default=Strength.MIDDLE.value)

    goal = models.CharField(max_length=10, choices=Goal, default=Goal.QUESTIONS)
    amount = models.PositiveSmallIntegerField()
    accuracy = models.PositiveSmallIntegerField(null=True, blank=True)  # per cent, to be reached

    # Dates are in the school's time zone. Each week of a repeat is a row of the same series.
    starts_on = models.DateField()
    due_on = models.DateField()
    series = models.UUIDField(default=uuid.uuid4)
    created_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title

    def later_weeks(self) -> "models.QuerySet[Assignment]":
        """Rows are made in the order of their weeks, and an edit of dates does not reorder them."""
        return Assignment.objects.filter(
            classroom=self.classroom_id, series=self.series, pk__gt=self.pk, withdrawn_at=None
        ).order_by("pk")

    @property
    def fixed_skill(self) -> Skill | None:
        return SKILLS.get(self.skill)

    @property
    def goal_in_words(self) -> str:
        count = self.amount
        return {
            self.Goal.QUESTIONS: ngettext("%(count)d question", "%(count)d questions", count),
            self.Goal.MINUTES: ngettext("%(count)d minute", "%(count)d minutes", count),
            self.Goal.GAMES: ngettext("%(count)d game", "%(count)d games", count),
        }[self.Goal(self.goal)] % {"count": count}
