"""Write a report or a digest, and owe its mail.

The row and its mail are stored in one transaction, and the row is unique. So two workers with
the same job owe one mail, and a worker that is killed owes none, which the next sweep notices.
"""

from contextlib import suppress
from dataclasses import dataclass

import msgspec
from django.db import IntegrityError, transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from classrooms.guardians import mailed_link
from classrooms.links import absolute
from classrooms.models import Classroom, Guardianship, User
from mathgames.celery import BULK
from mathgames.mail.actions import post
from mathgames.mail.models import Mail
from mathgames.play.standings import current_standings
from mathgames.reports import digests, words
from mathgames.reports.composing import compose
from mathgames.reports.documents import Document
from mathgames.reports.models import Digest, Mention, Report
from mathgames.reports.overview import Overview
from mathgames.reports.periods import Period
from mathgames.reports.progress import Progress
from mathgames.reports.subscriptions import Reader, unsubscribe_link


@dataclass(frozen=True)
class _Draft:
    reader: Reader
    subject: str
    text: str
    html: str

    @classmethod
    def write(cls, reader: Reader, subject: str, name: str, **context: object) -> "_Draft":
        context |= {
            "subject": subject,
            "school": reader.school,
            "unsubscribe": unsubscribe_link(reader),
        }
        text = render_to_string(f"reports/mail/{name}.txt", context)
        return cls(reader, subject, text, render_to_string(f"reports/mail/{name}.html", context))

    def post(self) -> Mail:
        return post(
            school_id=self.reader.school_id,
            to=self.reader.email,
            subject=self.subject,
            text=self.text,
            html=self.html,
            headers={
                "List-Unsubscribe": f"<{unsubscribe_link(self.reader)}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            },
            queue=BULK,
        )


def send_report(guardianship: Guardianship, period: Period) -> None:
    """A guardian with no address finds it among their past reports."""
    guardian, pupil = guardianship.guardian, guardianship.pupil
    with translation.override(guardian.reads):
        document = compose(Progress(pupil, period), current_standings(pupil))
        subject = _("%(name)s’s maths practice, %(period)s") % {
            "name": pupil.first_name,
            "period": document.period,
        }
        link = f"{mailed_link(guardian)}?next={reverse('guardian-child', args=[pupil.pk])}"
        draft = _Draft.write(guardian, subject, "report", document=document, link=link)
    # Another worker was first, or the guardian's access has just been withdrawn.
    with suppress(IntegrityError), transaction.atomic():
        keep_report(guardianship, period, document, draft.post() if guardian.email else None)


def keep_report(
    guardianship: Guardianship, period: Period, document: Document, mail: Mail | None = None
) -> Report:
    return Report.objects.create(
        guardianship=guardianship,
        first_day=period.first_day,
        weeks=period.weeks,
        content=msgspec.json.encode(document).decode(),
        mail=mail,
    )


def send_digest(classroom: Classroom, teacher: User, week: Period) -> None:
    school, overview = classroom.school, Overview(classroom, week)
    with translation.override(school.language):
        values = {"classroom": classroom.name, "period": words.period(school, week)}
        draft = _Draft.write(
            teacher,
            _("%(classroom)s: maths practice, %(period)s") % values,
            "digest",
            sections=digests.sections(overview),
            link=absolute("class-progress", classroom.pk),
        )
    with suppress(IntegrityError), transaction.atomic():
        mail = draft.post()
        Digest.objects.create(
            classroom=classroom, teacher=teacher, first_day=week.first_day, mail=mail
        )
        Mention.objects.bulk_create(Mention(pupil=row.pupil, mail=mail) for row in overview.rows)
