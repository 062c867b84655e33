"""What a tournament adds to the page of one of its tables."""

from typing import NamedTuple

from poker.rules.money import Cents
from poker.tournament.state import is_closed
from poker.tournament.views.offers import offers
from poker.tournament.views.own import OwnEntryView, own_entry
from poker.tournament.views.progress import Progress, Status, Timer, timer
from poker.tournament.views.snapshot import Snapshot


class LevelView(NamedTuple):
    progress: Progress

    @property
    def counts_down(self) -> bool:
        return self.progress.timer.ends_at is not None


class RankView(NamedTuple):
    rank: int | None
    players_left: int
    entries: int


class NextPrizeView(NamedTuple):
    prize: Cents  # for the next player out
    places_to_go: int  # before anyone is paid
    pool: Cents
    set_aside: Cents | None
    is_hand_for_hand: bool
    is_over: bool


class LullView(NamedTuple):
    """Why the table is not dealing, for whenever it is not."""

    progress: Progress
    is_broken_up: bool
    rebuy: Timer | None  # while someone there decides

    @property
    def counts_down(self) -> bool:
        return self.progress.timer.ends_at is not None


class ExitView(NamedTuple):
    """For one who is out, or at a table where there is no more to see."""

    tournament_id: int
    own: OwnEntryView | None = None


def table_parts(snapshot: Snapshot, table_id: str) -> dict[str, object]:
    progress, left, ladder = snapshot.progress, snapshot.players_left, snapshot.prizes
    table = snapshot.tournament.tables.get(table_id)
    busts, seats = snapshot.tournament.busts, table.seats.values() if table else ()
    until = max((busts[x.sitting].until for x in seats if x.sitting in busts), default=None)
    rebuy = None if until is None else timer(snapshot.tournament, until, snapshot.is_halted)
    return {
        "level": LevelView(progress),
        "lull": LullView(progress, table is None or is_closed(table), rebuy),
        "next-prize": NextPrizeView(
            sum(ladder[left - 1 : left]),
            max(0, left - len(ladder)),
            snapshot.tournament.pool,
            snapshot.tournament.set_aside,
            progress.is_hand_for_hand,
            is_over=progress.status in (Status.FINISHED, Status.CANCELLED),
        ),
    }


def own_table_parts(snapshot: Snapshot, table_id: str, person_id: int) -> dict[str, object]:
    tournament, rank = snapshot.tournament, snapshot.latest.get(person_id)
    table = tournament.tables.get(table_id)
    in_last_hand = table.play.deal.entrants.values() if table and table.play else ()
    sees_showdown = any(each.person.id == person_id for each in in_last_hand)
    is_done_here = rank.is_out if rank else table is None or (is_closed(table) and not table.play)
    own = own_entry(snapshot, person_id) if is_done_here and not sees_showdown else None
    place = rank.place if rank and not rank.is_out else None
    return {
        "rank": RankView(place, snapshot.players_left, len(tournament.entries)),
        "exit": ExitView(tournament.id, own),
    } | offers(snapshot, person_id)
