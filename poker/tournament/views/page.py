"""What a tournament's page shows to everyone."""

from typing import NamedTuple

from poker.rules.money import Cents, Chips
from poker.table.settings import Seconds
from poker.text.message import Text
from poker.tournament import prizes, schedule
from poker.tournament.state import Stage, Tournament
from poker.tournament.structure import Structure
from poker.tournament.tables import number_of
from poker.tournament.views.progress import Progress, Timer, timer
from poker.tournament.views.ranks import Rank
from poker.tournament.views.snapshot import Snapshot


class OverviewView(NamedTuple):
    progress: Progress
    entrants: int
    entries: int
    least: int
    most: int
    is_sit_and_go: bool
    has_started: bool
    players_left: int
    average_stack: Chips
    pool: Cents
    guarantee: Cents
    overlay: Cents
    overlay_is_fixed: bool
    is_backed: bool  # by the house
    bounty_pool: Cents
    registration: Timer | None  # while it is late
    rebuys: Timer | None
    has_dealt: bool
    cancelled_because: Text | None
    called: tuple[tuple[str, Seconds], ...]  # whom a full sit-and-go is missing, and until when

    @property
    def counts_down(self) -> bool:
        return self.progress.timer.ends_at is not None or bool(self.called)


class PrizesView(NamedTuple):
    prizes: tuple[Cents, ...]
    entries: int  # that they are worked out for
    can_change: bool
    is_cancelled: bool
    has_rebuys: bool
    set_aside: Cents | None  # once a deal has taken their place


class FieldView(NamedTuple):
    stage: Stage
    ranks: tuple[Rank, ...]


class TableInPlay(NamedTuple):
    id: str
    number: int
    players: int


class TablesInPlayView(NamedTuple):
    tables: tuple[TableInPlay, ...]


class EventNameView(NamedTuple):
    name: str


class EventPriceView(NamedTuple):
    structure: Structure


class EventTermsView(NamedTuple):
    structure: Structure


class LevelsView(NamedTuple):
    structure: Structure
    breaks: tuple[int, ...]  # the minutes of the one after each level
    entry_lasts_a_break: bool
    current: int | None


def page_parts(snapshot: Snapshot) -> dict[str, object]:
    tournament = snapshot.tournament
    tables = (
        TableInPlay(each.settings.id, number_of(each.settings.id), len(each.seats))
        for each in tournament.open_tables
    )
    level = tournament.period.number if tournament.is_under_way else None
    structure = tournament.structure
    breaks = tuple(schedule.break_after(structure, n + 1) for n in range(len(structure.levels)))
    return {
        "overview": _overview(snapshot),
        "prizes": _prizes(tournament),
        "tables": TablesInPlayView(tuple(tables)),
        "field": FieldView(tournament.stage, tuple(snapshot.ranks.values())),
        "event-name": EventNameView(structure.name),
        "event-price": EventPriceView(structure),
        "event-terms": EventTermsView(structure),
        "levels": LevelsView(structure, breaks, schedule.entry_lasts_a_break(structure), level),
    }


def _overview(snapshot: Snapshot) -> OverviewView:
    tournament, structure = snapshot.tournament, snapshot.tournament.structure
    is_late = tournament.is_under_way and tournament.takes_entries
    closes = schedule.registration_closes(structure)
    calls = {id: call.due_at for id, call in tournament.calls.items() if call.is_made}
    return OverviewView(
        snapshot.progress,
        tournament.entrants,
        len(tournament.entries),
        structure.least_entrants,
        structure.most_entrants,
        is_sit_and_go=tournament.starts_at is None,
        has_started=tournament.tables_opened > 0,
        players_left=snapshot.players_left,
        average_stack=tournament.chips // max(1, snapshot.players_left),
        pool=tournament.pool,
        guarantee=structure.guarantee,
        overlay=tournament.overlay,
        overlay_is_fixed=tournament.house_money is not None or structure.added > 0,
        is_backed=bool(structure.guarantee or structure.added),
        bounty_pool=tournament.bounty_pool,
        rebuys=_rebuy_timer(snapshot),
        has_dealt=tournament.set_aside is not None,
        registration=timer(tournament, closes, snapshot.is_halted) if is_late else None,
        cancelled_because=tournament.cancelled_because,
        called=tuple((tournament.entries_of(id)[0].person.name, at) for id, at in calls.items()),
    )


def _rebuy_timer(snapshot: Snapshot) -> Timer | None:
    tournament, structure = snapshot.tournament, snapshot.tournament.structure
    if not (structure.rebuys and tournament.is_rebuy_period):
        return None
    return timer(tournament, schedule.rebuys_close(structure), snapshot.is_halted)


def _prizes(tournament: Tournament) -> PrizesView:
    """Before the start, for the smallest field that it would start with by itself."""
    structure, entries, paid_in = tournament.structure, len(tournament.entries), tournament.paid_in
    pool = tournament.pool
    if tournament.stage is Stage.REGISTERING:
        least = structure.most_entrants if tournament.is_filling else structure.least_entrants
        paid_in += prizes.paid_in(structure, to_come := max(0, least - entries))
        entries, pool = entries + to_come, paid_in + prizes.overlay(structure, paid_in)
    return PrizesView(
        prizes.ladder(structure, entries, pool) if pool else (),
        entries,
        tournament.pool_can_grow,
        tournament.stage is Stage.CANCELLED,
        structure.rebuy_levels > 0,
        tournament.set_aside,
    )
