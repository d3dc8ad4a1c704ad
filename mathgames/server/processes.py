"""The three kinds of process, each of which runs until SIGTERM."""

import os
import warnings

from mathgames.celery import app


def run_web(descriptor: int) -> None:
    from mathgames.server.web import serve  # only this process needs uvicorn

    serve(descriptor)


def run_worker() -> None:
    # The solo pool never forks, which is unsafe on macOS, and leaves no process behind if killed.
    _run_celery("worker", "--pool=solo", "--concurrency=1", "--without-mingle", "--without-gossip")


def run_scheduler() -> None:
    _run_celery("beat")


def _run_celery(*arguments: str) -> None:
    # Root is common in a container, and the risk that Celery means is pickle, which is off.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # the command has run Django's checks
    app.start(["--quiet", *arguments, "--loglevel=WARNING"])
