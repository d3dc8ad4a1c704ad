import datetime
import html
import io
import re

import msgspec
from django.utils.html import strip_tags
from pypdf import PdfReader

from classrooms.models import Guardian, Guardianship
from mathgames.maths import questions
from mathgames.maths.mistakes import name_mistake
from mathgames.play.models import Attempt
from mathgames.reports.periods import Period

NOW = datetime.datetime(2026, 3, 18, 10, tzinfo=datetime.UTC)  # a Wednesday
TODAY = NOW.date()
LAST_WEEK = Period(datetime.date(2026, 3, 9))
CARRYING = questions.total([48, 37])


def answer(pupil, day=TODAY, question=CARRYING, given=None, **counts):
    """Stores attempts, such as `right=8, timed_out=2`. Other keywords are the attempts' fields."""
    fields = {"game": "hamster-shopping", "mode": "solo", "milliseconds": 9000}
    outcomes = ("right", "wrong", "hinted", "rushed", "timed_out", "unanswered", "disconnected")
    fields |= {name: value for name, value in counts.items() if name not in outcomes}
    right = questions.solution(question)
    wrong = given or (right[0] + 23,)
    answers = {"right": right, "hinted": right, "wrong": wrong, "rushed": wrong}
    return Attempt.objects.bulk_create(
        Attempt(
            pupil=pupil,
            skill=question.skill,
            question=msgspec.to_builtins(question),
            answer=list(answers.get(outcome, ())),
            outcome=outcome.replace("_", "-"),
            is_right=answers.get(outcome) == right,
            mistake=name_mistake(question, answers.get(outcome, ())) or "",
            rating=0,
            nuts=3 * (outcome == "right"),
            at=datetime.datetime.combine(day, datetime.time(9), datetime.UTC),
            day=day,
            **{"difficulty": question.difficulty} | fields,
        )
        for outcome in outcomes
        for _ in range(counts.get(outcome, 0))
    )


def guardian_of(pupil, email="parent@example.org", accepted_at=NOW - datetime.timedelta(days=90)):
    guardian, _ = Guardian.objects.get_or_create(school=pupil.school, email=email)
    Guardianship.objects.create(guardian=guardian, pupil=pupil, accepted_at=accepted_at)
    return guardian


def plain(text):
    return " ".join(text.split())


def words_of(page):
    """The text of a response, or of HTML."""
    if not isinstance(page, str):
        assert page.status_code == 200
        page = page.text
    return plain(html.unescape(strip_tags(re.sub(r"</(t[dh]|d[dt]|h\d)>", " ", page))))


def pdf_words(content):
    return plain(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages))
