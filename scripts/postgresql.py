"""A throw-away PostgreSQL. `python -m scripts.postgresql COMMAND…` runs a command against one."""

import os
import pwd
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from scripts.programs import NO_POSTGRESQL, find_postgresql


class Cluster:
    """It listens only on a socket in a folder that nobody else can open."""

    def __init__(self, programs: Path, folder: str, durable: bool) -> None:
        self.programs, self.folder, self.durable = programs, folder, durable
        self.url = f"postgres://mathgames@/postgres?host={folder}&port=5432"
        self._owner: dict[str, Any] = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self._owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        self._run("initdb", "--username=mathgames", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def start(self) -> None:
        options = f"-c listen_addresses='' -c unix_socket_directories={self.folder}"
        if not self.durable:
            options += " -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def stop(self) -> None:
        """As in a crash: the next start recovers what was committed."""
        if Path(self.folder, "data", "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def restart(self) -> None:
        self.stop()
        self.start()

    def _run(self, program: str, *arguments: str) -> None:
        subprocess.run(
            [self.programs / program, "--pgdata=data", *arguments],
            cwd=self.folder,
            env=os.environ | {"LC_ALL": "C", "PGPORT": "5432"},
            stdout=subprocess.DEVNULL,
            check=True,
            **self._owner,
        )


@contextmanager
def throwaway_cluster(programs: Path, durable: bool = False) -> Iterator[Cluster]:
    # Under /tmp, since TMPDIR may be closed to other users, or too long for a socket's name.
    with tempfile.TemporaryDirectory(prefix="mathgames-pg-", dir="/tmp") as folder:
        cluster = Cluster(programs, folder, durable)
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop()


def exit_cleanly_on_signals() -> None:
    """Lets `finally` blocks run, so that no cluster outlives this process."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, frame: sys.exit(128 + number))


def run_command(command: list[str], database_url: str) -> int:
    with subprocess.Popen(command, env=os.environ | {"DATABASE_URL": database_url}) as process:
        try:
            return process.wait()
        finally:
            process.send_signal(signal.SIGINT)  # if it is still running, it can tidy up too


if __name__ == "__main__":
    exit_cleanly_on_signals()
    with throwaway_cluster(find_postgresql() or sys.exit(NO_POSTGRESQL)) as postgresql:
        sys.exit(run_command(sys.argv[1:], postgresql.url))
