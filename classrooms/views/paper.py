"""Pages to print: sign-in cards, letters to guardians and cover passes."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classrooms import access, actions, audit, cards, guardians, links
from classrooms.access import StaffRequest, staff_required
from classrooms.audit import Deed
from classrooms.forms.classes import CoverForm
from classrooms.models import Pupil
from classrooms.names import by_name, sort_key
from classrooms.views.pages import form_page, form_view, posted


@require_safe
@staff_required
def class_cards(request: StaffRequest, classroom_id: int) -> HttpResponse:
    classroom = access.classroom_or_404(request.staff, classroom_id)
    context = {
        "classroom": classroom,
        "pupils": by_name(classroom.pupils.all()),
        "back": reverse("class-pupils", args=[classroom_id]),
    }
    return render(request, "classrooms/paper/cards.html", context)


@require_safe
@staff_required
def pupil_card(request: StaffRequest, pupil_id: int) -> HttpResponse:
    pupil = access.pupil_or_404(request.staff, pupil_id)
    classrooms = access.classrooms_of(request.staff).filter(pupils=pupil, archived_at=None)
    context = {
        "classroom": classrooms.order_by("pk").last(),
        "pupils": [pupil],
        "back": reverse("pupil-details", args=[pupil_id]),
    }
    return render(request, "classrooms/paper/cards.html", context)


@form_view
@staff_required
def class_letters(request: StaffRequest, classroom_id: int) -> HttpResponse:
    classroom = access.classroom_or_404(request.staff, classroom_id)
    pupils = classroom.pupils.all()
    if request.method == "POST":
        guardians.make_missing_letters(pupils)
        audit.record(request.staff, Deed.LETTER_MADE, classroom=classroom)
        return redirect("class-letters", classroom_id)
    return _letters(request, pupils, back=reverse("class-pupils", args=[classroom_id]))


@form_view
@staff_required
def pupil_letters(request: StaffRequest, pupil_id: int) -> HttpResponse:
    pupil = access.pupil_or_404(request.staff, pupil_id)
    if request.method == "POST":
        guardians.make_letter(pupil)
        audit.record(request.staff, Deed.LETTER_MADE, pupil=pupil)
        return redirect("pupil-letters", pupil_id)
    return _letters(request, [pupil], back=reverse("pupil-details", args=[pupil_id]))


@form_view
@staff_required
def new_cover_pass(request: StaffRequest, classroom_id: int) -> HttpResponse:
    classroom = access.classroom_or_404(request.staff, classroom_id)
    form = CoverForm(classroom.school, posted(request))
    if form.is_valid():
        cover = actions.make_cover_pass(classroom, form.cleaned_data["days"])
        audit.record(request.staff, Deed.COVER_PASS_MADE, classroom=classroom)
        return redirect("cover-pass", classroom_id, cover.pk)
    return form_page(
        request,
        form,
        title=_("New cover pass"),
        intro=_(
            "With it, a supply teacher can start prepared work, watch the board "
            "and help pupils sign in. It opens no report."
        ),
        button=_("Make the pass"),
        back=reverse("class-settings", args=[classroom_id]),
    )


@require_safe
@staff_required
def cover_pass(request: StaffRequest, classroom_id: int, pass_id: int) -> HttpResponse:
    classroom = access.classroom_or_404(request.staff, classroom_id)
    cover = get_object_or_404(classroom.cover_passes, pk=pass_id)
    context = {
        "classroom": classroom,
        "cover": cover,
        "code": cards.card_code(cover.secret),
        "address": links.absolute("cover-sign-in"),
        "back": reverse("class-settings", args=[classroom_id]),
    }
    return render(request, "classrooms/paper/cover_pass.html", context)


@require_POST
@staff_required
def withdraw_cover_pass(request: StaffRequest, classroom_id: int, pass_id: int) -> HttpResponse:
    classroom = access.classroom_or_404(request.staff, classroom_id)
    actions.withdraw_cover_pass(get_object_or_404(classroom.cover_passes, pk=pass_id))
    audit.record(request.staff, Deed.COVER_PASS_WITHDRAWN, classroom=classroom)
    messages.success(request, _("The cover pass no longer works."))
    return redirect("class-settings", classroom_id)


def _letters(request: StaffRequest, pupils: Iterable[Pupil], back: str) -> HttpResponse:
    unused = guardians.unused_letters(pupils).select_related("pupil").order_by("pk")
    ordered = sorted(unused, key=lambda letter: sort_key(letter.pupil.full_name))
    context = {
        "letters": [(letter.pupil, guardians.letter_code(letter)) for letter in ordered],
        "address": links.absolute("guardian-sign-in"),
        "back": back,
    }
    return render(request, "classrooms/paper/letters.html", context)
