"""What each of the supervisor's children runs: `python -m mathgames.server.children NAME`."""

import os
import signal
import sys
import threading
import time
import warnings

import django

from mathgames.server.supervisor import STOP_SECONDS


def run_web(descriptor: str) -> None:
    from mathgames.server.web import serve

    serve(int(descriptor))


def run_worker() -> None:
    # The solo pool never forks, which is unsafe on macOS, and leaves no process behind if killed.
    _run_celery("worker", "--pool=solo", "--concurrency=1", "--without-mingle", "--without-gossip")


def run_scheduler() -> None:
    _run_celery("beat")


def _run_celery(*arguments: str) -> None:
    from mathgames.celery import app

    # Root is common in a container, and the risk that Celery means is pickle, which is off.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # the parent has run Django's checks
    app.start(["--quiet", *arguments, "--loglevel=WARNING"])


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # nothing is ever written, so this returns when the pipe closes
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(STOP_SECONDS)
    os._exit(1)


def main(name: str, *arguments: str) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()
    if name == "web":
        run_web(*arguments)
    else:
        {"worker": run_worker, "scheduler": run_scheduler}[name]()


if __name__ == "__main__":
    main(*sys.argv[1:])
