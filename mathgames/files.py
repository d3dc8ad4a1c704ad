"""Writing a file so that no reader, and no power cut, ever finds half of it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    with _draft(path.parent, content) as draft:
        draft.replace(path)


def write_once(path: Path, content: bytes) -> None:
    """Of several processes that race to create the file, the first wins."""
    with _draft(path.parent, content) as draft, suppress(FileExistsError):
        path.hardlink_to(draft)


@contextmanager
def _draft(folder: Path, content: bytes) -> Iterator[Path]:
    descriptor, name = tempfile.mkstemp(dir=folder, prefix=".", suffix=".draft")  # mode 600
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
