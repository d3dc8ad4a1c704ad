"""What static/js/live.js and board.js do on an open page: listen, look again, and send moves."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Self

from benchmarks.load.device import Device, Form, attribute
from benchmarks.load.network import Response

# All in seconds, and as in the scripts.
WITH_STREAM, WITHOUT_STREAM, RECONNECT_AFTER, RESEND_AFTER, ASK_AGAIN_AFTER = 8, 1, 1, 1, 0.7
_HTMX = {"HX-Request": "true"}


class LivePage:
    def __init__(self, device: Device) -> None:
        self.device, self.path = device, device.path
        self.html = device.page  # or, once it has been redrawn, its live part
        self.redirect = ""  # where the server has told it to go
        self._digest = attribute(self.html, "data-shown")
        self._version = int(attribute(self.html, "data-version") or 0)
        self._pace = int(attribute(self.html, "data-pace") or 0) / 1000
        self._stream = attribute(self.html, "data-stream")
        self._is_heard = self._is_owed = self._is_offline = False
        self._looked_at = time.monotonic()
        self._ends_at = _end_of_countdown(self.html)
        self._woken, self._redrawn = asyncio.Event(), asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        """Keeps the page up to date for as long as the block lasts."""
        async with asyncio.TaskGroup() as group:
            scripts = [group.create_task(self._listen()), group.create_task(self._keep_looking())]
            yield self
            for script in scripts:
                script.cancel()

    async def until(self, condition: Callable[[str], object]) -> bool:
        """Waits for the page to show something. False if it is sent elsewhere first."""
        while not self.redirect and not condition(self.html):
            self._redrawn.clear()
            await self._redrawn.wait()
        return not self.redirect

    async def move(self, form: Form) -> Response:
        """Sends it again, with the same key, until it is answered."""
        sent_at = time.monotonic()
        while (response := await self.device.fetch("move", self.path, form, _HTMX)).has_failed:
            self._is_offline = True
            await asyncio.sleep(RESEND_AFTER)
        if str(form["action"]).startswith("claim") and "x-version" in response.headers:
            version = int(response.headers["x-version"])
            self.device.log.claims.append(((self.path, version), id(self), sent_at))
        await self._show(response)
        return response

    async def _listen(self) -> None:
        while self._stream:
            async for data in self.device.network.events(self._stream):
                self._is_heard = True
                word, _space, digest = data.partition(" ")
                if word == "look" and digest != self._digest:
                    self._is_owed = True
                    self._woken.set()
            self._is_heard = False
            self._woken.set()
            await asyncio.sleep(RECONNECT_AFTER)

    async def _keep_looking(self) -> None:
        while not self.redirect:
            if (wait := self._next_look() - time.monotonic()) > 0:
                self._woken.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(wait, WITH_STREAM)):
                        await self._woken.wait()
                continue
            self._is_owed, self._looked_at = False, time.monotonic()
            if self._ends_at <= self._looked_at:
                self._ends_at = self._looked_at + ASK_AGAIN_AFTER
            headers = _HTMX | {"X-Shown": self._digest}
            await self._show(await self.device.fetch("look", self.path, headers=headers))

    def _next_look(self) -> float:
        if self._is_owed:
            return self._looked_at + self._pace
        usual = WITH_STREAM if self._is_heard and not self._is_offline else WITHOUT_STREAM
        return min(self._looked_at + usual if self._stream else math.inf, self._ends_at)

    async def _show(self, response: Response) -> None:
        self._is_offline = response.has_failed
        if response.status == 200:
            self._looked_at = time.monotonic()
        self.redirect = response.headers.get("hx-redirect", self.redirect)
        version = int(response.headers.get("x-version", 0))
        if response.status == 200 and response.text and version >= self._version:
            for passed in range(self._version + 1, version + 1):
                self.device.log.shown[self.path, passed][id(self)] = time.monotonic()
            self.html, self._version = response.text, version
            self._digest, self._ends_at = response.headers["x-shown"], _end_of_countdown(self.html)
            self._woken.set()
            await self.device.fetch_assets(self.html)
        self._redrawn.set()


def _end_of_countdown(html: str) -> float:
    return time.monotonic() + float(attribute(html, "data-left") or math.inf)
