from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from classrooms.models import School
from classrooms.setup import setup_path
from mathgames.server.launch import LaunchCommand


class Command(LaunchCommand):
    help = "Migrates, then runs the web server, the worker and the scheduler until stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=self.host, help=f"default: {self.host}")
        super().add_arguments(parser)

    def refuse_wrong_school(self) -> None:
        if School.objects.filter(is_simulated=True).exists():
            raise CommandError(
                "This database holds the simulated school; "
                "run `mathgames demo`, or choose another folder with --data-dir."
            )

    def prepare(self) -> list[str]:
        path = setup_path()
        if path is None:
            return []
        return [f"Set up your school with this one-time link: {settings.BASE_URL}{path}"]
