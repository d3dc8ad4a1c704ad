"""The memory follows the attempts, whatever happens to them."""

import datetime
import json
from unittest.mock import patch

import pytest
from django.apps import apps

from classrooms import merging
from classrooms.models import Pupil
from mathgames.maths.facts.catalogue import FACTS, Fact
from mathgames.maths.facts.memory import Memory, State
from mathgames.maths.notation.sums import Sign
from mathgames.play import corrections
from mathgames.play.facts import memories_of, memory_of
from mathgames.play.models import Attempt, PastMemory, StoredMemory
from mathgames.privacy import erasing, retention
from mathgames.privacy.scopes import Scope
from mathgames.privacy.tasks import enforce_retention
from mathgames.reports.analysis.facts import memories_on
from mathgames.server.backup import restoring, saving
from tests.data_migrations import run_again
from tests.play.playing import Browser
from tests.privacy.conftest import head  # noqa: F401
from tests.privacy.exported import Export
from tests.reports.conftest import _a_wednesday, _tasks_run_at_once  # noqa: F401
from tests.reports.helpers import LAST_WEEK, TODAY, answer

FACT = FACTS["7x8"]


def asked(pupil, days_ago, fact=FACT, **fields):
    day = TODAY - datetime.timedelta(days_ago)
    return answer(pupil, day, fact.question, **{"milliseconds": 2000} | fields)


def make_fluent(pupil, **fields):
    for days_ago in (5, 3):
        asked(pupil, days_ago, right=1, **fields)


def as_the_week_began(pupil):
    return memories_on([pupil], LAST_WEEK.last_day)[pupil.pk]


def test_an_answer_in_a_drill_feeds_the_memory(pupil):
    browser = Browser(pupil).begin("till", skill="tables")
    seen = set()
    while not seen:
        if browser.view.phase == "answer":
            seen = {Fact.of(browser.match.machine().asked.question)} - {None}
        browser.take_step()
    assert memory_of(pupil).state(seen.pop()) == State.SLOW


def test_either_way_round_is_one_fact(pupil):
    asked(pupil, 2, right=1)
    asked(pupil, 1, Fact(8, Sign.TIMES, 7), right=1)
    assert memory_of(pupil).fluent() == {FACT}


@pytest.mark.parametrize(("days_ago", "quick_days"), [(6, 2), (4, 1)])
def test_a_miss_that_arrives_late_takes_its_place_in_time(pupil, days_ago, quick_days):
    make_fluent(pupil)
    assert memory_of(pupil).state(FACT) == State.FLUENT
    asked(pupil, days_ago, wrong=1)
    assert memory_of(pupil).record(FACT).quick_days == quick_days


def test_only_new_answers_are_read(pupil):
    make_fluent(pupil)
    memory_of(pupil)
    asked(pupil, 0, wrong=1)
    with patch.object(Memory, "learn", autospec=True, side_effect=Memory.learn) as learn:
        assert memory_of(pupil).state(FACT) == State.LEARNING
    assert learn.call_count == 1


def test_a_class_is_read_in_two_queries(pupils, django_assert_num_queries):
    for pupil in pupils[1:]:
        make_fluent(pupil)
    first = memories_of(pupils)
    with django_assert_num_queries(2):
        assert memories_of(pupils) == first


def test_a_past_day_is_seen_as_it_was(pupil):
    make_fluent(pupil)
    asked(pupil, 1, wrong=1)
    days = [TODAY - datetime.timedelta(days_ago) for days_ago in (6, 5, 2, 0)]
    for _stored in range(2):
        states = [memory_of(pupil, day).state(FACT) for day in days]
        assert states == [State.NEW, State.SLOW, State.FLUENT, State.LEARNING]
        assert memory_of(pupil).state(FACT) == State.LEARNING


def test_how_the_week_began_is_read_once_whatever_else_is_asked(pupil):
    make_fluent(pupil)
    asked(pupil, 1, wrong=1)
    memory_of(pupil)
    as_the_week_began(pupil)
    for days_ago in (1, 4):
        memories_on([pupil], TODAY - datetime.timedelta(days_ago))
    with patch.object(Memory, "learn", autospec=True, side_effect=Memory.learn) as learn:
        assert as_the_week_began(pupil).state(FACT) == State.FLUENT
    assert learn.call_count == 0
    assert memory_of(pupil).state(FACT) == State.LEARNING


def test_how_the_week_began_follows_late_and_voided_answers(pupil):
    make_fluent(pupil)
    asked(pupil, 0, FACTS["6x9"], right=1)
    as_the_week_began(pupil)
    [late] = asked(pupil, 4, wrong=1)
    for _stored in range(2):
        assert as_the_week_began(pupil).record(FACT).misses == 1
        assert memory_of(pupil, TODAY).record(FACTS["6x9"]).asked == 1
    late.delete()
    assert as_the_week_began(pupil).fluent() == {FACT}
    Attempt.objects.all().delete()
    assert as_the_week_began(pupil) == Memory()
    assert not PastMemory.objects.exists()


