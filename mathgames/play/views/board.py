"""One seat's board: the whole page, a fresh look at it, or a move."""

import datetime
import secrets
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.template import Context, Engine
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from classrooms.access import PupilRequest, pupil_required
from classrooms.visitors import VisitorRequest
from mathgames.games.errors import RefusedMove
from mathgames.maths.outcomes import Outcome
from mathgames.play import matches
from mathgames.play.boards import Board
from mathgames.play.live import outages, presence, topics
from mathgames.play.models import Entrant, Match, Seat
from mathgames.play.moves import read_move
from mathgames.play.views.live import go_to, is_unchanged, unchanged
from mathgames.play.wording import Wording
from mathgames.prepared import Row, prepared

_INSIDE = "play/board/inside.html"


@require_http_methods(["GET", "POST"])
def board(request: VisitorRequest, match_id: UUID) -> HttpResponseBase:
    if teacher := request.visitor.staff:
        preview = get_object_or_404(teacher.previews, pk=match_id)
        return _respond(request, preview, 0, timezone.now())
    return _pupil_board(request, match_id)


@pupil_required
def _pupil_board(request: PupilRequest, match_id: UUID) -> HttpResponse:
    now = timezone.now()
    outages.check(now)
    seat = _one_or_404(_seats(match_id, request.pupil.pk))
    match = seat.match
    if match.class_game_id:
        entrant = _one_or_404(_entrants(match.class_game_id, request.pupil.pk))
        if entrant.table_id != match.pk:
            return go_to(request, reverse("lobby", args=[match.class_game_id]))
        presence.note_seen(entrant, now)
    match = matches.meet_needs(match, seat.number, request.pupil, now)
    return _respond(request, match, seat.number, now)


@prepared
def _seats(match_id: UUID, pupil_id: int) -> QuerySet[Seat]:
    return Seat.objects.select_related("match").filter(match=match_id, pupil=pupil_id)


@prepared
def _entrants(game_id: UUID, pupil_id: int) -> QuerySet[Entrant]:
    return Entrant.objects.filter(class_game=game_id, pupil=pupil_id)


def _one_or_404(rows: list[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def _respond(
    request: VisitorRequest, match: Match, seat: int, now: datetime.datetime
) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        match, refusal = matches.play(match.pk, seat, *read_move(request.POST), now)
    else:
        match = matches.advance(match, now)
    shown = Board(match, seat, request.visitor.pupil, now)
    if shown.minded_for == Outcome.DISCONNECTED:
        shown = Board(presence.take_seat_back(match, seat, now), seat, shown.pupil, now)
    if is_unchanged(request, shown.digest):
        return unchanged()
    return _render(request, shown, refusal)


def _render(request: VisitorRequest, shown: Board, refusal: RefusedMove | None) -> HttpResponse:
    match, school = shown.match, request.visitor.school
    assert school is not None
    context = {
        "board": shown,
        "view": shown.view,
        "players": shown.players,
        "wording": Wording.of(school),
        "refusal": refusal.phrase if refusal else None,
        "key": secrets.token_urlsafe(9),
    }
    if request.headers.get("HX-Request"):
        # Localising each whole number would change none, and add a tenth to the time.
        inside = Engine.get_default().get_template(_INSIDE).render(Context(context, use_l10n=False))
        return HttpResponse(inside, headers={"X-Shown": shown.digest, "X-Version": match.version})
    if shown.is_table:
        watched: list[tuple[str, object]] = [(topics.MATCH, match.pk)]
        if match.class_game:
            watched.append((topics.CLASSROOM, match.class_game.classroom_id))
        context["stream"] = topics.stream_path(request, *watched)
    return render(request, "play/board/page.html", context)
