"""The seasons that have ended, and their closing standings."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.store.models import UserRow
from poker.store.models.club.play_money import ClosingBalanceRow, MoneySeasonRow
from poker.store.models.leaderboards import OptOutRow
from poker.text.refusal import Refusal

LINES_A_PAGE = 50


class Season(NamedTuple):
    number: int  # from 1
    id: int
    ended_at: datetime
    last_hand: int
    currency: Unit


class Line(NamedTuple):
    rank: int  # shared by equal balances
    name: str
    balance: Cents
    is_own: bool


class Standings(NamedTuple):
    lines: list[Line]
    has_more: bool
    own_balance: Cents | None  # None if they had no account then
    own_rank: int | None  # None too if they keep off the leaderboards


def ended(connection: Connection) -> list[Season]:
    """The oldest first."""
    row = MoneySeasonRow
    query = select(row.id, row.ended_at, row.last_hand, row.currency).filter_by(awaits=None)
    found = connection.execute(query.order_by(row.ended_at, row.id))
    return [Season(number, *each) for number, each in enumerate(found, 1)]


def began_at(connection: Connection) -> datetime | None:
    """Of the present one, unless it is the first."""
    return connection.scalar(select(func.max(MoneySeasonRow.ended_at)).filter_by(awaits=None))


def check_may_void(connection: Connection, hand: int) -> None:
    """What it moved has been reset, so undoing it would carry money into this season."""
    if any(hand <= each.last_hand for each in ended(connection)):
        raise Refusal("void_earlier_season", number=hand)


def standings(connection: Connection, season: Season, viewer_id: int, page: int) -> Standings:
    """Without closed accounts, or anyone who keeps off the leaderboards. Pages are from 1."""
    row = ClosingBalanceRow
    listed = (
        select(row.user_id, UserRow.name, row.balance)
        .join(UserRow, UserRow.id == row.user_id)
        .where(row.season_id == season.id, UserRow.closed_at.is_(None))
        .where(~exists().where(OptOutRow.user_id == row.user_id))
        .add_columns(func.rank().over(order_by=row.balance.desc()).label("rank"))
        .subquery()
        .c
    )
    query = select(listed.rank, listed.name, listed.balance, listed.user_id == viewer_id)
    query = query.order_by(listed.rank, listed.user_id).offset((page - 1) * LINES_A_PAGE)
    lines = list(map(Line._make, connection.execute(query.limit(LINES_A_PAGE + 1))))
    return Standings(
        lines[:LINES_A_PAGE],
        len(lines) > LINES_A_PAGE,
        connection.scalar(select(row.balance).filter_by(season_id=season.id, user_id=viewer_id)),
        connection.scalar(select(listed.rank).where(listed.user_id == viewer_id)),
    )
