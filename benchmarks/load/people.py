"""A simulated pupil and a simulated teacher. They know their own card or password, and the page."""

import asyncio
import random
import re
import time
from dataclasses import dataclass, field

from benchmarks.load import solving
from benchmarks.load.device import Device, Form, Lost, attribute
from benchmarks.load.live import LivePage
from benchmarks.load.log import mark_of

_ASSIGNMENT = re.compile(r'formaction="(/home/tasks/[^"]+)"')
_SOLO = "/play/hamster-shopping/solo/"
_AGAIN = re.compile(r'formaction="([^"]+/again/)"')
_LOBBY = re.compile(r'formaction="([^"]+/lobby/)"')
_USUAL_OPTIONS = {"strength": "middle", "time_limits": "on", "fair": "on", "class_rules": "on"}


@dataclass(frozen=True)
class Manner:
    """Times are in seconds, and each is varied by half of itself either way."""

    answers_every: float = 0
    thinks_at_least: float = 0
    taps_after: float = 0  # where there is nothing to work out
    wrong_share: float = 0


@dataclass
class Pupil:
    id: int
    card: str
    device: Device
    manner: Manner
    may_answer: asyncio.Event = field(default_factory=asyncio.Event)  # cleared, they hesitate
    is_hesitating: bool = False
    _moving: asyncio.Lock = field(default_factory=asyncio.Lock)
    _answer_at: float = 0

    def __post_init__(self) -> None:
        self.may_answer.set()

    async def sign_in(self) -> None:
        began = time.monotonic()
        await self.device.open(f"/card/{self.card}/")
        if self.device.path != "/home/":
            raise Lost("The card was refused.")
        self.device.log.sign_ins.append((began, time.monotonic() - began))

    async def practise(self) -> None:
        """From the home page, for ever: what the teacher has set, and then free play."""
        while True:
            task = _ASSIGNMENT.search(self.device.page)
            await self.device.open(task[1] if task else _SOLO, {})
            async with LivePage(self.device).running() as board:
                await self._play(board)
            while again := _AGAIN.search(board.html):
                await self.device.open(again[1], {})
                async with LivePage(self.device).running() as board:
                    await self._play(board)
            await self.device.open("/")

    async def play_with_class(self, games: float) -> None:
        """From the home page, until they have finished so many games."""
        async with LivePage(self.device).running() as page:
            await page.until(_LOBBY.search)
        await self.device.open(_LOBBY.findall(page.html)[0], {})
        while games:
            async with LivePage(self.device).running() as page:
                games -= await self._play(page)
                if games:
                    await page.until(lambda html: False)
            if games:
                await self.device.open(page.redirect)

    async def answer_once(self) -> None:
        """For a pupil who hesitates: lets them answer, and returns when they hesitate again."""
        self.is_hesitating = False
        self.may_answer.set()
        self.may_answer.clear()
        while not self.is_hesitating:
            await asyncio.sleep(0.01)

    async def stop_moving(self) -> None:
        """Returns once no move is on its way, so that every stored one was acknowledged."""
        await self._moving.acquire()

    async def _play(self, page: LivePage) -> bool:
        """True if a game was played to its end."""
        if 'id="moves"' not in page.html:
            return False
        while await page.until(lambda html: "data-over" in html or solving.actions_on(html)):
            if "data-over" in page.html:
                return True
            step = attribute(page.html, "data-step")
            await self._think(solving.choose_action(page.html))
            if attribute(page.html, "data-step") == step and solving.actions_on(page.html):
                async with self._moving:
                    await self._move(page, step)
        return False

    async def _think(self, action: str) -> None:
        manner, now = self.manner, time.monotonic()
        if not solving.is_an_answer(action):
            await asyncio.sleep(_about(manner.taps_after))
            return
        # Held up by their table, they catch up afterwards, so that the pace is kept on average.
        self._answer_at = self._answer_at or now + random.uniform(0, manner.answers_every)
        await asyncio.sleep(max(self._answer_at - now, _about(manner.thinks_at_least)))
        self.is_hesitating = True
        await self.may_answer.wait()
        self.is_hesitating = False

    async def _move(self, page: LivePage, step: str) -> None:
        action, log = solving.choose_action(page.html), self.device.log
        is_answer = solving.is_an_answer(action)
        rightly = random.random() >= self.manner.wrong_share
        key = attribute(page.html, 'name="key" value')
        values = solving.solve(page.html, action, rightly) if is_answer else []
        response = await page.move({"step": step, "key": key, "action": action, "value": values})
        if not response.text or response.status != 200 or "data-refusal" in response.text:
            raise Lost(f"{action} was not taken: {response.status}")
        log.keys.append(key)
        is_beaten = attribute(response.text, "data-step") == step and "claim:" in response.text
        if is_answer and not is_beaten:
            log.answers[mark_of(self.id, rightly)] += 1
            log.answered_at.append(time.monotonic())
            self._answer_at += _about(self.manner.answers_every)


@dataclass
class Teacher:
    email: str
    password: str
    classroom: int
    device: Device

    async def sign_in(self) -> None:
        await self.device.open("/staff/sign-in/")
        await self.device.open(self.device.path, {"email": self.email, "password": self.password})

    async def open_game(self, options: Form | None = None) -> None:
        """Leaves the projector's page open."""
        address = f"/classes/{self.classroom}/play/hamster-shopping/table/"
        await self.device.open(address, {**_USUAL_OPTIONS, **(options or {})})

    async def run_game(self, pupils: int) -> None:
        """Starts the tables when so many are ready, and returns when all have finished."""
        async with LivePage(self.device).running() as projector:
            await projector.until(
                lambda html: f"{pupils} pupils are ready" in html or _is_over(html)
            )
        await self.device.open(self.device.path, {"action": "start"})
        async with LivePage(self.device).running() as projector:
            await projector.until(_is_over)

    async def end_game(self) -> None:
        await self.device.open(self.device.path, {"action": "end"})


def _is_over(projector: str) -> bool:
    return "All tables have finished." in projector


def _about(seconds: float) -> float:
    return seconds * random.uniform(0.5, 1.5)
