"""A class's term reports: the teacher's comments, and the one PDF that a worker makes of them."""

import datetime
import logging

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from classrooms.models import Classroom
from classrooms.names import by_name
from mathgames.reports import fonts, pdf
from mathgames.reports.composing import compose
from mathgames.reports.models import TermPage, TermReport
from mathgames.reports.progress import Progress

logger = logging.getLogger(__name__)

LEASE = datetime.timedelta(minutes=2)  # renewed with each page


@transaction.atomic
def save_comments(term: TermReport, comments: dict[int, str], make_pdf: bool) -> None:
    """Those that were changed, by pupil's id. A PDF with the old comments is thrown away."""
    now = timezone.now() if make_pdf else None
    TermReport.objects.filter(pk=term.pk).update(
        asked_at=now, due_at=now, pages_done=0, has_failed=False, made_at=None, pdf=None
    )
    TermPage.objects.bulk_create(
        [TermPage(term_report=term, pupil=pupil) for pupil in term.classroom.pupils.all()],
        ignore_conflicts=True,
    )
    TermPage.objects.bulk_create(
        [TermPage(term_report=term, pupil_id=pk, comment=text) for pk, text in comments.items()],
        update_conflicts=True,
        unique_fields=["term_report", "pupil"],
        update_fields=["comment"],
    )


def names_without_a_font(classroom: Classroom) -> list[str]:
    """The PDF would have gaps in these, which the teacher should know before handing it out."""
    names = [pupil.full_name for pupil in by_name(classroom.pupils.all())]
    missing = fonts.undrawable(fonts.lacking("".join(names)))
    return [name for name in names if missing.intersection(name)]


def owed() -> QuerySet[TermReport]:
    """Those that no worker has, or whose worker has been silent for too long."""
    return TermReport.objects.filter(
        asked_at__isnull=False, made_at=None, has_failed=False, due_at__lte=timezone.now()
    )


def make_pdf(term_id: int) -> None:
    term = owed().filter(pk=term_id).select_related("classroom__school").first()
    if term is None:
        return
    # Once the teacher asks afresh, or a pupil is erased, this worker's writes change nothing.
    still_wanted = TermReport.objects.filter(pk=term_id, asked_at=term.asked_at)
    if not still_wanted.filter(due_at=term.due_at).update(due_at=timezone.now() + LEASE):
        return

    def done(count: int) -> None:
        still_wanted.update(pages_done=count, due_at=timezone.now() + LEASE)

    try:
        with translation.override(term.classroom.school.language):
            title = f"{term.classroom} · {term.title}"
            content = pdf.render(_sheets(term), title, term.classroom.school.locale, done)
    except Exception:  # whatever it was, the teacher must not watch the bar for ever
        logger.exception("Term report %s failed.", term_id)
        still_wanted.update(has_failed=True)
    else:
        still_wanted.update(pdf=content, made_at=timezone.now())


def _sheets(term: TermReport) -> list[pdf.Sheet]:
    pages = term.pages.filter(pupil__classrooms=term.classroom).select_related("pupil__school")
    comments = {page.pupil: page.comment for page in pages}
    return [
        pdf.Sheet(
            compose(Progress(pupil, term.period)),
            term.title,
            (_("From the teacher"), comments[pupil]) if comments[pupil] else None,
        )
        for pupil in by_name(comments)
    ]
