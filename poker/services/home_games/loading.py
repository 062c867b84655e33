"""Loading a home game as it was stored."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from poker.home_game.state import HomeGame, Move, Request, Stage
from poker.services.home_games import members
from poker.services.tables import seeds
from poker.store.models import SeatRow, TableRow
from poker.store.models.games import GameRow, MemberRow, NightRow
from poker.table.seat import Person
from poker.table.state import Table


def in_use(connection: Connection, only: str | None = None) -> list[str]:
    """The ids of the games that have not ended, or have a seat or an open seed left."""
    is_busy = TableRow.id.in_(select(SeatRow.table_id)) | TableRow.id.in_(seeds.owed())
    busy = select(TableRow.id).where(TableRow.game_id == GameRow.id, is_busy)
    query = select(GameRow.id).where((GameRow.stage != Stage.ENDED) | busy.exists())
    return list(connection.scalars(query.filter_by(id=only) if only else query.order_by("id")))


def load(connection: Connection, game_id: str, tables: Mapping[str, Table]) -> HomeGame:
    game = connection.execute(select(GameRow).filter_by(id=game_id)).one()
    host = select(MemberRow.name).filter_by(game_id=game_id, user_id=game.host_id)
    creator = select(MemberRow.user_id).filter_by(game_id=game_id, is_creator=True)
    is_settled = select(NightRow.is_settled).filter_by(game_id=game_id, number=game.night)
    return HomeGame(
        game_id,
        game.name,
        Person(game.host_id, connection.execute(host).scalar_one()),
        tables,
        Stage(game.stage),
        game.needs_approval,
        tuple(Request(**each | {"person": Person(*each["person"])}) for each in game.requests),
        game.stands_in_for,
        connection.scalar(creator),
        connection.execute(is_settled).scalar_one(),
        co_hosts=members.co_hosts(connection, game_id),
        moves=tuple(Move(**each) for each in game.moves),
        draw=game.draw,
    )
