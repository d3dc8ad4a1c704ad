"""Record who was set each assignment.

Until its due date has passed, an assignment follows its class, its group or its chosen pupils.
From then on, no change to them alters it.
"""

import datetime
from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from classrooms.models import Classroom, Group, Pupil
from mathgames.play.models import Assignment, Attempt, Match, Recipient, Seat
from mathgames.play.standings import with_player

Audience = Assignment.Audience

# In `Match.choices`, for a run whose pupil no longer has its assignment. No free play resumes it.
FORMER_TASK = "former-task"


@transaction.atomic
def follow_class(classroom_id: int, pupil_ids: Collection[int] | None = None) -> None:
    """After a change to the class or to its groups. It may concern only some pupils."""
    classroom = _locked(classroom_id)
    running = classroom.assignments.filter(due_on__gte=classroom.school.today(), withdrawn_at=None)
    _follow(classroom, list(running), pupil_ids)


@transaction.atomic
def follow_teacher(
    assignments: Sequence[Assignment], pupil_ids: Collection[int] | None = None
) -> None:
    """After assignments of one class were made, or changed by their teacher."""
    classroom = _locked(assignments[0].classroom_id)
    stored = Assignment.objects.in_bulk([each.pk for each in assignments])
    _follow(classroom, list(stored.values()), pupil_ids, is_edit=True)


@transaction.atomic
def hand_over_runs(classroom_id: int, pupil_ids: Collection[int] | None = None) -> None:
    """Pupils have left the class. What they go on to answer is no longer its teacher's to see."""
    runs = Match.objects.filter(assignment__classroom=classroom_id)
    if pupil_ids is not None:
        runs = runs.filter(Exists(Seat.objects.filter(match=OuterRef("pk"), pupil__in=pupil_ids)))
    _detach(runs)


@transaction.atomic
def follow_archiving(classrooms: Collection[Classroom]) -> None:
    """As if all their pupils left. At a year's end there are many, and few have work running."""
    yesterday = timezone.now().date() - datetime.timedelta(days=1)  # no school's today is earlier
    running = Assignment.objects.filter(classroom__in=classrooms, due_on__gte=yesterday)
    for classroom_id in sorted(set(running.values_list("classroom", flat=True))):
        follow_class(classroom_id)
    _detach(Match.objects.filter(assignment__classroom__in=classrooms))


def drop_coming(pupil: Pupil) -> None:
    """Before a pupil is erased. They will never be set what has not started."""
    pupil.assignments_set.filter(assignment__starts_on__gt=pupil.school.today()).delete()


def merge(kept: Pupil, dropped: Pupil) -> None:
    """Where both records were set an assignment, the child had it for as long as either did."""
    own = {row.assignment_id: row for row in kept.assignments_set.all()}
    twins = dropped.assignments_set.filter(assignment__in=kept.assignments_set.values("assignment"))
    changed = []
    for twin in twins:
        row = own[twin.assignment_id]
        before = (row.joined_on, row.left_on, row.keeps_tick)
        row.joined_on = row.joined_on and twin.joined_on and min(row.joined_on, twin.joined_on)
        row.left_on = row.left_on and twin.left_on and max(row.left_on, twin.left_on)
        row.keeps_tick |= twin.keeps_tick
        if (row.joined_on, row.left_on, row.keeps_tick) != before:
            changed.append(row)
    Recipient.objects.bulk_update(changed, ["joined_on", "left_on", "keeps_tick"], batch_size=200)
    twins.delete()
    dropped.assignments_set.update(pupil=kept)


def _locked(classroom_id: int) -> Classroom:
    """So that a pupil who joins just as work is set does not miss it."""
    classrooms = Classroom._base_manager.select_for_update(no_key=True, of=["self"])
    return classrooms.select_related("school").get(pk=classroom_id)


