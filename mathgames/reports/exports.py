"""Attempts and a class's figures as rows, and rows as CSV or xlsx in which text stays text."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Iterator, Sequence

import xlsxwriter
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from mathgames.maths.outcomes import MARKED
from mathgames.maths.questions import describe, describe_answer
from mathgames.play.models import Attempt
from mathgames.reports import words
from mathgames.reports.overview import Overview
from mathgames.reports.tallies import Tally

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

# Scripts read these, so they are never translated, and new ones go at the end.
ATTEMPT_COLUMNS = (
    *("pupil_id", "at", "game", "skill", "question", "answer", "correct", "milliseconds"),
    *("day", "mode", "outcome", "mistake", "difficulty", "rating", "assignment_id", "match_id"),
)
# Where Excel expects semicolons, it also begins a cell after one of those, or on a new line.
_STARTS_A_FORMULA = re.compile(r"^(?=[\t\r\n])|(?:^|(?<=[;\r\n]))(?=[ \t]*[=+\-@])")


def attempt_rows(attempts: QuerySet[Attempt]) -> Iterator[list[Cell]]:
    """`correct` is empty unless the answer counts towards accuracy."""
    for attempt in attempts.order_by("pupil", "day", "at", "id").iterator():
        asked = attempt.asked
        yield [
            attempt.pupil_id,
            attempt.at.astimezone(datetime.UTC).isoformat(timespec="microseconds"),
            attempt.game,
            attempt.skill,
            describe(asked),
            describe_answer(asked, attempt.given),
            int(attempt.is_right) if attempt.outcome in MARKED else None,
            attempt.milliseconds,
            attempt.day.isoformat(),
            attempt.mode,
            attempt.outcome,
            attempt.mistake,
            attempt.difficulty,
            attempt.rating,
            attempt.assignment_id,
            str(attempt.match_id or ""),
        ]


def named_attempt_rows(overview: Overview) -> Iterator[Sequence[Cell]]:
    pupils = {pupil.pk: pupil for pupil in overview.classroom.pupils.all()}
    attempts = Attempt.objects.filter(
        overview.only or Q(), pupil__in=pupils, day__range=overview.period.days
    )
    names: dict[Cell, list[Cell]] = {pk: [p.first_name, p.last_name] for pk, p in pupils.items()}
    yield ["first_name", "last_name", *ATTEMPT_COLUMNS]
    for row in attempt_rows(attempts):
        yield names[row[0]] + row


def pupil_rows(overview: Overview) -> Iterator[Sequence[Cell]]:
    """The figures of the class's page, a pupil to a row."""
    yield [
        *(_("First name"), _("Last name"), _("Class"), _("Level"), _("Days"), _("Questions")),
        *(_("Minutes"), _("Per cent right"), _("Seconds for a right answer")),
        *(_(name) for name in words.OUTCOMES.values()),
        *(
            heading % {"skill": words.skill(skill.key)}
            for skill in overview.skills
            for heading in (_("%(skill)s: right"), _("%(skill)s: marked"))
        ),
    ]
    for row in overview.rows:
        pupil, total = row.pupil, row.total
        tallies = [row.summary.skills.get(skill.key, Tally()) for skill in overview.skills]
        yield [
            *(pupil.first_name, pupil.last_name, overview.classroom.name, row.level),
            *(len(row.summary.days), total.tried, total.minutes, total.percent, total.seconds),
            *(total.count(outcome) for outcome in words.OUTCOMES),
            *(count for tally in tallies for count in (tally.right, tally.marked)),
        ]


def as_csv(rows: Rows) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([defused(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Rows) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"constant_memory": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True, "text_wrap": True})
        sheet.freeze_panes(1, 2)
        for number, row in enumerate(rows):
            if number == 0:
                sheet.set_column(0, len(row) - 1, 14)
            for column, cell in enumerate(row):
                if isinstance(cell, str):  # `write` would make formulas and links of some
                    sheet.write_string(number, column, cell, None if number else bold)
                elif cell is not None:
                    sheet.write_number(number, column, cell)
    return content.getvalue()


def defused(cell: Cell) -> Cell:
    return _STARTS_A_FORMULA.sub("'", cell) if isinstance(cell, str) else cell
