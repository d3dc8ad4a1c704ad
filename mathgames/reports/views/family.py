"""What guardians see."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language_from_request
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classrooms.access import GuardianRequest, guardian_required, guardianships_of
from classrooms.names import sort_key
from mathgames.downloads import download
from mathgames.play.standings import current_standings
from mathgames.reports import pdf, subscriptions
from mathgames.reports.composing import compose
from mathgames.reports.forms import FrequencyForm
from mathgames.reports.models import Report
from mathgames.reports.periods import this_week
from mathgames.reports.progress import LEVEL_WEEKS, Progress


@require_safe
@guardian_required
def home(request: GuardianRequest, pupil_id: int | None = None) -> HttpResponse:
    own = guardianships_of(request.visitor).select_related("pupil__school")
    ties = sorted(own, key=lambda tie: sort_key(tie.pupil.full_name))
    if not ties and pupil_id is None:
        return render(request, "reports/no_child.html")
    tie = next((each for each in ties if pupil_id in (None, each.pupil_id)), None)
    if tie is None:
        raise Http404
    pupil = tie.pupil
    progress = Progress(pupil, this_week(pupil.school).last(LEVEL_WEEKS))
    context = {
        "children": [each.pupil for each in ties],
        "pupil": pupil,
        "document": compose(progress, current_standings(pupil)),
        "past": tie.reports.defer("content", "pdf").order_by("-first_day", "weeks"),
        "browser_language": _language_to_offer(request),
        "form": FrequencyForm(initial={"frequency": subscriptions.frequency_of(request.guardian)}),
    }
    return render(request, "reports/family.html", context)


@require_safe
@guardian_required
def past_report(request: GuardianRequest, report_id: int) -> HttpResponse:
    report = _report_or_404(request, report_id)
    return render(request, "reports/past.html", {"report": report, "document": report.document()})


@require_safe
@guardian_required
def past_report_pdf(request: GuardianRequest, report_id: int) -> HttpResponse:
    report = _report_or_404(request, report_id)
    document = report.document()
    if report.pdf is None:
        title = f"{document.name} · {document.period}"
        report.pdf = pdf.render([pdf.Sheet(document)], title, request.guardian.school.locale)
        Report.objects.filter(pk=report.pk).update(pdf=report.pdf)
    return download(report.pdf, f"{document.name} {report.period.last_day}", "pdf")


@require_POST
@guardian_required
def choose_frequency(request: GuardianRequest) -> HttpResponse:
    form = FrequencyForm(request.POST)
    if form.is_valid():
        subscriptions.choose(request.guardian, form.cleaned_data["frequency"])
        messages.success(request, _("Your choice is saved."))
    else:
        messages.error(request, _("Choose how often you would like a report."))
    return redirect("guardian-home")


def _language_to_offer(request: GuardianRequest) -> str | None:
    """Their browser's, until they choose: they may not be able to read the word "Language"."""
    guardian, preferred = request.guardian, get_language_from_request(request)
    return None if guardian.language or guardian.reads.startswith(preferred) else preferred


def _report_or_404(request: GuardianRequest, report_id: int) -> Report:
    reports = Report.objects.filter(guardianship__in=guardianships_of(request.visitor))
    return get_object_or_404(reports.select_related("guardianship"), pk=report_id)
