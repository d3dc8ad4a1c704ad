import json
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandParser

from mathgames.games.errors import BadRecord
from mathgames.games.replay import MOST_BYTES, replay


class Command(BaseCommand):
    help = "Scores game records, and prints one line of JSON for each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        scored = [self._score(path) for path in options["files"]]  # a bad one stops no other
        if not all(scored):
            raise SystemExit(1)

    def _score(self, path: Path) -> bool:
        try:
            with path.open("rb") as file:
                result = replay(file.read(MOST_BYTES + 1))
        except OSError as error:
            self.stderr.write(f"{path}: Cannot read this file ({error.strerror}).")
            return False
        except BadRecord as error:
            self.stderr.write(f"{path}: {error}")
            return False
        self.stdout.write(json.dumps(msgspec.to_builtins(result)))
        return True
