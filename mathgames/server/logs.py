"""Keeps names and secrets out of the log.

A path may hold a card's code, and an error's own words may quote any row. So a request is named by
its route, and an error by its type and the lines that it passed through.
"""

import logging
import sys
import threading
import traceback
from collections.abc import Iterator

from django.db import InterfaceError, OperationalError
from django.template import TemplateDoesNotExist, TemplateSyntaxError
from kombu.exceptions import OperationalError as BrokerError

logger = logging.getLogger(__name__)

# The first line of these speaks of code or of a connection, and never of a person.
_IMPERSONAL = (
    BrokerError,
    ImportError,
    InterfaceError,
    NameError,
    OperationalError,
    TemplateDoesNotExist,
    TemplateSyntaxError,
)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: "
        return line + _message(record, error) + (_traceback(error) if error else "")


def describe(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, _IMPERSONAL):
        return f"{name}: {error}".partition("\n")[0]
    if isinstance(error, OSError) and isinstance(error.errno, int) and error.strerror:
        return f"{name}: {error.strerror}"
    return name


def log_uncaught_errors() -> None:
    """Python itself would print them in full."""
    sys.excepthook = lambda kind, error, frames: logger.critical("Uncaught", exc_info=error)
    threading.excepthook = lambda hook: logger.critical("Uncaught", exc_info=hook.exc_value)


def _message(record: logging.LogRecord, error: BaseException | None) -> str:
    if request := getattr(record, "request", None):
        match = getattr(request, "resolver_match", None)
        route = f"/{match.route}" if match else "(before routing)"
        return f"Status {getattr(record, 'status_code', 500)} at {route}"
    if record.name == "celery.app.trace" and isinstance(record.args, dict):
        return f"The job {record.args.get('name')} failed."
    message = record.getMessage()
    for quoted in (*_chain(error), *(record.args or ())):
        if isinstance(quoted, BaseException) and str(quoted):
            for words in (repr(quoted), str(quoted)):
                if words in message:
                    message = message.replace(words, describe(quoted))
                    break
    return message


def _traceback(error: BaseException) -> str:
    return "".join(
        "\nTraceback (most recent call last):\n"
        + "".join(traceback.format_tb(each.__traceback__))
        + describe(each)
        for each in reversed(list(_chain(error)))
    )


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
