"""Seasons across a restore.

A season's transfers are in the sum of play that the copy lacks. So a season that ended after the
copy comes back with that sum, and not if the operator leaves it out.
"""

from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, update

from poker.rules.money import Cents
from poker.services.play_money import seasons
from poker.services.restore.movements import Movement, State
from poker.store.models.club.play_money import ClosingBalanceRow, MoneySeasonRow
from poker.store.models.restores import MovementRow
from poker.text.refusal import Refusal


class Ended(NamedTuple):
    columns: dict[str, Any]
    balances: dict[int, Cents]  # by user


def read(connection: Connection) -> list[Ended]:
    """What is waiting to be applied counts as applied, as it does in the sum of play."""
    row, waiting = MoneySeasonRow, select(MovementRow.key).filter_by(state=State.WAITING)
    query = select(row.id, row.key, row.ended_at, row.last_hand, row.currency)
    balances = select(ClosingBalanceRow.user_id, ClosingBalanceRow.balance)
    found = []
    for each in connection.execute(query.where(row.awaits.is_(None) | row.awaits.in_(waiting))):
        columns = each._asdict()
        closing = connection.execute(balances.filter_by(season_id=columns.pop("id")))
        found.append(Ended(columns, dict(closing.all())))
    return found


def carry(
    connection: Connection, ended: list[Ended], ids: dict[int | None, int], awaits: str | None
) -> None:
    """`awaits` is the key of the sum of play, if there is one to apply."""
    for columns, balances in ended:
        same = MoneySeasonRow.key == columns["key"]
        if connection.scalar(select(MoneySeasonRow.id).where(same)):
            still_out = update(MoneySeasonRow).where(same, MoneySeasonRow.awaits.is_not(None))
            connection.execute(still_out.values(awaits=awaits))
            continue
        add = insert(MoneySeasonRow).values(**columns, awaits=awaits).returning(MoneySeasonRow.id)
        id = connection.execute(add).scalar_one()
        if rows := [
            {"season_id": id, "user_id": ids[user_id], "balance": balance}
            for user_id, balance in balances.items()
            if user_id in ids
        ]:
            connection.execute(insert(ClosingBalanceRow), rows)


def awaited(connection: Connection) -> set[str]:
    """The keys of the movements that would bring a season back."""
    return set(filter(None, connection.scalars(select(MoneySeasonRow.awaits))))


def check_may_apply(connection: Connection, movement: Movement) -> None:
    """What was left out of a season that has since ended would be carried into this one."""
    began_at = seasons.began_at(connection)
    if movement.state == State.LEFT_OUT and began_at and movement.made_at < began_at:
        raise Refusal("movement_of_earlier_season")


def note_applied(connection: Connection, movement: Movement) -> None:
    connection.execute(update(MoneySeasonRow).filter_by(awaits=movement.key).values(awaits=None))
