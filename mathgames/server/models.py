from datetime import timedelta

from django.db import models
from django.utils import timezone


class Heartbeat(models.Model):
    """One row: when a scheduled job last went through the broker to a worker."""

    LATELY = timedelta(minutes=2)

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()

    @classmethod
    def is_recent(cls) -> bool:
        return cls.objects.filter(at__gte=timezone.now() - cls.LATELY).exists()
