from dataclasses import replace

from django.contrib import messages
from django.core import signing
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_safe

from classrooms import access, audit
from classrooms.access import StaffRequest, staff_required
from classrooms.audit import Deed
from classrooms.models import Classroom
from classrooms.names import sort_key
from classrooms.rosters import applying, carrying
from classrooms.rosters.exporting import class_csv
from classrooms.rosters.forms import PreviewForm, UploadForm
from classrooms.rosters.plans import Plan, Wishes, make_plan
from classrooms.rosters.reading.problems import Caution, Problem, Skip
from classrooms.rosters.reading.roster import Roster, read_roster
from classrooms.rosters.reading.table import Table
from classrooms.rosters.uploads import CappedMemoryHandler
from mathgames.downloads import download

MOST_SHOWN = 500  # of each kind of row
MOST_OFFERED = 100  # classes whose cards are offered at once


@csrf_exempt  # checked below: the middleware would read the body before the handler is set
@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def import_page(request: StaffRequest) -> HttpResponse:
    request.upload_handlers = [CappedMemoryHandler(request)]
    classroom = _chosen_classroom(request)
    try:
        return _import_page(request, classroom)
    except RequestDataTooBig:
        messages.error(request, _("That is too much text to paste. Upload it as a file."))
        return redirect(request.get_full_path())


@require_safe
@staff_required
def choose_cards(request: StaffRequest) -> HttpResponse:
    """After a list with several classes."""
    chosen = set(request.GET.getlist("classroom"))
    classrooms = [c for c in access.classrooms_of(request.staff) if str(c.pk) in chosen]
    context = {"classrooms": sorted(classrooms, key=lambda classroom: sort_key(classroom.name))}
    return render(request, "classrooms/rosters/cards.html", context)


@require_safe
@staff_required
def export(request: StaffRequest, classroom_id: int) -> HttpResponse:
    classroom = access.classroom_or_404(request.staff, classroom_id)
    audit.record(request.staff, Deed.CLASS_LIST_EXPORTED, classroom=classroom)
    return download(class_csv(classroom), classroom.name, "csv")


def _chosen_classroom(request: StaffRequest) -> Classroom | None:
    if not (given := request.GET.get("classroom")):
        return None
    if not given.isdecimal() or len(given) > 18:
        raise Http404
    classrooms = access.classrooms_of(request.staff).filter(archived_at=None)
    return get_object_or_404(classrooms, pk=int(given))


@csrf_protect
def _import_page(request: StaffRequest, classroom: Classroom | None) -> HttpResponse:
    if "carried" in request.POST:
        return _answered(request, classroom)
    posted = [request.POST, request.FILES] if request.method == "POST" else []
    upload = UploadForm(request.staff, *posted)
    if not upload.is_valid():
        context = {"form": upload, "classroom": classroom}
        return render(request, "classrooms/rosters/upload.html", context)
    table = upload.cleaned_data["table"]
    form = PreviewForm.as_guessed(table, upload.cleaned_data["carried"], classroom)
    form.full_clean()
    roster = read_roster(table, request.staff.school.today(), form.choice(), is_guess=True)
    return _preview(request, form, table, roster, classroom)


def _answered(request: StaffRequest, classroom: Classroom | None) -> HttpResponse:
    try:
        table = carrying.unpack(request.staff, request.POST["carried"])
    except signing.BadSignature:
        messages.error(request, _("That preview is too old. Choose the file again."))
        return redirect(request.get_full_path())
    form = PreviewForm(table, request.POST)
    is_valid = form.is_valid()
    roster = read_roster(table, request.staff.school.today(), form.choice())
    if "confirm" in request.POST and is_valid and roster.entries:
        wishes = _wishes(form, roster, classroom)
        try:
            plan = applying.apply(request.staff, roster.entries, wishes, form.consent())
        except applying.NotAsPreviewed as refusal:
            if refusal.lacks_class_name:
                form.add_error("class_name", _("Give the class a name."))
            else:
                form.add_error(None, _("The preview has changed. Check it, and confirm again."))
        else:
            return _finish(request, plan)
    return _preview(request, form, table, roster, classroom)


def _class_names(roster: Roster) -> list[str]:
    return sorted({name for entry in roster.entries for name in entry.classes}, key=sort_key)


def _wishes(form: PreviewForm, roster: Roster, classroom: Classroom | None) -> Wishes:
    wishes = form.wishes(classroom)
    # Other columns may have been chosen since, and with them other classes.
    return wishes if wishes.only_class in _class_names(roster) else replace(wishes, only_class="")


def _preview(
    request: StaffRequest,
    form: PreviewForm,
    table: Table,
    roster: Roster,
    classroom: Classroom | None,
) -> HttpResponse:
    plan = make_plan(request.staff, roster.entries, _wishes(form, roster, classroom))
    problems = sorted(roster.problems + plan.problems, key=lambda found: found.place)
    context = {
        "form": form,
        "classroom": classroom,
        "table": table,
        "roster": roster,
        "plan": plan,
        "most": MOST_SHOWN,
        "shown": f":{MOST_SHOWN}",
        "doubts": [found.sentence(_) for found in roster.doubts],
        "skipped": _worded(problems, Skip),
        "cautions": _worded(problems, Caution),
        "namesakes": [change for change in plan.changes if change.namesake],
        "class_names": _class_names(roster),
        "asks_class": not classroom and any(not entry.classes for entry in roster.entries),
        "own_classes": access.classrooms_of(request.staff).filter(archived_at=None),
    }
    return render(request, "classrooms/rosters/preview.html", context)


def _worded(problems: list[Problem], kind: type[Skip | Caution]) -> list[dict[str, object]]:
    found = [found for found in problems if isinstance(found.reason, kind)]
    return [{"place": one.place, "sentence": one.sentence(_)} for one in found]


def _finish(request: StaffRequest, plan: Plan) -> HttpResponse:
    """After a double click only the second answer is seen, so it must say the same."""
    count = len(plan.changes)
    message = ngettext(
        "The list is imported, with %(count)d pupil.",
        "The list is imported, with %(count)d pupils.",
        count,
    )
    messages.success(request, message % {"count": count})
    if len(plan.classrooms) == 1:
        return redirect("class-cards", plan.classrooms[0].pk)
    chosen = urlencode({"classroom": [c.pk for c in plan.classrooms[:MOST_OFFERED]]}, doseq=True)
    return redirect(f"{reverse('roster-cards')}?{chosen}" if chosen else "class-list")
