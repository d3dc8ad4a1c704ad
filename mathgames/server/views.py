from django.contrib import messages
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from classrooms.access import StaffRequest, administrator_required
from mathgames.mail.actions import post
from mathgames.server.models import Heartbeat
from mathgames.server.status import status_for


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Play never waits on a worker, so a missing one is reported but is no failure."""
    try:
        return JsonResponse({"database": True, "worker": Heartbeat.is_recent(Heartbeat.Of.WORKER)})
    except Error:
        return JsonResponse({"database": False, "worker": False}, status=503)


@require_http_methods(["GET", "HEAD", "POST"])
@administrator_required
def status(request: StaffRequest) -> HttpResponse:
    """A POST sends the administrator a test mail, by the same road as every other mail."""
    staff = request.staff
    if request.method != "POST":
        return render(request, "server/status.html", {"status": status_for(staff.school)})
    post(
        school_id=staff.school_id,
        to=staff.email,
        subject=_("A test mail from Mathgames"),
        text=_("You asked for this mail on the status page. As it has arrived, mail is working."),
    )
    notice = _("A test mail to %(address)s is on its way. Reload this page to see how it went.")
    messages.success(request, notice % {"address": staff.email})
    return redirect("status")
