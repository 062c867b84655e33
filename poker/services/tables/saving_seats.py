"""Storing a cash table's seats."""

from collections.abc import Mapping
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, update

from poker.services.tables.seats import SEAT_FIELDS
from poker.store.models import SeatRow
from poker.store.prepared import Prepared
from poker.table.seat import Seat

_COLUMNS = ("user_id", *SEAT_FIELDS)
_values_of = attrgetter("person.id", *SEAT_FIELDS)


class SeatChange(NamedTuple):
    number: int
    columns: dict[str, Any]  # those that are new
    is_new: bool = False


def between(
    before: Mapping[int, Seat], after: Mapping[int, Seat]
) -> tuple[list[int], list[SeatChange]]:
    """The seats that were given up, and those that were taken or have changed."""
    if before is after:
        return [], []
    freed = [x for x, old in before.items() if x not in after or after[x].sitting != old.sitting]
    changes = []
    for number, seat in after.items():
        if (old := before.get(number)) is None or number in freed:
            changes.append(
                SeatChange(number, dict(zip(_COLUMNS, _values_of(seat), strict=True)), True)
            )
        elif old is not seat:
            pairs = zip(_COLUMNS, _values_of(old), _values_of(seat), strict=True)
            if columns := {name: new for name, was, new in pairs if new != was}:
                changes.append(SeatChange(number, columns))
    return freed, changes


def free(connection: Connection, table_id: str, number: int) -> None:
    connection.execute(delete(SeatRow).filter_by(table_id=table_id, number=number))


def store(connection: Connection, table_id: str, change: SeatChange) -> None:
    number, columns, is_new = change
    if is_new:
        connection.execute(insert(SeatRow), {"table_id": table_id, **columns})
    else:
        _update_of(*columns).run(connection, table=table_id, seat=number, **columns)


@cache
def _update_of(*columns: str) -> Prepared:
    seat = update(SeatRow).filter_by(table_id=bindparam("table"), number=bindparam("seat"))
    return Prepared(seat, *columns)
