"""Whole games of random moves, mishaps and nonsense, with the state stored between moves."""

import json
import random

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from mathgames.games.contract import Move, Player, Strength
from mathgames.games.errors import RefusedMove, StaleMove
from mathgames.games.replay import replay
from mathgames.games.the_number.desk import Phase
from mathgames.games.the_number.scoring import Chore
from mathgames.games.the_number.table import NumberTable
from mathgames.games.the_number.view import Shown, Stage
from mathgames.maths.generate import Focus
from mathgames.maths.outcomes import Outcome
from tests.games.the_number.sitting import PUPIL, Sitting

MOST_EVENTS = 3000
ACTING = {Stage.WRITE, Stage.SIT_OUT, Stage.STEP, Stage.EXPLAIN, Stage.REVEAL}
NONSENSE = ["", "0", "12", "123", "999", "1000", "-1", "x", "²", "9" * 50]

players = st.builds(
    Player, st.sampled_from([None, None, *Strength]), st.sampled_from([1.0, 1.5, 2.0])
)
sittings = st.builds(
    Sitting,
    players=st.lists(players, min_size=2, max_size=4).flatmap(
        lambda others: st.permutations([PUPIL, *others])
    ),
    seed=st.integers(0, 2**32),
    length=st.integers(0, 2),
    time_limits=st.booleans(),
    focus=st.builds(Focus, level=st.integers(1, 10)),
)


def stored(table):
    return msgspec.json.decode(msgspec.json.encode(table), type=NumberTable)


def play_on(sitting, seat, dice):
    view = sitting.view(seat)
    if view.stage == Stage.WRITE:
        sitting.send(seat, "write", *dice.choices(sitting.table.rounds[-1].free(seat), k=3))
    elif view.stage != Stage.STEP:
        sitting.send(seat, "next")
    elif view.offers_hint and dice.random() < 0.1:
        sitting.send(seat, "hint")
    else:
        answer = list(sitting.right_answer(seat))
        if dice.random() < 0.3:
            wrong = {Chore.ORDER: answer[::-1], Chore.APPROVE: [view.shown[0].number]}
            answer = wrong.get(view.chore, [dice.randrange(200)])
        sitting.send(seat, "answer", *answer)


def send_nonsense(sitting, seat, dice):
    before = stored(sitting.table), len(sitting.moment.evidence)
    move = Move(
        dice.choice(["write", "answer", "hint", "next", "dance"]),
        dice.choice([sitting.view(seat).step] * 3 + ["0-write-0-open", ""]),
        tuple(dice.choices(NONSENSE, k=dice.randrange(3))),
    )
    try:
        sitting.table.apply(seat, move, sitting.moment)
    except (RefusedMove, StaleMove):
        assert (sitting.table, len(sitting.moment.evidence)) == before


def something_happens(sitting, dice):
    table, moment = sitting.table, sitting.moment
    seat, chance = dice.choice(table.seats), dice.random()
    acting = [each for each in table.seats if sitting.view(each).stage in ACTING]
    assert acting or not table.pupils, "pupils are present, yet nobody can move"
    if chance < 0.002:
        table.stop(moment)
    elif chance < 0.005:
        table.wind_up()
    elif chance < 0.01 and table.setup.players[seat].computer:
        table.seat_latecomer(seat, PUPIL, moment)
    elif chance < 0.05:
        table.leave(seat, Outcome.DISCONNECTED, moment)
    elif chance < 0.2 or not acting:
        table.come_back(seat, moment)
    elif chance < 0.3:
        sitting.wait(dice.choice([0.1, 5, 5, 30, 70]))
    elif chance < 0.45:
        send_nonsense(sitting, seat, dice)
    else:
        play_on(sitting, dice.choice(acting), dice)


def events(sitting):
    """Play to the end, pausing after each event."""
    dice = random.Random(sitting.table.setup.seed)
    for _ in range(MOST_EVENTS):
        if sitting.table.result():
            return
        minded, known = set(sitting.table.minded), len(sitting.moment.evidence)
        something_happens(sitting, dice)
        for evidence in sitting.moment.evidence[known:]:
            assert evidence.seat not in minded
            assert sitting.table.setup.players[evidence.seat].computer is None
        yield
    raise AssertionError("The game did not end.")


@given(sittings)
def test_a_game_survives_storage_ends_and_replays_to_the_same_result(sitting):
    for _ in events(sitting):
        table = stored(sitting.table)
        assert table == sitting.table
        sitting.table = table
    result = sitting.table.result()
    assert sitting.table.due() is None
    assert replay(json.dumps(sitting.table.record()).encode()) == result
    assert [sheet.total for sheet in sitting.view().sheets] == result.totals


@given(sittings)
def test_no_view_holds_a_secret(sitting):
    for _ in events(sitting):
        table = sitting.table
        for seat in table.seats:
            if table.phase == Phase.WRITE:
                assert sitting.view(seat) == with_other_secrets(table, seat).view(seat, 0)
            elif seat in table.desks and table.desks[seat].steps:
                check_that_the_steps_are_not_given_away(table, sitting.view(seat))


def with_other_secrets(table, seat):
    """The same table with another seed, where everyone else wrote something else."""
    twin = stored(table)
    twin.setup = msgspec.structs.replace(twin.setup, seed=twin.setup.seed + 1)
    for other, desk in twin.desks.items():
        if other != seat and desk.number:
            desk.number = f"{(int(desk.number) + 111) % 1000:03}"
    return twin


def check_that_the_steps_are_not_given_away(table, view):
    assert all(each.points is None for each in view.shown)
    for sheet in view.sheets:
        earlier = sum(round_.total(sheet.seat) for round_ in table.rounds[:-1])
        assert sheet.total == earlier + sum(table.rounds[-1].points(sheet.seat)[:-1])
        assert sheet.rounds[-1].points[view.turn - 1] is None
    if view.chore in (Chore.ORDER, Chore.APPROVE):
        assert view.shown == [Shown(each.seat, each.number) for each in view.shown]
    if view.chore == Chore.ORDER:
        assert view.shown == sorted(view.shown, key=lambda each: each.seat)
