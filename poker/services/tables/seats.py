"""Who has a seat, and where."""

from sqlalchemy import Connection, bindparam, select

from poker.services.home_games import members
from poker.store.models import SeatRow, TableRow, UserRow
from poker.store.models.tournaments import EntryRow
from poker.table.reasons import Reason
from poker.table.seat import Advance, Person, Plan, Seat
from poker.text.refusal import Refusal

# What is stored of a seat, besides where and whose it is.
SEAT_FIELDS = tuple(
    each.name for each in SeatRow.__table__.columns if each.name not in ("table_id", "user_id")
)

_AT_TABLE = (
    select(SeatRow, members.name_at_table(bindparam("table_id")).label("name"))
    .join(UserRow)
    .where(SeatRow.table_id == bindparam("table_id"))
)


def load(connection: Connection, table_id: str) -> dict[int, Seat]:
    seats = {}
    for row in connection.execute(_AT_TABLE, {"table_id": table_id}):
        fields = {field: getattr(row, field) for field in SEAT_FIELDS}
        fields["advance"] = row.advance and Advance(row.advance)
        fields["plan"] = row.plan and Plan(row.plan)
        fields["leave_reason"] = Reason(row.leave_reason)
        seats[row.number] = Seat(person=Person(row.user_id, row.name), **fields)
    return seats


def check_has_no_seat(connection: Connection, user_id: int) -> None:
    seated = select(TableRow.name).join(SeatRow).where(SeatRow.user_id == user_id)
    if name := connection.scalar(seated):
        raise Refusal("seated_elsewhere", table=name)
    in_tournament = select(TableRow.name).join(EntryRow).where(EntryRow.user_id == user_id)
    if name := connection.scalar(in_tournament.where(EntryRow.ended_at.is_(None))):
        raise Refusal("playing_in_tournament", name=name)
