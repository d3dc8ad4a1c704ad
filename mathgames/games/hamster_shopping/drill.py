"""Hamster Shopping for one: a run of questions in the shop or at the till."""

from enum import StrEnum
from typing import Self

import msgspec
from msgspec import Struct

from mathgames.games.contract import Move, Result, Setup, View
from mathgames.games.errors import StaleMove
from mathgames.games.hamster_shopping.items import ITEMS
from mathgames.games.moment import Asked, Evidence, Moment
from mathgames.games.reading import read_answer
from mathgames.maths import teaching
from mathgames.maths.checkup import CHECKUP_LENGTH, checkup_question
from mathgames.maths.choosing import next_question
from mathgames.maths.nuts import FULL_NUTS
from mathgames.maths.outcomes import TRIED, Outcome
from mathgames.maths.phrases import Phrase
from mathgames.maths.questions import Question
from mathgames.maths.ratings import expected_seconds

USUAL_LENGTH = 10
MEMORISE_SECONDS = 10
_SEAT = 0
_BASKET_HOLDS = 18


class Phase(StrEnum):
    MEMORISE = "memorise"
    ANSWER = "answer"
    EXPLAIN = "explain"
    OVER = "over"


class DrillView(View, frozen=True, kw_only=True):
    phase: Phase
    done: int
    length: int
    right: int
    nuts: int
    item: str
    item_name: str
    card_nuts: int
    question: Question
    face_down: bool
    offers_hint: bool
    hint: Phrase | None
    last: Evidence | None
    bought: dict[str, str]  # the name of each item that was answered rightly, once it is over


class Drill(Struct):
    """Untimed. Only honest tries count towards its length."""

    setup: Setup
    asked: Asked
    phase: Phase = Phase.ANSWER
    number: int = 0  # of the question, counting those that were rushed or timed out too
    done: int = 0
    right: int = 0
    nuts: int = 0
    deadline: float | None = None
    last: Evidence | None = None
    basket: list[str] = []  # the latest items that were answered rightly

    @classmethod
    def start(cls, setup: Setup, moment: Moment) -> Self:
        drill = cls(setup, Asked(cls.choose(setup, 0, 0, moment), moment.now))
        drill.present(moment)
        return drill

    # What the other drills change

    @classmethod
    def choose(cls, setup: Setup, number: int, done: int, moment: Moment) -> Question:
        dice = setup.dice("question", number)
        return next_question(moment.learner(_SEAT), setup.options.focus, dice)

    def present(self, moment: Moment) -> None:
        self.phase = Phase.ANSWER

    @property
    def length(self) -> int:
        return self.setup.options.length or USUAL_LENGTH

    @property
    def offers_hint(self) -> bool:
        return not self.asked.hinted

    @property
    def face_down(self) -> bool:
        return False

    # The contract

    def apply(self, seat: int, move: Move, moment: Moment) -> None:
        if move.step != self._step:
            raise StaleMove
        match self.phase, move.action:
            case Phase.MEMORISE, "next":
                self.phase, self.deadline = Phase.ANSWER, None
            case Phase.ANSWER, "hint" if self.offers_hint:
                self.asked.hinted = True
            case Phase.ANSWER, "answer":
                answer = read_answer(self.asked.question, move.values)
                self._close(moment.mark(_SEAT, self.asked, answer), moment)
            case Phase.EXPLAIN, "next":
                self._go_on(moment)
            case _:
                raise StaleMove

    def due(self) -> float | None:
        return None if self.setup.players[_SEAT].untimed else self.deadline

    def advance(self, moment: Moment) -> None:
        if self.phase == Phase.MEMORISE:
            self.phase, self.deadline = Phase.ANSWER, None
        else:
            self._close(moment.lapse(_SEAT, self.asked, Outcome.TIMED_OUT), moment)

    def view(self, seat: int, now: float) -> DrillView:
        question, item = self.asked.question, self._item
        return DrillView(
            step=self._step,
            deadline=self.due(),
            allowed=self.deadline - self.asked.at if self.deadline else 0,
            phase=self.phase,
            done=self.done,
            length=self.length,
            right=self.right,
            nuts=self.nuts,
            item=item,
            item_name=ITEMS[item],
            card_nuts=FULL_NUTS,
            question=msgspec.structs.replace(question, price=0) if self.face_down else question,
            face_down=self.face_down,
            offers_hint=self.offers_hint,
            hint=teaching.hint(question) if self.asked.hinted else None,
            last=self.last,
            bought={key: ITEMS[key] for key in self.basket} if self.phase == Phase.OVER else {},
        )

    def result(self) -> Result | None:
        return Result.of([self.right]) if self.phase == Phase.OVER else None

    @property
    def _step(self) -> str:
        return f"{self.number}-{self.phase}"

    @property
    def _item(self) -> str:
        """Steps through the shop in an order that differs from drill to drill."""
        start, stride = self.setup.seed, 2 * (self.setup.seed // len(ITEMS)) + 1
        return list(ITEMS)[(start + stride * self.number) % len(ITEMS)]

    def _close(self, evidence: Evidence, moment: Moment) -> None:
        self.last, self.deadline = evidence, None
        self.done += evidence.outcome in TRIED
        self.right += evidence.right
        self.nuts += evidence.nuts
        if evidence.right:
            self.basket = [*self.basket, self._item][-_BASKET_HOLDS:]
            self._go_on(moment)
        else:
            self.phase = Phase.EXPLAIN

    def _go_on(self, moment: Moment) -> None:
        if self.done >= self.length:
            self.phase = Phase.OVER
            return
        self.number += 1
        self.asked = Asked(self.choose(self.setup, self.number, self.done, moment), moment.now)
        self.present(moment)


class TimedDrill(Drill):
    """Each question has a time limit that fits it and the pupil's own pace."""

    def present(self, moment: Moment) -> None:
        if self.setup.players[_SEAT].untimed:
            self.phase = Phase.ANSWER
            return
        seconds = 2.5 * expected_seconds(moment.learner(_SEAT), self.asked.question)
        seconds = min(max(seconds, 15), 90) * self.setup.players[_SEAT].time_factor
        if self.last and self.last.outcome == Outcome.TIMED_OUT:
            # Running out of time lowers no rating, so the clock has to give way instead.
            seconds = max(seconds, min(1.5 * self.last.seconds, 180))
        self.phase, self.deadline = Phase.ANSWER, moment.now + round(seconds)


class MemoryDrill(Drill):
    """The card turns face down before any note may be picked. A hint turns it up again."""

    def present(self, moment: Moment) -> None:
        self.phase, player = Phase.MEMORISE, self.setup.players[_SEAT]
        if not player.untimed:
            self.deadline = moment.now + MEMORISE_SECONDS * player.time_factor

    @property
    def face_down(self) -> bool:
        return self.phase == Phase.ANSWER and not self.asked.hinted


class CheckUp(Drill):
    """The same twelve kinds of question every time, with no hints, so that weeks compare."""

    @classmethod
    def choose(cls, setup: Setup, number: int, done: int, moment: Moment) -> Question:
        return checkup_question(done, setup.dice("question", number), setup.options.focus.currency)

    @property
    def length(self) -> int:
        return CHECKUP_LENGTH

    @property
    def offers_hint(self) -> bool:
        return False