def _follow(
    classroom: Classroom,
    assignments: list[Assignment],
    pupil_ids: Collection[int] | None,
    is_edit: bool = False,
) -> None:
    if not assignments:
        return
    today, among = classroom.school.today(), {} if pupil_ids is None else {"pupil__in": pupil_ids}
    rows: dict[int, dict[int | None, Recipient]] = defaultdict(dict)
    for row in Recipient.objects.filter(assignment__in=assignments, **among).exclude(pupil=None):
        rows[row.assignment_id][row.pupil_id] = row
    audiences = _Audiences(classroom, assignments, among)
    new, back, leaving, mistaken = [], [], [], set()
    for assignment in assignments:
        have = rows[assignment.pk]
        meant = audiences.of(assignment, {pk for pk, row in have.items() if not row.left_on})
        first_day = max(assignment.starts_on, classroom.school.day_of(assignment.created_at))
        joined_on = today if today > first_day else None
        for pupil_id in sorted(meant.difference(have)):
            new.append(Recipient(assignment=assignment, pupil_id=pupil_id, joined_on=joined_on))
        for key, row in have.items():
            if key in meant and row.left_on:
                back.append(row.pk)
            elif key not in meant and not row.left_on:
                leaving.append(row)
                is_corrected = is_edit and key in audiences.members
                if is_corrected or _is_too_soon_to_count(row, assignment, classroom):
                    mistaken.add(row.pk)
    Recipient.objects.bulk_create(new)
    Recipient.objects.filter(pk__in=back).update(left_on=None)
    if leaving:
        _take_off(leaving, mistaken, today)


def _take_off(rows: list[Recipient], mistaken: set[int], today: datetime.date) -> None:
    """They stay on the board, unless they were never meant to have it and answered nothing."""
    leavers = Recipient.objects.filter(pk__in=[row.pk for row in rows])
    leavers.update(left_on=today)
    answers = Attempt.objects.filter(assignment=OuterRef("assignment"), pupil=OuterRef("pupil"))
    theirs = leavers.filter(assignment=OuterRef("assignment"), pupil=OuterRef("player"))
    runs = with_player(Match.objects.filter(assignment__in={row.assignment_id for row in rows}))
    _detach(runs.filter(Exists(theirs)))
    Recipient.objects.filter(~Exists(answers), pk__in=mistaken).delete()


class _Audiences:
    """Whom some assignments of one class are meant for today."""

    def __init__(
        self, classroom: Classroom, assignments: list[Assignment], among: dict[str, Collection[int]]
    ) -> None:
        places = Classroom.pupils.through.objects.filter(classroom=classroom, **among)
        self.members = set() if classroom.archived_at else {*places.values_list("pupil", flat=True)}
        self.groups: dict[int, set[int]] = defaultdict(set)
        self.chosen: dict[int, set[int]] = defaultdict(set)
        groups = [each.group_id for each in assignments if each.group_id]
        in_groups = Group.pupils.through.objects.filter(group__in=groups, **among)
        for group_id, pupil_id in in_groups.values_list("group", "pupil"):
            self.groups[group_id].add(pupil_id)
        by_name = [each.pk for each in assignments if each.audience == Audience.PUPILS]
        named = Assignment.pupils.through.objects.filter(assignment__in=by_name, **among)
        for assignment_id, pupil_id in named.values_list("assignment", "pupil"):
            self.chosen[assignment_id].add(pupil_id)

    def of(self, assignment: Assignment, so_far: set[int | None]) -> set[int]:
        if assignment.audience == Audience.CLASS:
            return self.members
        if assignment.audience == Audience.PUPILS:
            return self.members & self.chosen[assignment.pk]
        # Deleting a group takes no work away from its pupils.
        return self.members & (self.groups[assignment.group_id] if assignment.group_id else so_far)


def _is_too_soon_to_count(row: Recipient, assignment: Assignment, classroom: Classroom) -> bool:
    """A pupil who is taken out again on their first day was most likely put in by mistake."""
    today = classroom.school.today()
    if classroom.archived_at:
        return assignment.starts_on > today
    return max(assignment.starts_on, row.joined_on or assignment.starts_on) >= today


def _detach(runs: QuerySet[Match]) -> None:
    """A run that is under way goes on as the pupil's own practice, so no answer is lost."""
    unfinished = Match.objects.filter(pk__in=runs.filter(finished_at=None).values("pk"))
    if locked := list(unfinished.select_for_update().order_by("pk").values_list("pk", flat=True)):
        Match.objects.filter(pk__in=locked).update(assignment=None, choices=FORMER_TASK)
