"""Read a move from the board's form."""

from django.core.exceptions import BadRequest
from django.http import QueryDict

from mathgames.games.contract import Move

_LONGEST_NAME = 40  # of a key, a step or an action
_MOST_CHARACTERS = 200


def read_move(form: QueryDict) -> tuple[Move, str]:
    """The move and its key. A button named `action` with the value "claim:2" adds the value 2."""
    action, _colon, first = form.get("action", "").partition(":")
    key, step = form.get("key", ""), form.get("step", "")
    typed = " ".join([first, *form.getlist("value")])
    if not key or any(len(n) > _LONGEST_NAME or not n.isprintable() for n in (key, step, action)):
        raise BadRequest("A move needs a key, a step and an action of up to 40 characters.")
    if len(typed) > _MOST_CHARACTERS:
        raise BadRequest("A move's values may take up to 200 characters.")
    # Pasted text can hold invisible characters, which PostgreSQL may refuse to store.
    visible = "".join(letter for letter in typed if letter.isprintable() or letter.isspace())
    return Move(action, step, tuple(visible.split())), key
