from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from classrooms import visitors
from classrooms.visitors import VisitorRequest


@require_safe
def front(request: VisitorRequest) -> HttpResponse:
    visitor = request.visitor
    if visitor.staff:
        return redirect("class-list")
    if visitor.pupil:
        return redirect("pupil-home")
    if visitor.guardian:
        return redirect("guardian-home")
    if visitor.cover:
        return redirect("class-today", visitor.cover.classroom_id)
    return render(request, "classrooms/front.html", {"is_demo": settings.DEMO})


@require_POST
def sign_out(request: VisitorRequest) -> HttpResponse:
    visitors.sign_out(request)
    return redirect("pupil-sign-in" if request.visitor.pupil else "front")


def next_path(request: VisitorRequest) -> str:
    """The page of this site that sent them to sign in, if there is one."""
    path = request.GET.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_ours else ""
