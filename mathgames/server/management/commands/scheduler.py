from typing import Any

from mathgames.server import processes
from mathgames.server.launch import DistrictCommand


class Command(DistrictCommand):
    help = "Migrates, then runs one scheduler of a district."

    def run(self, **options: Any) -> None:
        self.announce()
        processes.run_scheduler()
