import secrets
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from classrooms import access
from classrooms.access import StaffRequest, staff_required
from mathgames.maths.skills import SKILLS
from mathgames.play.paper import certificates, forms, worksheets
from mathgames.play.wording import Wording

_SEEDS = 10_000  # short enough to print on a sheet and on its key


@require_safe
@staff_required
def class_worksheets(request: StaffRequest, classroom_id: int) -> HttpResponse:
    classroom = access.classroom_or_404(request.staff, classroom_id)
    form = forms.WorksheetForm(classroom, request.GET)
    context: dict[str, Any] = {"classroom": classroom, "form": form}
    if form.is_valid():
        pupils, skill = form.cleaned_data["who"], form.cleaned_data["skill"]
        edition = forms.read_edition(request.GET.get("edition", ""))
        if edition is None:
            return _to_new_edition(request, form)
        (seed, levels), wording = edition, Wording.of(classroom.school)
        sheets = [
            worksheets.sheet_for(pupil, skill, levels[pupil.pk], seed, wording)
            for pupil in pupils
            if pupil.pk in levels
        ]
        context |= {"sheets": sheets, "seed": seed, "skill": SKILLS.get(skill)}
    return render(request, "play/paper/worksheets.html", context)


def _to_new_edition(request: StaffRequest, form: forms.WorksheetForm) -> HttpResponse:
    levels = worksheets.own_levels(form.cleaned_data["who"], form.cleaned_data["skill"])
    if level := form.cleaned_data["level"]:
        levels = dict.fromkeys(levels, level)
    query = request.GET.copy()
    query["edition"] = forms.write_edition(secrets.randbelow(_SEEDS), levels)
    return redirect(f"{request.path}?{query.urlencode()}")


@require_safe
@staff_required
def class_certificates(request: StaffRequest, classroom_id: int) -> HttpResponse:
    classroom = access.classroom_or_404(request.staff, classroom_id)
    form = forms.CertificateForm(classroom, request.GET)
    context: dict[str, Any] = {"classroom": classroom, "form": form}
    if form.is_valid():
        pupils, since = form.cleaned_data["who"], form.cleaned_data["since"]
        if form.cleaned_data["reason"] == "level":
            earned = certificates.for_level(pupils, since, Wording.of(classroom.school))
        else:
            earned = certificates.for_effort(pupils, since)
        holders = {certificate.pupil for certificate in earned}
        left_out = [pupil for pupil in pupils if pupil not in holders]
        context |= {"certificates": earned, "left_out": left_out, "since": since}
    return render(request, "play/paper/certificates.html", context)
