from typing import Any

from django.core.management.commands import migrate

from mathgames.backup import automatic, schema
from mathgames.server.locks import migration_lock


class Command(migrate.Command):
    help = "Updates the database's tables, one process at a time. On SQLite it backs up first."

    def handle(self, *args: Any, **options: Any) -> None:
        with migration_lock():
            has_work = not schema.is_up_to_date() or options["migration_name"]
            if has_work and not (options["plan"] or options["check_unapplied"]):
                automatic.back_up_before_migrating()
            super().handle(*args, **options)
