from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from mathgames.backup.restoring import restore


class Command(BaseCommand):
    help = "Loads a backup into an empty installation, on either database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        manifest = restore(options["file"])
        self.stdout.write(f"Restored the backup of {manifest.made_at:%Y-%m-%d %H:%M} UTC.")
