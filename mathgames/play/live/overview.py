"""All that a projector may show: who is here, how far the tables are, and the class's nuts."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Sum

from classrooms.models import Pupil
from classrooms.names import by_name
from mathgames.games.tables import Progress, Table
from mathgames.play.live import class_games
from mathgames.play.models import Attempt, ClassGame, Match


@dataclass(frozen=True)
class TableOverview:
    id: UUID
    pupils: list[Pupil]
    computers: int
    progress: Progress
    is_finished: bool


@dataclass(frozen=True)
class Overview:
    tables: list[TableOverview]
    unseated: list[Pupil]  # have joined, and are at no table
    away: list[Pupil]  # a computer player minds their seat
    can_start: bool
    nuts: int

    @property
    def is_running(self) -> bool:
        return any(not table.is_finished for table in self.tables)


def overview_of(game: ClassGame) -> Overview:
    entrants = list(game.entrants.select_related("pupil"))
    in_use = {entrant.table_id for entrant in entrants if entrant.table_id}
    matches = game.tables.filter(pk__in=in_use).order_by("started_at", "pk")
    tables = [_table(match) for match in matches.prefetch_related("seats__pupil")]
    running = {table.id for table in tables if not table.is_finished}
    return Overview(
        tables=tables,
        unseated=by_name(e.pupil for e in entrants if e.table_id is None and not e.is_away),
        away=[each.pupil for each in entrants if each.is_away and each.table_id in running],
        can_start=class_games.waiting(game).exists(),
        nuts=Attempt.objects.filter(match__class_game=game).aggregate(n=Sum("nuts", default=0))[
            "n"
        ],
    )


def _table(match: Match) -> TableOverview:
    machine = match.machine()
    assert isinstance(machine, Table)
    return TableOverview(
        id=match.pk,
        pupils=by_name(seat.pupil for seat in match.seats.all() if seat.pupil),
        computers=sum(player.computer is not None for player in machine.setup.players),
        progress=machine.progress(),
        is_finished=match.finished_at is not None,
    )
