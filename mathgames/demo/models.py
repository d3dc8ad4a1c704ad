from django.db import models

from classrooms.models import School


class Simulation(models.Model):
    """How far the simulated school has played, so that a later start can carry on from there."""

    school = models.OneToOneField(School, models.CASCADE)
    began_on = models.DateField()
    played_until = models.DateField()

    def __str__(self) -> str:
        return f"played until {self.played_until}"
