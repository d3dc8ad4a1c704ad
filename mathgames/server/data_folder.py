"""The folder that holds all that an installation stores."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from mathgames.files import write_atomically, write_once


def open_data_folder(chosen: str, *, demo: bool) -> Path:
    default = user_data_path("mathgames-demo" if demo else "mathgames")
    folder = Path(chosen).expanduser().absolute() if chosen else default
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        (folder / "outbox").mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        reason = "Not a directory" if isinstance(error, FileExistsError) else error.strerror
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({reason}); choose another with --data-dir."
        ) from error
    return folder


def key_for(folder: Path, setting: str) -> str:
    return chosen_key(setting) or _stored_key(_key_file(folder, setting))


def chosen_key(setting: str) -> str:
    """From the environment, which overrides the folder's."""
    return os.environ.get(f"MATHGAMES_{setting}", "").strip()


def replace_key(folder: Path, setting: str, new_key: str) -> None:
    write_atomically(_key_file(folder, setting), new_key.encode())


def _key_file(folder: Path, setting: str) -> Path:
    return folder / setting.lower().replace("_", "-")


def _stored_key(path: Path) -> str:
    """The key in this file, which is generated on first use."""
    try:
        if not path.exists():
            write_once(path, secrets.token_urlsafe(50).encode())
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use the key in {path} ({error.strerror}).") from error
    if not key:
        raise ImproperlyConfigured(f"The key file {path} is empty; restore it from a backup.")
    return key
