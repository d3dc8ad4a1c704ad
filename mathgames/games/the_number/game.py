"""The one way to play The Number: at a table, with classmates or computer players."""

from mathgames.games.contract import Game, Mode, Unit
from mathgames.games.the_number import record, rules
from mathgames.games.the_number.table import NumberTable
from mathgames.maths.phrases import gettext_noop

THE_NUMBER = Game(
    key=record.KEY,
    name=gettext_noop("The Number"),
    rules_version=1,
    replay=record.replay,
    modes=(
        Mode(
            key="table",
            name=gettext_noop("At the table"),
            blurb=gettext_noop("Write a secret number. Go high, but not too high!"),
            picture="number",
            machine=NumberTable,
            template="games/the_number/table.html",
            unit=Unit.GAMES,
            seats=rules.PLAYERS,
            takes_skill=False,
            short_length=1,
        ),
    ),
)
