from django.db import models

from classrooms.models import Pupil


class Leaver(models.Model):
    """Since when the retention job has found a pupil in no current class."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="leaver")
    since = models.DateField()

    def __str__(self) -> str:
        return f"pupil {self.pupil_id} since {self.since}"
