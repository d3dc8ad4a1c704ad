"""Which class games and classmates' tables a pupil may join or open."""

from django.db.models import Count, Q, QuerySet

from classrooms.models import Classroom, Pupil
from mathgames.play.models import ClassGame, Entrant


def games_of(pupil: Pupil) -> QuerySet[ClassGame]:
    """Those of their own classes, and pupils' tables only where the teacher allows them."""
    return ClassGame.objects.filter(
        Q(host=None) | Q(classroom__allows_own_tables=True),
        classroom__in=pupil.classrooms.filter(archived_at=None),
    )


def open_to(pupil: Pupil) -> list[ClassGame]:
    """The teacher's game first, then the classmates' tables that have room and have not begun."""
    joined = Entrant.objects.filter(pupil=pupil, class_game__ended_at=None, table__isnull=False)
    mine = set(joined.values_list("class_game", flat=True))
    games = (
        games_of(pupil)
        .filter(ended_at=None)
        .annotate(
            present=Count("entrants", Q(entrants__is_away=False) & ~Q(entrants__pupil=pupil)),
            playing=Count(
                "entrants", Q(entrants__table__finished_at=None, entrants__table__isnull=False)
            ),
        )
        .select_related("host")
        .order_by("opened_at")
    )
    offered = [
        game
        for game in games
        if game.host is None
        or game.pk in mine
        or (not game.playing and game.present < game.rules.seats[-1])
    ]
    return sorted(offered, key=lambda game: game.host is not None)


def hosting_classroom(pupil: Pupil) -> Classroom | None:
    allowing = pupil.classrooms.filter(archived_at=None, allows_own_tables=True)
    return allowing.order_by("pk").first()
