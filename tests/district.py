"""A district on loopback: its own PostgreSQL and Redis, and processes that share no folder.

with District() as district:
    first, second, worker = district.start("web", "web", "worker")
    first.kill()
    district.redis.restart()
    district.postgresql.restart()
    first.start()  # on the same port

Each process is a `tests.servers.Server`.
"""

import secrets
import socket
import subprocess
import tempfile
from contextlib import ExitStack

import pytest

from scripts import programs
from scripts.postgresql import throwaway_cluster
from tests.servers import MATHGAMES, Server, free_port, wait_for


def postgresql(durable=False):
    found = programs.find_postgresql() or pytest.skip(programs.NO_POSTGRESQL)
    return throwaway_cluster(found, durable)


class Redis:
    """Keeps nothing on disk, so a restart loses every queued job."""

    def __init__(self):
        self.program = programs.find_redis() or pytest.skip(programs.NO_REDIS)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.process = None

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        with tempfile.TemporaryDirectory() as empty:  # so that it finds no dump to load
            self.process = subprocess.Popen(
                [self.program, *options], cwd=empty, stdout=subprocess.DEVNULL
            )
            wait_for(self._listens, "Redis")

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    def _listens(self):
        assert self.process.poll() is None, "Redis ended."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class District:
    def __init__(self, env=None, *, program=MATHGAMES, durable=False):
        self.program, self.durable = program, durable
        self._first_port = free_port()  # of the first web process, to which links lead
        self.env = {
            "MATHGAMES_BASE_URL": f"http://127.0.0.1:{self._first_port}",
            "MATHGAMES_SECRET_KEY": secrets.token_urlsafe(50),
            "MATHGAMES_CARD_KEY": secrets.token_urlsafe(50),
        } | (env or {})
        self.processes = []

    def __enter__(self):
        with ExitStack() as self._cleanup:
            self.postgresql = self._cleanup.enter_context(postgresql(self.durable))
            self.redis = Redis()
            self._cleanup.callback(self.redis.stop)
            self.redis.start()
            self.env |= {"DATABASE_URL": self.postgresql.url, "REDIS_URL": self.redis.url}
            self.console = self._new("shell")  # never started: for `run` and `shell`
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *exception):
        for each in self.processes:  # together, which is quicker than in turn
            each.process.terminate()
        self._cleanup.close()

    def start(self, *commands):
        """Starts "web", "worker" and "scheduler" processes side by side, and returns them."""
        started = [self._new(command) for command in commands]
        for each in started:
            if each.command == "web":
                each.port, self._first_port = self._first_port, 0
            each.launch()
            self.processes.append(each)
        for each in started:
            each.wait_until_ready()
        return started

    def mails(self):
        """From every worker's outbox."""
        return [mail for each in self.processes for mail in each.mails()]

    def _new(self, command):
        server = Server(command, env=self.env, program=self.program)
        self._cleanup.callback(server.close)
        return server
