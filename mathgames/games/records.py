"""What the games' record readers share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec

from mathgames.games.errors import BadRecord, RefusedMove

Shape = TypeVar("Shape")


def read_as(shape: type[Shape], data: Any, where: str = "") -> Shape:
    """Also takes 4.0 or "4" for 4, as spreadsheets and scripts write it."""
    try:
        return msgspec.convert(data, shape, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:  # JSON can spell half a character
        raise BadRecord(f"{where or 'The record'} is malformed: {error}.") from error


@contextmanager
def rules_apply(where: str) -> Iterator[None]:
    """Report a broken rule with the place in the record that broke it."""
    try:
        yield
    except RefusedMove as error:
        raise BadRecord(f"{where}: {error}") from error
