"""A whole game, known to the tests alone: add two dice, three times."""

from msgspec import Struct

from mathgames.games.contract import Game, Mode, Result, Setup, Unit, View
from mathgames.games.errors import StaleMove
from mathgames.games.moment import Asked
from mathgames.games.reading import read_answer
from mathgames.maths import questions

THROWS = 3


class PairsView(View, frozen=True, kw_only=True):
    question: questions.Question


class Pairs(Struct):
    setup: Setup
    asked_at: float = 0
    thrown: int = 0
    right: int = 0

    @classmethod
    def start(cls, setup, moment):
        return cls(setup)

    @property
    def question(self):
        dice = self.setup.dice(self.thrown)
        return questions.total([dice.randint(1, 6), dice.randint(1, 6)])

    def apply(self, seat, move, moment):
        if move.step != str(self.thrown):
            raise StaleMove
        answer = read_answer(self.question, move.values)
        self.right += moment.mark(seat, Asked(self.question, self.asked_at), answer).right
        self.thrown, self.asked_at = self.thrown + 1, moment.now

    def due(self):
        return None

    def view(self, seat, now):
        return PairsView(step=str(self.thrown), question=self.question)

    def result(self):
        return Result.of([self.right]) if self.thrown == THROWS else None


PAIRS = Game(
    key="pairs",
    name="Dice Pairs",
    rules_version=1,
    modes=(
        Mode(
            key="solo",
            name="Solo",
            blurb="Add two dice.",
            picture="shop",
            machine=Pairs,
            template="pairs/board.html",
            unit=Unit.GAMES,
            takes_skill=False,
            takes_level=False,
        ),
    ),
)
