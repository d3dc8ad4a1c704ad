"""Rules for `on_delete`, by which what was written about a pupil goes with the pupil."""

from typing import Any

from django.db.models import CASCADE, Field, QuerySet
from django.db.models.deletion import Collector

from mathgames.mail.models import Mail


def cascade_with_mail(
    collector: Collector, field: "Field[Any, Any]", rows: QuerySet[Any], using: str
) -> None:
    """The rows' mails go too, whether sent or still waiting."""
    mails = Mail.objects.using(using).filter(pk__in=list(rows.values_list("mail", flat=True)))
    CASCADE(collector, field, rows, using)
    collector.collect(mails, nullable=True, source=field.model)


def cascade_and_clear_pdf(
    collector: Collector, field: "Field[Any, Any]", pages: QuerySet[Any], using: str
) -> None:
    """A class's PDF that has the pupil's page is thrown away. The teacher can make it again."""
    model = pages.model.term_report.field.related_model
    reports = model.objects.filter(pk__in=list(pages.values_list("term_report", flat=True)))
    CASCADE(collector, field, pages, using)
    for name in ("pdf", "asked_at", "made_at"):
        collector.add_field_update(model._meta.get_field(name), None, reports.using(using))
