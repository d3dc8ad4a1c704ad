"""Score a game record with the rules that the pages use."""

import json

from mathgames.games.contract import Result
from mathgames.games.errors import BadRecord
from mathgames.games.registry import GAMES

MOST_BYTES = 1_000_000


def replay(content: bytes) -> Result:
    if len(content) > MOST_BYTES:
        raise BadRecord("A game record is at most 1 MB.")
    record = _parse(content)
    readers = {key: game.replay for key, game in GAMES.items() if game.replay}
    key = record.get("game") if isinstance(record, dict) else None
    if not isinstance(record, dict) or not isinstance(key, str) or key not in readers:
        raise BadRecord(f'A record is an object whose "game" is one of: {", ".join(readers)}.')
    return readers[key](record)


def _parse(content: bytes) -> object:
    try:
        try:
            return json.loads(content)  # finds UTF-8, -16 and -32, with or without a BOM
        except UnicodeDecodeError:
            return json.loads(content.decode("latin-1"))
    except json.JSONDecodeError as error:
        raise BadRecord(f"This is not JSON: {_fault(error)}.") from error
    except (ValueError, RecursionError) as error:
        raise BadRecord("This JSON is too deeply nested, or has too long a number.") from error


def _fault(error: json.JSONDecodeError) -> str:
    """Name the slips of hand-written and pasted files, which the parser only points at."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not before and not after:
        return "the file is empty"
    if after.startswith("```"):
        fault = "remove the ``` lines around the record"
    elif after.startswith(("//", "/*", "#")):
        fault = "remove the comment"
    elif before.endswith(",") and after.startswith(("]", "}")):
        fault = "remove the comma before the closing bracket"
    else:
        fault = error.msg
    return f"{fault} (line {error.lineno}, column {error.colno})"
