"""Put a pupil's progress into words, in the active language."""

from collections.abc import Sequence

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from mathgames.maths.levels import LEVELS
from mathgames.maths.outcomes import MARKED
from mathgames.maths.skills import SKILLS
from mathgames.play.standings import Standing, Status
from mathgames.reports import story, words
from mathgames.reports.activities import activity_for
from mathgames.reports.documents import Chart, Document, Table, Week
from mathgames.reports.models import ExpectedSkills
from mathgames.reports.progress import Progress
from mathgames.reports.tallies import Tally


def compose(progress: Progress, standings: Sequence[Standing] = ()) -> Document:
    school = progress.pupil.school
    charts = [_level_chart(progress), _accuracy_chart(progress), practice_chart(progress)]
    by_week = Table(
        _("Week by week"),
        _("Most questions adapt so that about 80% go right. Progress shows in the level."),
        [_("Week from"), *(chart.title for chart in charts)],
        [
            [weeks[0].label, *(week.text for week in weeks)]
            for weeks in zip(*(chart.weeks for chart in charts), strict=True)
            if weeks[-1].value is not None
        ],
    )
    tables = [_skills(progress), _check_ups(progress), _assignments(progress, standings)]
    return Document(
        language=get_language() or school.language,
        name=progress.pupil.full_name,
        school=school.name,
        period=words.period(school, progress.period),
        sentences=story.tell(progress),
        activity=activity_for(progress),
        figures=_figures(progress),
        charts=charts if by_week.rows else [],
        by_week=by_week,
        tables=[table for table in tables if table.rows],
    )


def _figures(progress: Progress) -> list[tuple[str, str]]:
    total, figures = progress.summary.total, []
    if total.tried:
        figures = [
            (_("Working at"), words.level(progress.pupil.school, progress.level)),
            (_("Accuracy"), words.accuracy(total.right, total.marked)),
            (_("Practice"), words.practice(total)),
        ]
    apart = [
        _("%(outcome)s: %(count)d") % {"outcome": _(name), "count": total.count(outcome)}
        for outcome, name in words.OUTCOMES.items()
        if outcome not in MARKED and total.count(outcome)
    ]
    if apart:
        figures.append((_("Not counted as right or wrong"), " · ".join(apart)))
    return figures


def _weeks(progress: Progress) -> list[tuple[str, Tally]]:
    return [
        (words.day(progress.pupil.school, week.first_day), progress.history.during(week).total)
        for week in progress.charted.each_week()
    ]


def _level_chart(progress: Progress) -> Chart:
    weeks = [
        Week(
            label, level, words.level(progress.pupil.school, level) if tally.tried else words.BLANK
        )
        for (label, tally), level in zip(_weeks(progress), progress.levels, strict=True)
    ]
    note = _("The level, from 1 to 10, at which four in five go right, over the last four weeks.")
    return Chart(_("Level"), note, "line", list(range(0, LEVELS[-1] + 1, 2)), weeks)


def _accuracy_chart(progress: Progress) -> Chart:
    weeks = [
        Week(
            label,
            each.percent,
            words.accuracy(each.right, each.marked) if each.tried else words.BLANK,
        )
        for label, each in _weeks(progress)
    ]
    note = _("Per cent right. It tends to stay near 80, as questions adapt to the child.")
    return Chart(_("Accuracy"), note, "line", [0, 20, 40, 60, 80, 100], weeks)


def practice_chart(progress: Progress) -> Chart:
    """A newcomer has not missed the weeks before they began, so those are left blank."""
    weeks, has_begun = [], False
    for label, tally in _weeks(progress):
        has_begun = has_begun or tally.tried > 0
        if has_begun:
            weeks.append(Week(label, tally.tried, words.questions_tried(tally)))
        else:
            weeks.append(Week(label, None, words.practice(tally)))
    step = 5 * (max(week.value or 0 for week in weeks) // 20 + 1)
    ticks = list(range(0, 4 * step + 1, step))
    return Chart(_("Practice"), _("Questions answered each week."), "bars", ticks, weeks)


def _skills(progress: Progress) -> Table:
    school = progress.pupil.school
    lists = ExpectedSkills.objects.filter(
        classroom__pupils=progress.pupil, classroom__archived_at=None
    )
    expected = {key for keys in lists.values_list("skills", flat=True) for key in keys}
    rows = []
    for key, skill in SKILLS.items():
        name = words.skill(key)
        if key in expected:
            name = _("%(skill)s (expected this year)") % {"skill": name}
        like = _("Like %(example)s") % {"example": words.arithmetic(school, skill.example)}
        if tally := progress.skills.get(key):
            level = words.level(school, tally.level, key) if tally.level else like
            rows.append([name, level, words.accuracy(tally.right, tally.marked)])
        elif key in expected:
            rows.append([name, like, _("No practice yet")])
    note = words.period(school, progress.window)
    return Table(_("Skills"), note, [_("Skill"), _("Level"), _("Accuracy")], rows)


def _check_ups(progress: Progress) -> Table:
    check_ups = progress.history.during(progress.charted).whole_check_ups
    rows = [
        [words.day(progress.pupil.school, each.day), words.accuracy(each.right, each.marked)]
        for each in check_ups
    ]
    if len(check_ups) > 1:
        right, marked = sum(c.right for c in check_ups), sum(c.marked for c in check_ups)
        rows.append([_("Together"), words.accuracy(right, marked)])
    note = _(
        "The same twelve kinds of question each time, from easy to very hard, so few children get "
        "them all. Two or three more or fewer can be chance."
    )
    return Table(_("Check-ups"), note, [_("Date"), _("Accuracy")], rows)


def _assignments(progress: Progress, standings: Sequence[Standing]) -> Table:
    rows = [
        [
            f"{each.assignment.title}, {each.assignment.goal_in_words}",
            words.day(progress.pupil.school, each.assignment.due_on),
            _("%(status)s: %(done)d of %(amount)d done")
            % {"status": each.status.label, "done": each.done, "amount": each.assignment.amount}
            if each.done and not each.is_done
            else str(each.status.label),
        ]
        for each in standings
        if not _was_before_their_time(each)
    ]
    return Table(_("Assignments"), "", [_("Assignment"), _("Due"), _("Status")], rows)


def _was_before_their_time(standing: Standing) -> bool:
    """A newcomer has not missed what was due before they first played."""
    if standing.status != Status.OVERDUE or standing.has_started:
        return False
    return not standing.pupil.attempts.filter(day__lte=standing.assignment.due_on).exists()
