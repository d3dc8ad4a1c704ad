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


@contextmanager
def throwaway_postgresql(programs: Path) -> Iterator[str]:
    """Gives its DATABASE_URL. It listens only on a socket in a folder that nobody else can open."""
    # Under /tmp, since TMPDIR may be closed to other users, or too long for a socket's name.
    with tempfile.TemporaryDirectory(prefix="mathgames-pg-", dir="/tmp") as folder:
        owner: dict[str, Any] = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

        def run(program: str, *arguments: str) -> None:
            subprocess.run(
                [programs / program, "--pgdata=data", *arguments],
                cwd=folder,
                env=os.environ | {"LC_ALL": "C", "PGPORT": "5432"},
                stdout=subprocess.DEVNULL,
                check=True,
                **owner,
            )

        run("initdb", "--username=mathgames", "--auth=trust", "--encoding=UTF8", "--no-sync")
        options = f"-c listen_addresses='' -c unix_socket_directories={folder} -c fsync=off"
        try:
            run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")
            yield f"postgres://mathgames@/postgres?host={folder}&port=5432"
        finally:
            if Path(folder, "data", "postmaster.pid").exists():
                run("pg_ctl", "stop", "--wait", "--mode=immediate")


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
    with throwaway_postgresql(find_postgresql() or sys.exit(NO_POSTGRESQL)) as url:
        sys.exit(run_command(sys.argv[1:], url))
