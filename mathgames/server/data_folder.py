"""The folder that holds all that an installation stores."""

import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from mathgames.files import write_once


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


def stored_key(path: Path) -> str:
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
