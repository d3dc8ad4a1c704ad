"""The web process. Django runs as WSGI in threads, about twice as fast as under its own ASGI."""

from typing import Any

from a2wsgi import WSGIMiddleware

from mathgames import wsgi

STREAMS = "/stream/"

application: Any = WSGIMiddleware(wsgi.application)  # type: ignore[arg-type]
