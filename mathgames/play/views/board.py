"""One seat's board: the whole page, a fresh look at it, or a move."""

import datetime
import secrets
from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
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
    seats = Seat.objects.select_related("match")
    seat = get_object_or_404(seats, pupil=request.pupil, match=match_id)
    match = seat.match
    if match.class_game_id:
        entrant = get_object_or_404(Entrant, class_game=match.class_game_id, pupil=request.pupil)
        if entrant.table_id != match.pk:
            return go_to(request, reverse("lobby", args=[match.class_game_id]))
        presence.note_seen(entrant, now)
    return _respond(request, match, seat.number, now)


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
        response = render(request, "play/board/inside.html", context)
        response["X-Shown"], response["X-Version"] = shown.digest, match.version
        return response
    if shown.is_table:
        watched: list[tuple[str, object]] = [(topics.MATCH, match.pk)]
        if match.class_game:
            watched.append((topics.CLASSROOM, match.class_game.classroom_id))
        context["stream"] = topics.stream_path(request, *watched)
    return render(request, "play/board/page.html", context)
