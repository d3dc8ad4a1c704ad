"""A prepared query gives just what the ORM would, on both databases."""

import datetime

import pytest
from django.db import transaction
from django.db.models import Count, F
from django.forms import model_to_dict
from django.utils import timezone

from classrooms.models import Pupil
from mathgames.games.contract import Options
from mathgames.play import matches
from mathgames.play.models import LoggedMove, Match, Seat
from mathgames.prepared import insertion, prepared, update_of, write
from tests.play.playing import SHOP


@pytest.fixture
def match(school, pupil):
    return matches.start(school, SHOP, "timed", [pupil], Options(), timezone.now())


def test_rows_come_with_their_types_their_relations_and_their_annotations(match):
    def seats(match_id, since):
        found = Seat.objects.select_related("match__school").filter(match__started_at__gte=since)
        return found.filter(match=match_id).annotate(outfits=F("pupil__outfits"))

    def whole(seat):
        return [*map(model_to_dict, (seat, seat.match, seat.match.school)), seat.outfits]

    (seat,) = prepared(seats)(match.pk, match.started_at)
    assert whole(seat) == whole(seats(match.pk, match.started_at).get())
    assert prepared(seats)(match.pk, match.started_at + datetime.timedelta(microseconds=1)) == []


def test_each_run_has_its_own_arguments_and_text_stays_text(pupils, django_assert_num_queries):
    named = prepared(lambda name: Pupil.objects.filter(first_name=name))
    with django_assert_num_queries(3):
        assert [named(name) for name in ("Ada", "Ben", "' OR '%s'='%s")] == [
            [pupils[0]],
            [pupils[1]],
            [],
        ]


def test_a_row_that_is_there_already_is_not_inserted_again(match):
    def move(*values):
        return LoggedMove(match=match, seat=0, key="k", action="answer", values=values, clock=1.5)

    assert [write(insertion(move(value))) for value in "78"] == [True, False]
    assert [(each.values, each.clock) for each in match.moves.all()] == [(["7"], 1.5)]


def test_an_update_writes_only_the_named_fields_of_that_row(match, school, pupils):
    other = matches.start(school, SHOP, "solo", [pupils[1]], Options(), timezone.now())
    match.paused_at, match.due_at, match.version = timezone.now(), None, 99
    write(update_of(match, "paused_at", "due_at"))
    stored = Match.objects.get(pk=match.pk)
    assert (stored.paused_at, stored.due_at, stored.version) == (match.paused_at, None, 1)
    assert Match.objects.get(pk=other.pk).paused_at is None


def test_a_write_belongs_to_the_transaction_around_it(match):
    with transaction.atomic():
        match.version = 99
        write(update_of(match, "version"))
        transaction.set_rollback(True)
    assert Match.objects.get().version == 1


def test_several_writes_are_all_made(match, pupil):
    logged = LoggedMove(match=match, seat=0, key="k", action="next", values=[], clock=0)
    match.version, pupil.first_name = 99, "Adah"
    assert write(update_of(match, "version"), insertion(logged), update_of(pupil, "first_name"))
    assert (Match.objects.get().version, match.moves.get().key) == (99, "k")
    assert Pupil.objects.get(pk=pupil.pk).first_name == "Adah"


def test_a_list_of_any_length_or_type_is_one_argument(school, pupils, django_assert_num_queries):
    started = [matches.start(school, SHOP, "solo", [p], Options(), timezone.now()) for p in pupils]
    ids = [match.pk for match in started]

    @prepared
    def seated(tables, pupil_ids):
        seats = Seat.objects.filter(match__in=tables, pupil__in=pupil_ids)
        return seats.order_by("pupil").values_list("pupil__first_name", "match")

    everyone = [pupil.pk for pupil in pupils]
    assert seated(ids[:2], everyone) == [("Ada", ids[0]), ("Ben", ids[1])]
    assert seated(ids, [pupils[1].pk, 2**40]) == [("Ben", ids[1])]
    with django_assert_num_queries(0):
        assert seated([], everyone) == []


def test_tuples_keep_the_order_that_was_asked_for(match):
    def counted(since):
        seats = Seat.objects.filter(match__started_at__date__gte=since).annotate(seats=Count("pk"))
        return seats.values_list("seats", "match__started_at", "pupil__outfits")

    day = match.started_at.date()
    assert prepared(counted)(day) == [(1, match.started_at, [])]
    assert prepared(counted)(day + datetime.timedelta(days=1)) == []


def test_a_null_key_leads_to_nothing(match, django_assert_num_queries):
    found = prepared(lambda pk: Match.objects.filter(pk=pk).select_related("class_game__host"))
    with django_assert_num_queries(1):
        assert found(match.pk)[0].class_game is None
