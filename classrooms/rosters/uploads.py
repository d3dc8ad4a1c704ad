"""Django would put a large upload in a temporary file. A class list never touches the disk."""

from typing import Any

from django.core.files.uploadhandler import MemoryFileUploadHandler

from classrooms.rosters.reading.cells import MOST_BYTES


class CappedMemoryHandler(MemoryFileUploadHandler):
    """Keeps one byte past the limit, over all of a request's files, so the reader can refuse."""

    room = MOST_BYTES + 1

    def handle_raw_input(self, *args: Any, **kwargs: Any) -> None:
        self.activated = True

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        kept = raw_data[: self.room]
        self.room -= len(kept)
        self.file.write(kept)
