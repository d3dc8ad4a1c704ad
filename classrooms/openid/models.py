from django.db import models

from classrooms.models import User


class Identity(models.Model):
    """A member of staff at a provider. An address can pass to somebody else; a subject cannot."""

    staff = models.ForeignKey(User, models.CASCADE, related_name="identities")
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)

    class Meta:
        constraints = [
            models.UniqueConstraint("issuer", "subject", name="one_staff_per_subject"),
            models.UniqueConstraint("issuer", "staff", name="one_subject_per_staff"),
        ]

    def __str__(self) -> str:
        return f"{self.staff} at {self.issuer}"
