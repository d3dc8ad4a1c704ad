import asyncio
import re

import pytest
from django.urls import reverse

from mathgames.play.live import stream, topics
from tests.clients import client_of
from tests.play.playing import NUMBER, SHOP


def address_in(page):
    return re.search(r'data-stream="(.*?)"', page.text)[1]


def watched_by(client, url):
    return topics.read_topics(address_in(client.get(url)), client.session.session_key)


def listen(path, client, states=()):
    """The status and the events of a stream, while the ticker reports these states in turn."""
    watchers, sent = stream.Watchers(), []
    cookie = f"sessionid={client.session.session_key}".encode()

    async def send(message):
        sent.append(message)

    async def receive():
        for state in states:
            await asyncio.sleep(0.01)
            watchers.notify(dict.fromkeys(watchers.topics, state))
        await asyncio.sleep(0.01)
        return {"type": "http.disconnect"}

    scope = {"path": path, "headers": [(b"cookie", cookie)]}
    asyncio.run(stream.serve(watchers, scope, receive, send))
    assert watchers.topics == []
    return sent[0]["status"], re.findall(
        r"data: (.*)", b"".join(m.get("body", b"") for m in sent).decode()
    )


def test_a_stream_nudges_on_each_change_and_says_nothing_else(tab):
    path = address_in(tab.client.get(reverse("pupil-home")))
    assert listen(path, tab.client, [1, 1, 2, 2]) == (200, ["look"] * 3)


def test_a_stream_opens_for_its_own_session_alone(tab, pupils):
    path = address_in(tab.client.get(reverse("pupil-home")))
    assert listen(path, client_of(pupils[1]))[0] == 404
    assert listen(path + "x", tab.client)[0] == 404
    assert listen(path, tab.client)[0] == 200


@pytest.mark.parametrize("game", [SHOP, NUMBER])
def test_each_live_page_watches_what_changes_it(open_lesson, pupils, tab, game):
    def changes(client, url, act):
        watched = watched_by(client, url)
        before = topics.states(watched)
        assert topics.states(watched) == before
        result = act()
        assert topics.states(watched) != before
        return result

    lesson = changes(tab.client, reverse("pupil-home"), lambda: open_lesson(game))
    first, second = changes(lesson.client, lesson.url, lambda: lesson.join(*pupils[:2]))
    changes(first.client, first.url, lambda: lesson.press("start"))
    changes(lesson.client, lesson.url, first.take_step)
    changes(first.client, first.url, second.take_step)
