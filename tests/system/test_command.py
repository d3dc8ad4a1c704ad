"""A failure is one sentence on standard error, and a status that is not zero."""

import json
import os
import socket

import pytest

from tests.servers import free_port

pytestmark = pytest.mark.system

ROUND = [
    ["761", "513", "444", "444"],
    ["999", "888", "777", "000"],
    ["321", "222", "111", None],
    ["555", "777", "999", "888"],
    ["888", "999", "522", "666"],
]


def refusal(installation, *command):
    finished = installation.run(*command, check=False)
    assert finished.returncode == 1
    [sentence] = finished.stderr.splitlines()
    assert "Error:" not in sentence
    return sentence


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_busy_port_is_named(installation, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(installation, command, "--port", port)


def test_a_port_out_of_range_is_named(installation):
    assert "no port 70000" in refusal(installation, "serve", "--port", 70000)


@pytest.mark.parametrize("name", ["file", "file/data"])
def test_a_folder_that_not_even_root_can_make_is_named(installation, tmp_path, name):
    (tmp_path / "file").touch()
    sentence = refusal(installation, "serve", "--port=0", "--data-dir", tmp_path / name)
    assert f"Cannot write to the data folder {tmp_path / name}" in sentence


def test_a_read_only_folder_is_named(installation):
    installation.data_dir.mkdir(mode=0o500)
    if os.geteuid() == 0:  # root may write anywhere, until it gives up that right
        installation.program[:0] = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"]
    sentence = refusal(installation, "serve", "--port=0")
    assert f"{installation.data_dir} (Permission denied)" in sentence


def test_an_unreachable_database_is_a_sentence(installation):
    installation.env["DATABASE_URL"] = f"postgres://user:hunter2@127.0.0.1:{free_port()}/name"
    sentence = refusal(installation, "serve", "--port=0")
    assert sentence.startswith("Cannot use the database")
    assert "hunter2" not in sentence


def test_a_damaged_database_is_a_sentence(installation):
    installation.data_dir.mkdir()
    (installation.data_dir / "mathgames.sqlite3").write_text("not a database" * 100)
    assert refusal(installation, "serve", "--port=0").startswith("Cannot use the database")


def test_a_bad_url_setting_is_a_sentence(installation):
    installation.env["REDIS_URL"] = "localhost"
    assert refusal(installation, "serve", "--port=0").startswith("REDIS_URL must look like")


def test_a_districts_process_does_not_start_with_keys_of_its_own(installation):
    installation.env["MATHGAMES_SECRET_KEY"] = "shared"
    sentence = refusal(installation, "worker")
    assert "MATHGAMES_CARD_KEY" in sentence
    assert "MATHGAMES_SECRET_KEY" not in sentence


def test_help_lists_the_commands_and_creates_no_data_folder(installation):
    assert {"serve", "demo", "replay"} <= set(installation.run("--help").stdout.split())
    assert "--data-dir" in installation.run("serve", "--help").stdout
    assert not installation.data_dir.exists()


def test_only_the_demo_command_turns_the_demo_on(installation):
    installation.env["MATHGAMES_RUNNING_DEMO"] = "1"
    assert installation.shell("from django.conf import settings; print(settings.DEMO)") == "False"


def test_replay_needs_no_database_and_creates_no_data_folder(installation, tmp_path):
    record = tmp_path / "game.json"
    record.write_text(json.dumps({"game": "the-number", "players": 4, "rounds": [ROUND]}))
    installation.env["DATABASE_URL"] = "nonsense"
    lines = installation.run("replay", record, record).stdout.splitlines()
    assert list(map(json.loads, lines)) == [{"totals": [36, 61, 43, 28], "winners": [1]}] * 2
    assert not installation.data_dir.exists()


def test_replay_names_each_bad_file_and_scores_the_rest(installation, tmp_path):
    good, bad, absent = (tmp_path / name for name in ("good", "bad", "absent"))
    good.write_text(json.dumps({"game": "the-number", "players": 4, "rounds": [ROUND]}))
    bad.write_text("{")
    finished = installation.run("replay", bad, absent, good, check=False)
    assert finished.returncode == 1
    assert json.loads(finished.stdout)["winners"] == [1]
    assert [line.split(":")[0] for line in finished.stderr.splitlines()] == [str(bad), str(absent)]


def test_even_an_unforeseen_failure_is_one_line(installation):
    finished = installation.run("--data-dir", "~nobody-here/data", "migrate", check=False)
    assert finished.returncode == 1
    assert finished.stderr.count("\n") == 1
    assert "home directory" in finished.stderr
