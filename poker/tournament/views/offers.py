"""What a player who is still in can buy or agree to, at their table and on the event's page."""

from enum import StrEnum, auto
from typing import NamedTuple

from poker.rules.money import Cents, Chips
from poker.table.seat import Seat
from poker.table.settings import Seconds
from poker.tournament import rebuys
from poker.tournament.deals import bargaining
from poker.tournament.deals.talks import MOST_PROPOSALS, Method
from poker.tournament.views.progress import Timer, timer
from poker.tournament.views.snapshot import Snapshot


class Sale(NamedTuple):
    chips: Chips
    price: Cents
    until: Timer
    number: int = 0  # of a rebuy


class OutOfChipsView(NamedTuple):
    tournament_id: int
    rebuy: Sale | None = None

    @property
    def counts_down(self) -> bool:
        return self.rebuy is not None


class EventNewsView(NamedTuple):
    tournament_id: int
    add_on: Sale | None = None
    waiting_chips: Chips = 0  # bought during this hand
    deal_asked_by: str = ""  # until it ends

    @property
    def counts_down(self) -> bool:
        return self.add_on is not None


class Choice(StrEnum):
    REBUY = auto()
    DEAL = auto()


class EventChoiceView(NamedTuple):
    """What they may ask for, unprompted. The two are never open together."""

    tournament_id: int
    choice: Choice | None = None


class DealLine(NamedTuple):
    name: str
    chips: Chips
    share: Cents
    by_icm: Cents
    has_agreed: bool
    is_own: bool


class TalksView(NamedTuple):
    tournament_id: int
    proposal_id: str = ""
    proposer: str = ""
    method: Method = Method.ICM
    set_aside: Cents = 0
    lines: tuple[DealLine, ...] = ()
    ends_at: Seconds | None = None
    may_propose: bool = False
    has_bounties: bool = False

    @property
    def counts_down(self) -> bool:
        return self.ends_at is not None


def offers(snapshot: Snapshot, person_id: int) -> dict[str, object]:
    id, seat = snapshot.tournament.id, snapshot.playing.get(person_id)
    return {
        "out-of-chips": _out_of_chips(snapshot, seat) if seat else OutOfChipsView(id),
        "event-news": _news(snapshot, seat) if seat else EventNewsView(id),
        "event-choice": EventChoiceView(id, _choice(snapshot, seat) if seat else None),
        "deal-talks": _deal(snapshot, seat),
    }


def _out_of_chips(snapshot: Snapshot, seat: Seat) -> OutOfChipsView:
    tournament, structure = snapshot.tournament, snapshot.tournament.structure
    if (bust := tournament.busts.get(seat.sitting)) is None:
        return OutOfChipsView(tournament.id)
    until = timer(tournament, bust.until, snapshot.is_halted)
    number = rebuys.made_by(tournament, seat.person.id) + 1
    sale = Sale(structure.starting_chips, structure.rebuy_price, until, number)
    return OutOfChipsView(tournament.id, sale)


def _news(snapshot: Snapshot, seat: Seat) -> EventNewsView:
    tournament, structure, sale = snapshot.tournament, snapshot.tournament.structure, None
    if not rebuys.why_no_add_on(tournament, seat):
        sale = Sale(structure.add_on_chips, structure.add_on_price, snapshot.progress.timer)
    waiting, progress = tournament.waiting_chips.get(seat.sitting, 0), snapshot.progress
    asker = "" if progress.is_in_talks else progress.deal_asked_by
    return EventNewsView(tournament.id, sale, waiting, asker)


def _choice(snapshot: Snapshot, seat: Seat) -> Choice | None:
    tournament = snapshot.tournament
    if seat.sitting in tournament.busts or tournament.talks:
        return None
    if not rebuys.why_no_rebuy(tournament, seat):
        return Choice.REBUY
    may_ask = snapshot.is_deal_possible and bargaining.may_ask(tournament, seat.person.id)
    return Choice.DEAL if may_ask else None


def _deal(snapshot: Snapshot, own: Seat | None) -> TalksView:
    tournament = snapshot.tournament
    if (talks := tournament.talks) is None or (proposal := talks.proposal) is None:
        return TalksView(tournament.id)
    lines = (
        DealLine(
            seat.person.name,
            seat.stack,
            proposal.shares[seat.sitting],
            snapshot.by_icm[seat.sitting],
            has_agreed=seat.sitting in proposal.agreed,
            is_own=seat == own,
        )
        for seat in bargaining.in_seat_order(tournament)
    )
    return TalksView(
        tournament.id,
        proposal_id=proposal.id,
        proposer=proposal.by,
        method=proposal.method,
        set_aside=proposal.set_aside,
        lines=tuple(sorted(lines, key=lambda line: -line.chips)),
        ends_at=talks.ends_at,
        may_propose=talks.proposals < MOST_PROPOSALS,
        has_bounties=any(seat.bounty for _, seat in tournament.seats),
    )
