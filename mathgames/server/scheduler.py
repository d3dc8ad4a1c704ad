"""Celery's scheduler, which also tells the status page that it is running."""

import logging
from typing import Any

from celery import beat
from django.db import Error, close_old_connections

from mathgames.server.models import Heartbeat
from mathgames.server.tasks import record_heartbeat

logger = logging.getLogger(__name__)


class Scheduler(beat.Scheduler):
    def apply_entry(self, entry: beat.ScheduleEntry, producer: Any = None) -> None:
        if entry.task == record_heartbeat.name:
            try:
                close_old_connections()
                Heartbeat.record(Heartbeat.Of.SCHEDULER)
            except Error:
                logger.warning("The scheduler could not reach the database.")
        super().apply_entry(entry, producer)
