"""The steps that `serve` and `demo` share."""

from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from classrooms.models import School
from mathgames.server.address import address_variables, listen, own_url
from mathgames.server.supervisor import supervise


class LaunchCommand(BaseCommand):
    host = "127.0.0.1"

    def refuse_wrong_school(self) -> None:
        """Raises CommandError if the database is not for this command. Runs before migrating."""
        raise NotImplementedError

    def prepare(self) -> list[str]:
        """Runs after migrating, and gives any lines to print below the address."""
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        # The CLI has taken this option by now. It is here for --help.
        parser.add_argument("--data-dir", help="the data folder; default: MATHGAMES_DATA_DIR")

    def handle(self, *args: Any, **options: Any) -> None:
        with listen(options.get("host", self.host), options["port"]) as listener:
            host, port = listener.getsockname()[:2]
            environment = address_variables(host, port)
            environment["MATHGAMES_DATA_DIR"] = str(settings.DATA_DIR)
            settings.BASE_URL = environment["MATHGAMES_BASE_URL"]

            if School._meta.db_table in connection.introspection.table_names():
                self.refuse_wrong_school()
            call_command("migrate", interactive=False, verbosity=0)
            lines = self.prepare()
            connection.close()

            banner = [*_whereabouts(own_url(host, port)), *lines, "Press Ctrl-C to stop."]
            supervise(listener, environment, announce=lambda: self.say("\n".join(banner)))

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()  # a script may be waiting for this line on a pipe


def _whereabouts(listening_at: str) -> list[str]:
    lines = [f"Mathgames is running at {settings.BASE_URL}/"]
    if listening_at != settings.BASE_URL:
        lines.append(f"It listens on {listening_at}/")
    lines.append(f"Its data folder is {settings.DATA_DIR}")
    if not settings.HAS_MAIL_SERVER:
        lines.append(f"No mail server is set, so mail is written to {settings.OUTBOX_DIR}")
    return lines
