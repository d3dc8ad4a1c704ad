"""The web process: Django, the event streams, and the loop that keeps the games moving.

Django runs as WSGI in threads, which is about twice as fast as under its own ASGI.
"""

import asyncio
from typing import Any

from a2wsgi import WSGIMiddleware
from django.urls import get_resolver

from mathgames import wsgi  # sets Django up, so it comes before any import of a model
from mathgames.play.live import stream
from mathgames.play.live.stream import Message, Receive, Send
from mathgames.play.live.ticker import Ticker
from mathgames.play.live.topics import STREAMS

__all__ = ["STREAMS", "application"]

_django: Any = WSGIMiddleware(wsgi.application)  # type: ignore[arg-type]
_watchers = stream.Watchers()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _lifespan(receive, send)
    elif scope["path"].startswith(STREAMS):
        await stream.serve(_watchers, scope, receive, send)
    else:
        await _django(scope, receive, send)


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    get_resolver().url_patterns  # noqa: B018 - imports every view, before any clock runs again
    ticker = Ticker(_watchers)
    await ticker.step()  # deadlines move by the downtime before any request can meet them
    ticking = asyncio.create_task(ticker.run())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    ticking.cancel()
    await send({"type": "lifespan.shutdown.complete"})
