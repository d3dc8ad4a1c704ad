"""Runs the suite on SQLite, its database tests again on PostgreSQL, and then the browser tests."""

import os
import sys
import time

from scripts import programs
from scripts.postgresql import exit_cleanly_on_signals, run_command, throwaway_cluster

PASSED, FAILED = "passed", "FAILED"
# Each process has a data folder and a database of its own. A file stays in one process, so that
# its tests can share a server.
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]


def run_pytest(markers: str, database_url: str = "") -> str:
    print(f"\nRunning the tests marked: {markers}", flush=True)
    command = [sys.executable, "-m", "pytest", "-q", *IN_PARALLEL, "-m", markers]
    return FAILED if run_command(command, database_url) else PASSED


def run_on_postgresql() -> str:
    folder = programs.find_postgresql()
    if folder is None:
        return f"skipped. {programs.NO_POSTGRESQL}"
    with throwaway_cluster(folder) as cluster:
        return run_pytest("database and not browser and not system", cluster.url)


def run_in_browser() -> str:
    if programs.find_chromium() is None:
        return f"skipped. {programs.NO_CHROMIUM}"
    return run_pytest("browser")


def main() -> int:
    exit_cleanly_on_signals()
    programs.install_missing()
    started = time.monotonic()
    outcomes = {
        "SQLite": run_pytest("not browser"),
        "PostgreSQL": run_on_postgresql(),
        "Chromium": run_in_browser(),
    }
    if programs.find_redis() is None:
        outcomes["Redis"] = f"skipped. {programs.NO_REDIS}"
    if programs.find_poppler() is None:
        outcomes["PDF"] = f"skipped. {programs.NO_POPPLER}"
    print(f"\nFinished in {time.monotonic() - started:.0f} s.")
    for part, outcome in outcomes.items():
        print(f"{part}: {outcome}")
    if os.environ.get("CI"):
        return int(any(outcome != PASSED for outcome in outcomes.values()))
    return int(FAILED in outcomes.values())


if __name__ == "__main__":
    sys.exit(main())
