import os
import runpy
import socket
import stat

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from mathgames.server.address import address_variables
from tests.servers import ROOT, clean_environment


@pytest.fixture
def load(tmp_path, monkeypatch):
    """The real settings under the given variables."""

    def load(**variables):
        variables.setdefault("MATHGAMES_DATA_DIR", str(tmp_path / "data"))
        monkeypatch.setattr(os, "environ", clean_environment() | variables)
        monkeypatch.setattr("environ.Env.ENVIRON", os.environ)
        return runpy.run_path(ROOT / "mathgames" / "settings.py")

    return load


def test_debug_and_demo_are_off_unless_asked_for(load):
    assert (load()["DEBUG"], load()["DEMO"]) == (False, False)
    assert load(MATHGAMES_DEBUG="1")["DEBUG"]


def test_each_installation_generates_two_keys_and_keeps_them(load, tmp_path):
    def keys(settings):
        return [settings["SECRET_KEY"], settings["CARD_KEY"]]

    ours, theirs = keys(load()), keys(load(MATHGAMES_DATA_DIR=str(tmp_path / "other")))
    assert len({*ours, *theirs}) == 4
    assert keys(load()) == ours
    assert keys(load(MATHGAMES_SECRET_KEY="one", MATHGAMES_CARD_KEY="two")) == ["one", "two"]


def test_the_data_folder_and_its_keys_are_private(load):
    folder = load()["DATA_DIR"]
    paths = (folder, folder / "secret-key", folder / "card-key")
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700, 0o600, 0o600]


def test_an_emptied_card_key_is_not_replaced(load):
    (load()["DATA_DIR"] / "card-key").write_text("")
    with pytest.raises(ImproperlyConfigured, match="card-key is empty"):
        load()


def test_the_demo_has_a_data_folder_of_its_own(load, tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path), "MATHGAMES_DATA_DIR": ""}
    assert load(**home)["DATA_DIR"] != load(**home, MATHGAMES_RUNNING_DEMO="1")["DATA_DIR"]


def test_https_makes_cookies_secure_and_the_origin_trusted(load):
    assert not load()["SESSION_COOKIE_SECURE"]
    settings = load(MATHGAMES_BASE_URL="https://Maths.example.org/")
    assert settings["SESSION_COOKIE_SECURE"]
    assert settings["CSRF_COOKIE_SECURE"]
    assert settings["CSRF_TRUSTED_ORIGINS"] == ["https://maths.example.org"]
    assert "maths.example.org" in settings["ALLOWED_HOSTS"]


def test_a_mail_server_replaces_the_outbox(load):
    assert not load()["HAS_MAIL_SERVER"]
    settings = load(EMAIL_URL="smtp+tls://school:p%40ss@mail.example.org:587")
    assert settings["HAS_MAIL_SERVER"]
    assert settings["EMAIL_BACKEND"].endswith("smtp.EmailBackend")
    assert (settings["EMAIL_HOST_PASSWORD"], settings["EMAIL_USE_TLS"]) == ("p@ss", True)


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/name"),
        ("DATABASE_URL", "postgres://user:hunter2@localhost:port/name"),
        ("DATABASE_URL", "postgres://user:hunter2@localhost"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("REDIS_URL", "amqp://user:hunter2@localhost"),
        ("REDIS_URL", "redis://[broken"),
        ("EMAIL_URL", "smtp://"),
        ("MATHGAMES_BASE_URL", "maths.example.org"),
        ("MATHGAMES_BASE_URL", "https://example.org/maths"),
        ("MATHGAMES_TRUSTED_PROXIES", "*"),
        ("MATHGAMES_TRUSTED_PROXIES", "proxy.example.org"),
        ("MATHGAMES_BACKUPS_KEPT", "0"),
        ("MATHGAMES_BACKUPS_KEPT", "many"),
        ("MATHGAMES_OPENID_ISSUER", "http://id.example.org"),
        ("MATHGAMES_OPENID_ISSUER", "https://id.example.org"),  # with no client
    ],
)
def test_a_bad_setting_is_refused_by_name_and_not_repeated(load, name, url):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        load(**{name: url})
    assert "hunter2" not in str(refusal.value)


def test_any_host_name_is_allowed_only_beyond_loopback(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Staffroom")
    assert address_variables("::1", 81) == {"MATHGAMES_BASE_URL": "http://[::1]:81"}
    assert address_variables("0.0.0.0", 81) == {
        "MATHGAMES_BASE_URL": "http://staffroom:81",
        "MATHGAMES_ALLOWED_HOSTS": "*",
    }


def test_pages_allow_no_inline_or_foreign_code(db, client):
    policy = client.get("/healthz")["Content-Security-Policy"]
    assert "default-src 'self'" in policy.split("; ")
    assert "unsafe" not in policy


def test_every_model_change_has_its_migration(db):
    call_command("makemigrations", check=True, dry_run=True)
