from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from classrooms import audit
from classrooms.audit import Deed
from classrooms.models import User
from classrooms.staff import new_password_link


class Command(BaseCommand):
    help = "Prints a one-time link with which a member of staff chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", help="the address that they sign in with")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        staff = User.objects.filter(email=email.strip().lower(), is_active=True).first()
        if staff is None:
            raise CommandError(f"No member of staff has the address {email}.")
        audit.record(staff.school, Deed.PASSWORD_LINK_MADE, colleague=staff)
        self.stdout.write(f"Open this link within a week: {new_password_link(staff)}")
        self.stdout.write("If Mathgames runs at another address, put that before /staff/.")
