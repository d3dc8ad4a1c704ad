from typing import Any

from django.core.management.base import CommandParser

from mathgames.server import processes
from mathgames.server.address import add_host_argument, add_port_argument, listen, own_url
from mathgames.server.launch import DistrictCommand, setup_lines


class Command(DistrictCommand):
    help = "Migrates, then runs one web process of a district."

    def add_arguments(self, parser: CommandParser) -> None:
        add_host_argument(parser)
        add_port_argument(parser)

    def run(self, **options: Any) -> None:
        listener = listen(options["host"], options["port"])
        self.announce(f"It listens on {own_url(*listener.getsockname()[:2])}/", *setup_lines())
        processes.run_web(listener.detach())
