"""Which hands are a night's: those of the game's cash tables meanwhile, and of its tournaments."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from poker.store.models import ResultRow, TableRow
from poker.store.models.games import NightRow
from poker.store.models.tournaments import TournamentRow, TournamentTableRow

_NO_END = 2**62


class Hands(NamedTuple):
    table_ids: tuple[str, ...]
    after: int = 0
    last: int = _NO_END

    @property
    def condition(self) -> ColumnElement[bool]:
        """On `results`."""
        in_range = ResultRow.hand_number.between(self.after + 1, self.last)
        return ResultRow.table_id.in_(self.table_ids) & in_range


def at_cash_tables(connection: Connection, game_id: str, number: int) -> Hands:
    tables = connection.scalars(select(TableRow.id).filter_by(game_id=game_id)).all()
    starts = select(NightRow.after_hand).filter_by(game_id=game_id).order_by(NightRow.number)
    bounds = connection.scalars(starts.where(NightRow.number.in_((number, number + 1))))
    return Hands(tuple(tables), *bounds)


def night_of(connection: Connection, game_id: str, hand: int) -> int:
    """In which a hand of the game's cash tables was dealt."""
    begun = select(func.max(NightRow.number)).filter_by(game_id=game_id)
    return connection.scalar(begun.where(NightRow.after_hand < hand)) or 1


def in_tournament(connection: Connection, id: int) -> Hands:
    tables = select(TournamentTableRow.table_id).filter_by(tournament_id=id)
    return Hands(tuple(connection.scalars(tables)))


def every(connection: Connection, game_id: str, number: int) -> tuple[Hands, ...]:
    ids = connection.scalars(select(TournamentRow.id).filter_by(game_id=game_id, night=number))
    in_tournaments = [in_tournament(connection, id) for id in ids.all()]
    return at_cash_tables(connection, game_id, number), *in_tournaments
