"""What a class's parents are sent: deliveries so far, and term reports."""

from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from kombu.exceptions import OperationalError

from classrooms import audit
from classrooms.access import StaffRequest, classroom_or_404, classrooms_of, staff_required
from classrooms.audit import Deed
from classrooms.views.pages import form_view, posted
from mathgames.downloads import download
from mathgames.reports import schedule, subscriptions, tasks, terms
from mathgames.reports.deliveries import deliveries
from mathgames.reports.forms import CommentsForm, ExpectedSkillsForm, TermForm
from mathgames.reports.models import ExpectedSkills, Subscription, TermReport
from mathgames.reports.periods import this_week

_USUAL_TERM_WEEKS = 13


@form_view
@staff_required
def class_reports(request: StaffRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_or_404(request.staff, classroom_id)
    school = classroom.school
    first_day = this_week(school).last(_USUAL_TERM_WEEKS).first_day
    initial = {"first_day": first_day, "last_day": school.today()}
    form = TermForm(posted(request), school, initial=initial)
    if form.is_valid():
        term = classroom.term_reports.create(
            title=form.cleaned_data["title"],
            first_day=form.period.first_day,
            weeks=form.period.weeks,
        )
        return redirect("term-report", term.pk)
    expected = ExpectedSkills.objects.filter(classroom=classroom).first()
    context = {
        "classroom": classroom,
        "form": form,
        "terms": classroom.term_reports.defer("pdf").order_by("-pk"),
        "deliveries": deliveries(classroom),
        "has_mail_server": settings.HAS_MAIL_SERVER,
        "is_on_holiday": schedule.is_on_holiday(school, school.today()),
        "skills_form": ExpectedSkillsForm(initial={"skills": expected.skills if expected else []}),
        "gets_digest": subscriptions.frequency_of(request.staff) != Subscription.Frequency.NEVER,
    }
    return render(request, "reports/class_reports.html", context)


@form_view
@staff_required
def term_report(request: StaffRequest, term_id: int) -> HttpResponse:
    term = _term_or_404(request, term_id)
    form = CommentsForm(posted(request), term.classroom.pupils.all(), term.pages.all())
    if form.is_valid():
        make_pdf = "make" in request.POST and bool(form.fields)
        terms.save_comments(term, form.comments, make_pdf)
        if make_pdf:
            with suppress(OperationalError):  # with the broker down, the next sweep finds it
                tasks.make_term_report.delay(term.pk)
        elif form.fields:
            messages.success(request, _("Your comments are saved."))
        else:
            messages.error(request, _("This class has no pupils yet."))
        return redirect("term-report", term.pk)
    context = {
        "classroom": term.classroom,
        "term": term,
        "form": form,
        "unprintable": terms.names_without_a_font(term.classroom),
    }
    return render(request, "reports/term.html", context)


@require_safe
@staff_required
def term_progress(request: StaffRequest, term_id: int) -> HttpResponse:
    return render(request, "reports/term.html#making", {"term": _term_or_404(request, term_id)})


@require_safe
@staff_required
def term_pdf(request: StaffRequest, term_id: int) -> HttpResponse:
    term = _term_or_404(request, term_id)
    if term.pdf is None:
        raise Http404
    audit.record(request.staff, Deed.TERM_REPORT_EXPORTED, classroom=term.classroom)
    return download(term.pdf, f"{term.classroom} {term.title}", "pdf")


@require_POST
@staff_required
def delete_term(request: StaffRequest, term_id: int) -> HttpResponse:
    term = _term_or_404(request, term_id)
    term.delete()
    audit.record(request.staff, Deed.TERM_REPORT_DELETED, classroom=term.classroom)
    return redirect("class-reports", term.classroom_id)


def _term_or_404(request: StaffRequest, term_id: int) -> TermReport:
    own = TermReport.objects.filter(classroom__in=classrooms_of(request.staff))
    return get_object_or_404(own.select_related("classroom__school").defer("pdf"), pk=term_id)
