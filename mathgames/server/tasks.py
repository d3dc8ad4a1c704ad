from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from mathgames.server.models import Heartbeat


@shared_task
def record_heartbeat() -> None:
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})


@shared_task
def clear_expired_sessions() -> None:
    SessionStore.clear_expired()
