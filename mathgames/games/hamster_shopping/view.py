"""What one seat may see of a table of Hamster Shopping."""

from typing import TYPE_CHECKING

from msgspec import Struct

from mathgames.games.contract import View
from mathgames.games.hamster_shopping import rules
from mathgames.games.hamster_shopping.items import ITEMS
from mathgames.games.hamster_shopping.phases import Phase
from mathgames.games.hamster_shopping.rules import Claim, Notes
from mathgames.games.moment import Evidence
from mathgames.maths.wallets import ways_to_pay

if TYPE_CHECKING:
    from mathgames.games.hamster_shopping.table import HamsterTable

_AFTER_THE_RACE = (Phase.PICK, Phase.CHECKOUT)


class Face(Struct, frozen=True):
    item: str
    name: str
    price: int  # this seat's own
    nuts: int


class Payment(Struct, frozen=True):
    """A payment at the checkout. At a fair table, another seat's has no notes."""

    seat: int
    card: int
    exact: bool
    notes: Notes = ()
    total: int = 0


class CardView(Struct, frozen=True):
    index: int
    face: Face | None  # None while it lies face down
    claimed_by: int | None
    payment: Payment | None
    won_by: int | None


class SeatView(Struct, frozen=True):
    seat: int
    nuts: int
    gained: int
    is_waited_for: bool
    is_minded: bool
    has_won: bool


class TableView(View, frozen=True, kw_only=True):
    phase: Phase
    seat: int
    round_number: int
    length: int
    is_last_round: bool
    fair: bool
    class_rules: bool
    memory: bool
    seats: list[SeatView]
    cards: list[CardView]
    wallet: Notes  # empty until notes may be picked
    my_turn: bool
    is_minded: bool
    beaten_to: int | None
    left_out: int | None
    picker: int | None  # whoever takes a wrongly paid card
    late_payment: Payment | None
    my_payment: Payment | None
    my_price: int | None  # of the card that `my_payment` was for
    right_notes: Notes  # a way to pay that price
    last: Evidence | None


def view_of(table: "HamsterTable", seat: int) -> TableView:
    phase, options = table.phase_of(seat), table.setup.options
    round_, desk = table.race.round, table.race.desks[seat]
    is_checked = phase in _AFTER_THE_RACE
    mine = _payment(table, seat, table.race.payment_of(seat))
    my_price = round_.cards[mine.card].prices[seat] if mine else None
    deadline, allowed = _clock(table, seat)
    return TableView(
        step=table.step_of(seat),
        deadline=deadline,
        allowed=allowed,
        phase=phase,
        seat=seat,
        round_number=table.round_number,
        length=table.length,
        is_last_round=table.is_last_round,
        fair=options.fair,
        class_rules=options.class_rules,
        memory=options.memory,
        seats=_seats(table),
        cards=[] if phase == Phase.OVER else _cards(table, seat),
        wallet=round_.wallets[seat] if phase in (Phase.RACE, Phase.LATE) else (),
        my_turn=seat in table.waited_for and phase != Phase.COUNTDOWN,
        is_minded=seat in table.minded,
        beaten_to=desk.beaten_to,
        left_out=round_.left_out,
        picker=round_.picker if is_checked and round_.wrongly_paid else None,
        late_payment=_payment(table, seat, round_.late_payment),
        my_payment=mine,
        my_price=my_price,
        right_notes=ways_to_pay(round_.wallets[seat], my_price)[0] if my_price else (),
        last=desk.last if is_checked else None,
    )


def _clock(table: "HamsterTable", seat: int) -> tuple[float | None, float]:
    """In a countdown, when this seat starts. Otherwise its time limit, if it has one."""
    desk = table.race.desks[seat]
    if not table.pupils:
        return None, 0
    if table.phase_of(seat) != Phase.COUNTDOWN:
        return (table.deadline, table.allowed) if seat in table.waited_for else (None, 0)
    if table.phase == Phase.RACE or table.deadline is None:
        return desk.opens_at, 0
    return table.deadline + (0 if table.setup.options.memory else desk.wait), 0


def _seats(table: "HamsterTable") -> list[SeatView]:
    players, result = len(table.seats), table.result()
    nuts = rules.totals(table.rounds, players)
    gained = rules.totals(table.rounds[-1:] if table.phase == Phase.CHECKOUT else [], players)
    return [
        SeatView(
            seat=seat,
            nuts=nuts[seat],
            gained=gained[seat],
            is_waited_for=seat in table.waited_for,
            is_minded=seat in table.minded,
            has_won=result is not None and seat in result.winners,
        )
        for seat in table.seats
    ]


def _cards(table: "HamsterTable", seat: int) -> list[CardView]:
    round_, phase = table.race.round, table.phase_of(seat)
    while_paying = () if table.setup.options.memory else (Phase.RACE, Phase.LATE)
    face_up = phase in (Phase.MEMORISE, *while_paying, *_AFTER_THE_RACE)
    takings = round_.takings() if phase == Phase.CHECKOUT else {}
    winners = {card: winner for winner, card in takings.items()}
    views = []
    for index, card in enumerate(round_.cards):
        claim = round_.claim_on(index)
        face = Face(card.item, ITEMS[card.item], card.prices[seat], card.nuts)
        views.append(
            CardView(
                index=index,
                face=face if face_up else None,
                claimed_by=claim.seat if claim else None,
                payment=_payment(table, seat, claim),
                won_by=winners.get(index),
            )
        )
    return views


def _payment(table: "HamsterTable", viewer: int, claim: Claim | None) -> Payment | None:
    if claim is None or table.phase not in _AFTER_THE_RACE:
        return None
    exact = table.race.round.is_exact(claim)
    if table.setup.options.fair and claim.seat != viewer:
        return Payment(claim.seat, claim.card, exact)
    notes = tuple(sorted(claim.notes, reverse=True))
    return Payment(claim.seat, claim.card, exact, notes, sum(notes))
