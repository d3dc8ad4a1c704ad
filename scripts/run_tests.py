"""Runs the suite on SQLite and in Chromium, and then its database tests again on PostgreSQL."""

import os
import sys
import time

from scripts import programs
from scripts.postgresql import exit_cleanly_on_signals, run_command, throwaway_cluster

PASSED, FAILED = "passed", "FAILED"
# Each process has a data folder and a database of its own. A file stays in one process, so that
# its tests can share a server. There is one more than cores, since games wait on countdowns.
PROCESSES = min((os.cpu_count() or 1) + 1, 4)
IN_PARALLEL = [f"--numprocesses={PROCESSES}", "--dist=loadfile", "--no-loadscope-reorder"]


def run_pytest(markers: str, database_url: str = "") -> str:
    print(f"\nRunning the tests on {'PostgreSQL' if database_url else 'SQLite'}", flush=True)
    command = [sys.executable, "-m", "pytest", "-q", *IN_PARALLEL, "-m", markers]
    return FAILED if run_command(command, database_url) else PASSED


def run_on_postgresql() -> str:
    folder = programs.find_postgresql()
    if folder is None:
        return f"skipped. {programs.NO_POSTGRESQL}"
    with throwaway_cluster(folder) as cluster:
        return run_pytest("database and not browser and not system", cluster.url)


def main() -> int:
    exit_cleanly_on_signals()
    programs.install_missing()
    started = time.monotonic()
    if programs.find_chromium():
        outcomes = {"SQLite and Chromium": run_pytest("")}
    else:
        outcomes = {"SQLite": run_pytest("not browser")}
        outcomes["Chromium"] = f"skipped. {programs.NO_CHROMIUM}"
    outcomes["PostgreSQL"] = run_on_postgresql()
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
