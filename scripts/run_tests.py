"""Runs the suite on SQLite, its database tests again on PostgreSQL, and then the browser tests."""

import os
import sys

from scripts import programs
from scripts.postgresql import exit_cleanly_on_signals, run_command, throwaway_postgresql

PASSED, FAILED = "passed", "FAILED"


def run_pytest(markers: str, database_url: str = "") -> str:
    print(f"\nRunning the tests marked: {markers}", flush=True)
    status = run_command([sys.executable, "-m", "pytest", "-q", "-m", markers], database_url)
    return FAILED if status else PASSED


def run_on_postgresql() -> str:
    folder = programs.find_postgresql()
    if folder is None:
        return f"skipped. {programs.NO_POSTGRESQL}"
    with throwaway_postgresql(folder) as url:
        return run_pytest("database and not browser and not system", url)


def run_in_browser() -> str:
    if programs.find_chromium() is None:
        return f"skipped. {programs.NO_CHROMIUM}"
    return run_pytest("browser")


def main() -> int:
    exit_cleanly_on_signals()
    programs.install_missing()
    outcomes = {
        "SQLite": run_pytest("not browser"),
        "PostgreSQL": run_on_postgresql(),
        "Chromium": run_in_browser(),
    }
    if programs.find_redis() is None:
        outcomes["Redis"] = f"skipped. {programs.NO_REDIS}"
    print()
    for part, outcome in outcomes.items():
        print(f"{part}: {outcome}")
    if os.environ.get("CI"):
        return int(any(outcome != PASSED for outcome in outcomes.values()))
    return int(FAILED in outcomes.values())


if __name__ == "__main__":
    sys.exit(main())
