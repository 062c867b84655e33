"""Tournaments as they were stored."""

from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from poker.rules.sealed_deck import SealedDeck
from poker.services.clock import Instant
from poker.services.home_games import members
from poker.services.tables import seeds, stored_tables
from poker.services.tournaments import columns
from poker.store.models import HandRow, TableRow, UserRow
from poker.store.models.tournaments import (
    IS_DISQUALIFIED,
    EntryRow,
    TournamentRow,
    TournamentTableRow,
)
from poker.table.settings import Seconds, State
from poker.table.state import Table
from poker.tournament import schedule
from poker.tournament.state import Stage, Tournament
from poker.tournament.tables import number_of, settings_at

_OF_TABLE = select(TournamentTableRow.tournament_id).filter_by(table_id=bindparam("table_id"))


class Label(NamedTuple):
    name: str
    game_id: str | None


def in_use(connection: Connection) -> list[int]:
    """Until each has ended and owes no seed."""
    is_open = TournamentRow.stage.in_((Stage.REGISTERING, Stage.RUNNING, Stage.PAUSED))
    owing = select(TournamentTableRow.tournament_id).where(
        TournamentTableRow.table_id.in_(seeds.owed())
    )
    query = select(TournamentRow.id).where(is_open | TournamentRow.id.in_(owing))
    return sorted(connection.scalars(query))


def of_table(connection: Connection, table_id: str) -> int | None:
    return connection.scalar(_OF_TABLE, {"table_id": table_id})


def label_of(connection: Connection, id: int) -> Label:
    """What can still be said of one that does not load."""
    query = select(TournamentRow.name, TournamentRow.game_id).filter_by(id=id)
    return Label(*connection.execute(query).one())


def load(connection: Connection, id: int, now: Instant) -> Tournament | None:
    """With its seats, but without any hand in play."""
    if (row := connection.execute(select(TournamentRow).filter_by(id=id)).first()) is None:
        return None
    query = select(EntryRow, members.name_at(row.game_id).label("name")).join(UserRow)
    query = query.where(EntryRow.tournament_id == id, ~EntryRow.is_refunded)
    entries = connection.execute(query.order_by(EntryRow.id)).all()
    barred = select(EntryRow.user_id).filter_by(tournament_id=id).where(IS_DISQUALIFIED)
    own_tables = select(TournamentTableRow, TableRow.state).join(TableRow)
    table_rows = connection.execute(own_tables.where(TournamentTableRow.tournament_id == id)).all()
    structure = columns.to_structure(row)
    tournament = Tournament(
        id,
        structure,
        (row.started_at or row.starts_at).timestamp() if row.starts_at else None,
        row.game_id,
        Stage(row.stage),
        {entry.key: columns.to_entry(entry) for entry in entries},
        tables_opened=len(table_rows),
        played=row.played,
        round=row.round,
        yet_to_deal=None if row.yet_to_deal is None else frozenset(row.yet_to_deal),
        cancelled_because=row.cancelled_because,
        house_money=row.house_money,
        set_aside=row.set_aside,
        **columns.to_pending(row.pending),
        barred=frozenset(connection.scalars(barred)),
        series_id=row.series_id,
        wall_ahead=now.wall_ahead,
        period=schedule.period_at(structure, row.played),
    )
    owing = set(connection.scalars(seeds.owed()))
    in_play = [each for each in table_rows if each.state != State.CLOSED or each.table_id in owing]
    in_play.sort(key=lambda each: number_of(each.table_id))
    loaded = {each.table_id: _table(connection, tournament, each, entries, now) for each in in_play}
    return replace(tournament, tables=loaded)


def resume_hands(connection: Connection, tournament: Tournament, now: Seconds) -> Tournament:
    """Raises if one does not replay."""
    resumed = dict(tournament.tables)
    for id, table in tournament.tables.items():
        in_play = select(HandRow.record).filter_by(table_id=id, ended_at=None)
        if hand := connection.execute(in_play).first():
            when_dealt = settings_at(tournament, number_of(id), hand.record["tournament"]["level"])
            table = replace(table, settings=when_dealt, coming=table.settings)
            resumed[id] = stored_tables.resume_hand(connection, table, now)
    return replace(tournament, tables=resumed)


def _table(
    connection: Connection, tournament: Tournament, row: Any, entries: Any, now: Instant
) -> Table:
    settings = settings_at(tournament, number_of(row.table_id), tournament.period.number)
    return Table(
        replace(settings, state=State(row.state)),
        SealedDeck.of(seeds.fresh_secret()),
        seeds.load(connection, settings, now),
        {each.seat: columns.to_seat(each) for each in entries if each.table_id == row.table_id},
        last_button=row.last_button,
        site_deals=False,
    )
