"""A new tournament's rows."""

from dataclasses import replace

from sqlalchemy import Connection, insert

from poker.services import events
from poker.services.home_games import nights
from poker.services.money import ledger
from poker.services.tournaments import columns, money
from poker.store.models.tournaments import TournamentRow
from poker.tournament.state import Tournament
from poker.tournament.structure import Structure


def add(connection: Connection, structure: Structure, row: columns.Columns) -> int:
    structure = replace(structure, currency=nights.currency(connection, row.get("game_id")))
    row |= columns.of_structure(structure) | columns.of_progress(Tournament(0, structure))
    id = connection.execute(insert(TournamentRow).returning(TournamentRow.id), row).scalar_one()
    ledger.open_account(connection, money.pool(id, row.get("game_id")))
    events.add(connection, events.TournamentCreated(id))
    if game_id := row.get("game_id"):
        events.add(connection, events.GameChanged(game_id))
    return id
