import json
import os
import signal
import subprocess
import urllib.error

import pytest

from scripts import programs
from scripts.postgresql import throwaway_postgresql
from tests.servers import Server, free_port, wait_for

pytestmark = pytest.mark.system

MAKE_SCHOOL = """
from classrooms.models import School
school = School.objects.create(name="Oak Primary", is_simulated={is_simulated})
"""
POST_MAIL = """
from classrooms.models import School
from mathgames.mail.actions import post
school = School.objects.create(name="Oak Primary")
post(school_id=school.pk, to="parent@example.org", subject="This week", text="Well done.")
"""


def processes():
    """The id, parent's id and last words of every process that has not ended."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True)
    rows = (line.split() for line in listing.splitlines())
    return [
        (int(pid), int(parent), words) for pid, parent, state, *words in rows if state[0] != "Z"
    ]


def children(server):
    def all_three():
        found = {
            name: pid
            for pid, parent, words in processes()
            for name in ("web", "worker", "scheduler")
            if parent == server.process.pid and name in words
        }
        return len(found) == 3 and found

    return wait_for(all_three, "three children")


def still_running(pids):
    return {pid for pid, _, _ in processes()} & set(pids)


def wait_for_worker(server):
    wait_for(lambda: json.loads(server.get("/healthz"))["worker"], "a heartbeat")


def send_mail_through(server):
    server.shell(POST_MAIL)
    [mail] = wait_for(server.mails, "the worker to write the mail")
    assert (mail["To"], mail["Subject"]) == ("parent@example.org", "This week")


def test_an_empty_installation_starts_with_a_setup_link_and_no_demo(server):
    assert server.setup_link.startswith(server.url)
    assert "<form" in server.get(server.setup_link.removeprefix(server.url))
    with pytest.raises(urllib.error.HTTPError, match="404") as refusal:
        server.get("/demo/teacher/")
    assert b"DEBUG" not in refusal.value.read()
    wait_for_worker(server)
    assert {path.name for path in server.folder.iterdir()} == {"data", "output"}
    assert server.stop() == 0
    assert "/demo/teacher/" not in server.output
    assert "Traceback" not in server.output


def test_a_restart_keeps_the_port_and_the_data(server):
    server.shell(MAKE_SCHOOL.format(is_simulated=False))
    url = server.url
    server.restart()
    assert server.url == url
    assert server.shell("from classrooms.models import *; print(School.objects.get())") == (
        "Oak Primary"
    )


def test_killed_children_are_restarted(server):
    before = children(server)
    for pid in before.values():
        os.kill(pid, signal.SIGKILL)
    wait_for(lambda: not still_running(before.values()), "the children to end")
    assert children(server).keys() == before.keys()
    server.get("/healthz")
    send_mail_through(server)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_all_three(server, how):
    pids = children(server).values()
    wait_for_worker(server)
    assert server.stop(how) == 0
    assert not still_running(pids)


def test_a_child_that_will_not_stop_is_killed(server):
    pids = children(server)
    os.kill(pids["worker"], signal.SIGSTOP)
    assert server.stop() == 0
    assert not still_running(pids.values())


def test_children_follow_a_killed_parent(server):
    pids = children(server).values()
    server.stop(signal.SIGKILL)
    wait_for(lambda: not still_running(pids), "the children to end")


def test_an_empty_message_file_does_not_end_the_worker(server):
    wait_for_worker(server)
    (server.data_dir / "broker" / "0_cut.celery.msg").touch()
    send_mail_through(server)
    assert "Dropped the unreadable message 0_cut" in server.output
    assert "restarting" not in server.output


def test_mail_that_the_broker_lost_is_sent_at_the_next_start(installation):
    installation.run("migrate")
    installation.shell(POST_MAIL)
    [message] = (installation.data_dir / "broker").iterdir()
    message.unlink()
    installation.start()
    wait_for(installation.mails, "the sweep")


@pytest.mark.parametrize(
    ("command", "is_simulated", "reason"), [("serve", True, "simulated"), ("demo", False, "real")]
)
def test_the_wrong_kind_of_school_is_refused_before_migrating(
    installation, command, is_simulated, reason
):
    installation.run("migrate", "classrooms")
    installation.shell(MAKE_SCHOOL.format(is_simulated=is_simulated))
    before = installation.run("showmigrations").stdout
    finished = installation.run(command, "--port=0", check=False)
    assert finished.returncode == 1
    [sentence] = finished.stderr.splitlines()
    assert reason in sentence
    assert installation.run("showmigrations").stdout == before


def test_a_district_runs_on_postgresql_and_redis_and_outlasts_a_broker_outage(tmp_path):
    postgresql = programs.find_postgresql() or pytest.skip(programs.NO_POSTGRESQL)
    redis = programs.find_redis() or pytest.skip(programs.NO_REDIS)
    port = free_port()
    with throwaway_postgresql(postgresql) as database_url:
        env = {"DATABASE_URL": database_url, "REDIS_URL": f"redis://127.0.0.1:{port}/0"}
        with Server(env=env) as server:
            server.shell(POST_MAIL)  # while Redis is down
            command = [redis, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
            with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as broker:
                try:
                    server.restart()  # so as not to wait a minute for the sweep
                    wait_for(server.mails, "the worker to write the mail")
                finally:
                    broker.terminate()
            assert not (server.data_dir / "mathgames.sqlite3").exists()
            assert not (server.data_dir / "broker").exists()
