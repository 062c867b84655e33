"""The record of what staff did. Write it in the transaction of the action."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, String, case, false, func, insert, or_, select
from sqlalchemy.orm import aliased

from poker.services.staff.roles import Duty, check_not_barred
from poker.store.models import StaffLogRow, UserRow
from poker.table.seat import Person
from poker.text.message import Message, Text

COMMAND_LINE = None  # in place of a staff id
# How the codes of each duty's actions begin. The rest can be read only with the whole log.
_ACTIONS_OF = {
    Duty.MONEY: (
        *("log_adjusted.", "log_request.", "log_decided.", "log_voided_hand"),
        *("log_paid_bonus", "log_began_season", "log_starting_balance", "log_refills"),
    ),
    Duty.TOURNAMENTS: (
        *("log_tournament.", "log_created_tournament", "log_restarted_tournament", "log_repeats"),
        *("log_changed_series", "log_stopped_series", "log_skipped_series", "log_put_back_series"),
        *("log_month_rules", "log_board_", "log_registered", "log_unregistered"),
    ),
    Duty.CONDUCT: (
        *("log_imposed.", "log_lifted.", "log_signed_out", "log_opened_hand"),
        *("log_removed_message", "log_removed_picture"),
        *("log_closed_case.", "log_closed_hand_report"),
    ),
}


class Entry(NamedTuple):
    id: int
    at: datetime
    staff: Person | None
    action: Text
    player: Person | None
    detail: Text

    @property
    def is_a_void(self) -> bool:
        """Which, with no member of staff, the site made by itself."""
        return isinstance(self.action, Message) and self.action.code == "log_voided_hand"


def record(
    connection: Connection,
    staff_id: int | None,
    action: Message,
    at: datetime,
    *,
    user_id: int | None = None,
    detail: Text = "",
) -> None:
    """`action` reads after the staff member's name: "suspended", "voided hand 12".

    Every action comes through here, so this is what undoes one whose doer has just been barred.
    """
    if staff_id is not None:
        check_not_barred(connection, staff_id, at)
    append(connection, staff_id, action, at, user_id=user_id, detail=detail)


def append(
    connection: Connection,
    staff_id: int | None,
    action: Text,
    at: datetime,
    *,
    user_id: int | None = None,
    detail: Text = "",
) -> None:
    """Without that check: for an action of the past, or one that itself ends the doer's rights."""
    row = {"staff_id": staff_id, "user_id": user_id, "action": action, "detail": detail}
    connection.execute(insert(StaffLogRow), row | {"created_at": at})


def entries(
    connection: Connection,
    most: int,
    before: int | None = None,
    *,
    staff_id: int | None = None,
    user_id: int | None = None,
    duties: frozenset[Duty] = frozenset(Duty),
) -> list[Entry]:
    """The newest first: all, or what one member of staff did, or what was done to one player.

    `duties` are the reader's.
    """
    log, staff, player = StaffLogRow, aliased(UserRow), aliased(UserRow)
    query = (
        select(log, staff.name.label("staff_name"), player.name.label("player_name"))
        .outerjoin(staff, staff.id == log.staff_id)
        .outerjoin(player, player.id == log.user_id)
        .order_by(log.id.desc())
        .limit(most)
    )
    if Duty.SITE not in duties:
        query = query.where(_belongs_to(duties))
    if before is not None:
        query = query.where(log.id < before)
    if staff_id is not None:
        query = query.where(log.staff_id == staff_id)
    if user_id is not None:
        query = query.where(log.user_id == user_id)
    return [
        Entry(
            row.id,
            row.created_at,
            Person(row.staff_id, row.staff_name) if row.staff_id else None,
            row.action,
            Person(row.user_id, row.player_name) if row.user_id else None,
            row.detail,
        )
        for row in connection.execute(query)
    ]


def _belongs_to(duties: frozenset[Duty]) -> ColumnElement[bool]:
    action = StaffLogRow.action  # an old one can be plain text
    code = case((func.json_valid(action), func.json_extract(action, "$.code", type_=String)))
    starts = [start for duty in duties for start in _ACTIONS_OF.get(duty, ())]
    return or_(false(), *(code.startswith(start, autoescape=True) for start in starts))
