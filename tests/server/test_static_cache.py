import asyncio
import gzip

import pytest
from a2wsgi import WSGIMiddleware
from django.templatetags.static import static

from mathgames import wsgi
from mathgames.server.static_cache import StaticCache


@pytest.fixture
def fetch():
    """The status, the body, and how often Django has been asked."""
    asked = []

    def django(environ, start_response):
        asked.append(environ["PATH_INFO"])
        return wsgi.application(environ, start_response)

    cache = StaticCache(WSGIMiddleware(django))

    def fetch(name, **headers):
        sent = []

        async def send(message):
            sent.append(message)

        async def receive():
            return {"type": "http.request"}

        pairs = {"host": "localhost"} | {n.replace("_", "-"): v for n, v in headers.items()}
        scope = {"type": "http", "method": "GET", "scheme": "http", "http_version": "1.1"}
        scope |= {"path": static(name), "query_string": b""}
        scope["headers"] = [(name.encode(), value.encode()) for name, value in pairs.items()]
        asyncio.run(cache(scope, receive, send))
        return sent[0]["status"], b"".join(each.get("body", b"") for each in sent), len(asked)

    return fetch


def test_a_file_is_read_once_for_each_encoding(fetch):
    status, plain, _ = fetch("js/board.js")
    assert (status, b"htmx" in plain) == (200, True)
    assert fetch("js/board.js") == (200, plain, 1)
    for _ in range(2):
        _, packed, asked = fetch("js/board.js", accept_encoding="gzip, br")
        assert (gzip.decompress(packed), asked) == (plain, 2)


def test_missing_files_and_parts_of_files_are_not_kept(fetch, transactional_db):
    assert [fetch("js/none.js")[::2] for _ in range(2)] == [(404, 1), (404, 2)]
    assert fetch("js/board.js", range="bytes=0-1") == (206, b"//", 3)
    assert len(fetch("js/board.js")[1]) > 2
