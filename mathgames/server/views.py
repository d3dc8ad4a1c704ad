from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from mathgames.server.models import Heartbeat


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Play never waits on a worker, so a missing one is reported but is no failure."""
    try:
        return JsonResponse({"database": True, "worker": Heartbeat.is_recent(Heartbeat.Of.WORKER)})
    except Error:
        return JsonResponse({"database": False, "worker": False}, status=503)