@pytest.mark.parametrize("need", [{"extra_time": 100}, {"timer": Pupil.Timer.OFF}])
def test_a_need_that_is_set_late_counts_for_past_answers(pupil, need):
    make_fluent(pupil, milliseconds=5000)
    assert memory_of(pupil).state(FACT) == State.SLOW
    Pupil.objects.filter(pk=pupil.pk).update(**need)
    pupil.refresh_from_db()
    assert memory_of(pupil).state(FACT) == State.FLUENT


def test_typing_time_and_doubt_are_read_from_the_attempts(pupils):
    slow = {"milliseconds": 3700, "input": "touch", "copies": [["touch", 2, 3200]] * 3}
    make_fluent(pupils[0], **slow)
    make_fluent(pupils[1], **slow, is_time_doubted=True)
    assert [memory_of(pupil).state(FACT) for pupil in pupils[:2]] == [State.FLUENT, State.SLOW]


def test_a_moved_game_takes_its_facts_along(pupils):
    named, player = pupils[:2]
    match = Browser(named).begin("solo").match
    make_fluent(named, match=match)
    memories_of(pupils)
    corrections.reassign(match.pk, named, player)
    assert (memory_of(named).fluent(), memory_of(player).fluent()) == (set(), {FACT})
    assert [row.pk for row in StoredMemory.objects.all()] == [player.pk]


def test_merged_records_pool_their_answers(pupils):
    kept, dropped = pupils[:2]
    asked(kept, 1, right=1)
    asked(dropped, 2, right=1)
    for pupil in (kept, dropped):
        asked(pupil, 9, FACTS["6x9"], wrong=1)
        as_the_week_began(pupil)
    memories_of(pupils)
    merging.merge(kept, dropped)
    assert as_the_week_began(kept).record(FACTS["6x9"]).misses == 2
    assert memory_of(kept).fluent() == {FACT}
    assert [row.pk for row in StoredMemory.objects.all()] == [kept.pk]


def test_an_erased_pupils_memory_goes_with_them(head, pupils):  # noqa: F811
    for pupil in pupils[:2]:
        make_fluent(pupil)
        as_the_week_began(pupil)
    memories_of(pupils)
    erasing.erase(Scope(head.school, pupil=pupils[0]), head)
    for cache in (StoredMemory, PastMemory):
        assert [row.pk for row in cache.objects.all()] == [pupils[1].pk]


def test_retention_leaves_a_memory_of_only_the_answers_that_it_keeps(school, pupils):
    for pupil in pupils[:2]:
        asked(pupil, 800, FACTS["6x9"], wrong=1)
        as_the_week_began(pupil)
    make_fluent(pupils[0])
    memories_of(pupils)
    retention.approve(school, retention.first_day_kept(school))
    enforce_retention.delay()
    assert not PastMemory.objects.exists()
    [row] = StoredMemory.objects.all()
    assert (row.pk, [*json.loads(row.memory)["records"]]) == (pupils[0].pk, [FACT.key])


def test_an_export_holds_each_fact_and_what_it_was_judged_by(head, pupil):  # noqa: F811
    make_fluent(pupil, input="touch", copies=[["touch", 2, 1800]])
    asked(pupil, 0, FACTS["56:8"], wrong=1)
    export = Export(head, "pupil", pupil)
    [folder] = {name.rpartition("/")[0] for name in export.files if name.startswith("pupils/")}
    assert [[*row.values()] for row in export.rows(f"{folder}/facts.csv")] == [
        ["7 × 8 = 56", "fluent", "False", "2", "0", str(TODAY - datetime.timedelta(3))],
        ["56 ÷ 8 = 7", "learning", "False", "1", "1", str(TODAY)],
    ]
    timings = [
        (a["input"], a["time_doubted"], a["copies"]) for a in export.rows(f"{folder}/answers.csv")
    ]
    assert timings[1:] == [("touch", "0", '[["touch", 2, 1800]]'), ("", "", "")]


@pytest.mark.django_db(transaction=True)
def test_a_restored_backup_has_the_same_memory(pupil, tmp_path):
    make_fluent(pupil, milliseconds=3700, input="touch", copies=[["touch", 2, 3200]])
    before = memory_of(pupil)
    saving.save(tmp_path / "school.backup")
    Attempt.objects.all().delete()
    restoring._load(tmp_path / "school.backup", apps.get_models(include_auto_created=True))
    assert memory_of(pupil) == before
    StoredMemory.objects.all().delete()
    assert memory_of(pupil) == before
    assert before.fluent() == {FACT}


def test_a_damaged_memory_is_made_again(pupil):
    make_fluent(pupil)
    memory_of(pupil)
    StoredMemory.objects.update(memory='{"records": 7}')
    assert memory_of(pupil).fluent() == {FACT}


def test_answers_from_before_the_upgrade_fill_it(pupil):
    make_fluent(pupil)
    [unreadable] = answer(pupil, right=1)
    Attempt.objects.filter(pk=unreadable.pk).update(question={"kind": "gone"})
    Attempt.objects.update(fact=None)
    run_again("play", "facts_of_stored_attempts")
    assert memory_of(pupil).fluent() == {FACT}
