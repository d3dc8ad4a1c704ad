from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone


class Heartbeat(models.Model):
    """When a part of the installation last did its work."""

    class Of(models.TextChoices):
        SCHEDULER = "scheduler"
        WORKER = "worker"  # a scheduled job went through the broker to a worker
        BACKUP = "backup"

    LATELY = timedelta(minutes=2)

    of = models.CharField(max_length=10, choices=Of, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.of} at {self.at.isoformat()}"

    @classmethod
    def record(cls, of: Of) -> None:
        cls.objects.update_or_create(of=of, defaults={"at": timezone.now()})

    @classmethod
    def last(cls, of: Of) -> datetime | None:
        return cls.objects.filter(of=of).values_list("at", flat=True).first()

    @classmethod
    def is_recent(cls, of: Of) -> bool:
        return cls.objects.filter(of=of, at__gte=timezone.now() - cls.LATELY).exists()
