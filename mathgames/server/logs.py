"""Keeps secrets out of the log."""

import logging


class HidePaths(logging.Filter):
    """Names a failed request by its route, since a path may hold a card's code or an invitation."""

    def filter(self, record: logging.LogRecord) -> bool:
        if request := getattr(record, "request", None):
            match = getattr(request, "resolver_match", None)
            route = f"/{match.route}" if match else "(before routing)"
            record.msg = record.getMessage().replace(request.path, route)
            record.args = ()
        return True
