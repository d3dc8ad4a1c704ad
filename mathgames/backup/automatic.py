"""The backups that SQLite gets unasked: one each night, and one before each migration."""

import datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from classrooms.models import School
from mathgames.backup import schema
from mathgames.backup.saving import save
from mathgames.server.models import Heartbeat

NIGHT = datetime.timedelta(hours=2)  # after midnight, in the school's time zone


def are_made() -> bool:
    return connection.vendor == "sqlite" and not settings.DEMO


def back_up_nightly() -> None:
    """Runs often, so that a machine which was off in the night catches up in the morning."""
    school = School.objects.order_by("pk").first()
    if not are_made():
        return
    if school is None:  # it was erased, and no new backup will push its old ones out
        _delete_before(str(timezone.now().date() - datetime.timedelta(days=settings.BACKUPS_KEPT)))
        return
    path = _place(f"{school.day_of(timezone.now() - NIGHT)}-nightly")
    if not path.exists():
        save(path)
        Heartbeat.record(Heartbeat.Of.BACKUP)
        _rotate()


def back_up_before_migrating() -> None:
    if are_made() and schema.holds_a_school():
        # Named for the state, so that a migration which fails at every start fills no disk.
        state = len(schema.applied_migrations())
        save(_place(f"{timezone.now():%Y-%m-%d}-before-migration-{state + 1}"))


def _place(name: str) -> Path:
    folder: Path = settings.BACKUP_DIR
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{name}.backup"


def _rotate() -> None:
    """Nothing outlives the oldest nightly backup, so an erased pupil leaves the backups too."""
    folder: Path = settings.BACKUP_DIR
    nightly = sorted(folder.glob("????-??-??-nightly.backup"))
    if len(nightly) < settings.BACKUPS_KEPT:
        return
    _delete_before(nightly[-settings.BACKUPS_KEPT].name.removesuffix("-nightly.backup"))


def _delete_before(first_day: str) -> None:
    folder: Path = settings.BACKUP_DIR
    for kind in ("nightly", "before-migration-*"):
        for path in folder.glob(f"????-??-??-{kind}.backup"):
            if path.name < first_day:
                path.unlink(missing_ok=True)
    for draft in folder.glob(".*.draft"):  # left by a power cut
        if draft.stat().st_mtime < (timezone.now() - datetime.timedelta(days=1)).timestamp():
            draft.unlink(missing_ok=True)
