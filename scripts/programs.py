"""The programs that the tests need beside Python, and how to get them."""

import os
import shutil
import subprocess
from pathlib import Path

HEADLESS_SHELL = "chromium-headless-shell"  # the same engine, for half the processor time
CHROMIUMS = (
    HEADLESS_SHELL,
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
NO_CHROMIUM = "No Chromium: install it or Chrome, or set CHROMIUM to its path."
NO_POSTGRESQL = "No PostgreSQL: `apt-get install postgresql`, or `brew install postgresql`."
NO_POPPLER = "No pdftotext: `apt-get install poppler-utils`, or `brew install poppler`."
NO_REDIS = "No Redis: `apt-get install redis-server`, or `brew install redis`."


def find_chromium() -> str | None:
    return _first_program(os.environ.get("CHROMIUM", ""), *CHROMIUMS)


def find_redis() -> str | None:
    return _first_program("redis-server", "valkey-server")


def find_poppler() -> str | None:
    return _first_program("pdftotext")


def find_postgresql() -> Path | None:
    """The folder of the server's programs, which Debian and Homebrew keep off the PATH."""
    patterns = (
        "usr/lib/postgresql/*/bin/initdb",
        "opt/homebrew/opt/postgresql*/bin/initdb",
        "usr/local/opt/postgresql*/bin/initdb",
    )
    packaged = [path for pattern in patterns for path in Path("/").glob(pattern)]
    initdb = _first_program(*map(str, sorted(packaged, reverse=True)), "initdb")
    return Path(initdb).resolve().parent if initdb else None


def install_missing() -> None:
    """Uses apt-get where that needs no password, and otherwise does nothing."""
    found = {
        HEADLESS_SHELL: _first_program(os.environ.get("CHROMIUM", ""), HEADLESS_SHELL),
        "postgresql": find_postgresql(),
        "redis-server": find_redis(),
        "poppler-utils": find_poppler(),
        "git": _first_program("git"),  # these two are missing only from a bare container
        "procps": _first_program("ps"),
    }
    missing = [package for package, program in found.items() if not program]
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if not missing or not shutil.which("apt-get") or (sudo and not _succeeds(*sudo, "true")):
        return
    print(f"Installing {', '.join(missing)} ...", flush=True)
    apt_get = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt_get, "update"], check=False)
    install = [*apt_get, "install", "--no-install-recommends"]
    for package in missing:  # one by one, so that a package which is not on offer stops no other
        subprocess.run([*install, package], stdout=subprocess.DEVNULL, check=False)
    if not find_chromium():  # not every distribution has the shell
        subprocess.run([*install, "chromium"], stdout=subprocess.DEVNULL, check=False)


def _first_program(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


def _succeeds(*command: str) -> bool:
    return bool(shutil.which(command[0])) and (
        subprocess.run(command, capture_output=True, check=False).returncode == 0
    )
