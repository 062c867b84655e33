"""A movement of money that a restored copy lacks, as the reconciliation page lists it."""

from datetime import datetime
from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from poker.rules.money import Cents
from poker.store.models.restores import MovementRow
from poker.text.message import Text

HOUSE_ID = 0  # in `changes`, beside the players' ids
# An outcome, beside those of a request: a restore lost it, and its player was told to ask again.
LAPSED = "lapsed"


class Kind(StrEnum):
    DEPOSIT = auto()
    WITHDRAWAL = auto()
    ADJUSTMENT = auto()
    VOID = auto()
    PLAY = auto()  # the net result of all hands and tournaments


class State(StrEnum):
    WAITING = auto()
    APPLIED = auto()
    LEFT_OUT = auto()
    NOTHING_TO_MOVE = auto()


class Movement(NamedTuple):
    key: str  # the same in every copy of the site
    kind: str
    made_at: datetime
    changes: dict[int, Cents]  # what applying it does to each balance
    state: str = State.APPLIED
    user_id: int | None = None
    staff_id: int | None = None
    amount: Cents = 0  # below zero for an adjustment that took money
    note: Text | None = None  # staff's reference or reason
    hand: int | None = None
    # Of a deposit or a withdrawal.
    request_id: int | None = None
    outcome: str | None = None
    asked_at: datetime | None = None
    player_note: str | None = None
    may_repeat: bool = False  # an adjustment that may stand in for something that the copy has
    # Once it is listed.
    id: int | None = None
    restore_id: int | None = None
    decided_by: int | None = None  # None for the restore itself

    @property
    def may_be_left_out(self) -> bool:
        """Leaving a withdrawal out would give its player that money a second time."""
        return self.state == State.WAITING and self.kind != Kind.WITHDRAWAL


def listed(connection: Connection, *which: ColumnElement[bool]) -> list[Movement]:
    """The oldest first."""
    query = select(MovementRow).where(*which).order_by(MovementRow.made_at, MovementRow.id)
    return [
        Movement(**{**row, "changes": {int(id): cents for id, cents in row["changes"].items()}})
        for row in connection.execute(query).mappings()
    ]


def waiting(connection: Connection) -> list[Movement]:
    return listed(connection, MovementRow.state == State.WAITING)


def count_waiting(connection: Connection) -> int:
    query = select(func.count()).where(MovementRow.state == State.WAITING)
    return connection.execute(query).scalar_one()


def is_listed(connection: Connection, key: str) -> bool:
    return connection.scalar(select(MovementRow.id).filter_by(key=key)) is not None


def store(connection: Connection, movement: Movement) -> None:
    """In place of any with its key, so that each stands once."""
    row: dict[str, Any] = movement._replace(id=None)._asdict()
    connection.execute(insert(MovementRow).prefix_with("OR REPLACE"), row)


def decide(connection: Connection, movement: Movement, state: State, staff_id: int) -> None:
    row = update(MovementRow).filter_by(id=movement.id)
    connection.execute(row.values(state=state, decided_by=staff_id))
