import asyncio
import json

import pytest
from a2wsgi import WSGIMiddleware

from mathgames.server.web import configure


def echo(environ, start_response):
    start_response("200 OK", [])
    return [json.dumps([environ["wsgi.url_scheme"], environ["REMOTE_ADDR"]]).encode()]


def as_django_sees(peer, forwarded_for):
    """The scheme and the client's address, after the web server's own layers. Opens no socket."""
    config = configure(WSGIMiddleware(echo))
    config.load()
    headers = [(b"x-forwarded-for", forwarded_for.encode()), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "http_version": "1.1", "method": "GET", "scheme": "http", "path": "/"}
    scope |= {"query_string": b"", "headers": headers, "client": (peer, 50000)}
    sent = []

    async def send(message):
        sent.append(message.get("body", b""))

    asyncio.run(config.loaded_app(scope, None, send))
    return tuple(json.loads(b"".join(sent)))


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "seen"),
    [
        ("192.0.2.5", "203.0.113.9", ("https", "203.0.113.9")),
        ("192.0.2.5", "198.51.100.1, 203.0.113.9", ("https", "203.0.113.9")),
        ("192.0.2.5", "203.0.113.9, 192.0.2.6", ("https", "203.0.113.9")),
        ("203.0.113.9", "198.51.100.1", ("http", "203.0.113.9")),
    ],
)
def test_only_what_a_trusted_proxy_says_is_believed(settings, peer, forwarded_for, seen):
    settings.TRUSTED_PROXIES = ["192.0.2.0/24"]
    assert as_django_sees(peer, forwarded_for) == seen
