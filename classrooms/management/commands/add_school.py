from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from classrooms.setup import new_school_path


class Command(BaseCommand):
    help = "Prints a one-time link that creates one more school and its first administrator."

    def handle(self, *args: Any, **options: Any) -> None:
        link = settings.BASE_URL + new_school_path()
        self.stdout.write(f"Set up the school with this one-time link: {link}")
