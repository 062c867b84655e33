"""Which of a player's cards stay hidden, because somebody else could have let themselves in."""

from datetime import datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, ScalarSelect, bindparam, case, exists, func, select, update

from poker.history.masking import masked
from poker.history.record import with_cards_hidden
from poker.history.seen import SeenHand
from poker.services.tables import salvage, saving_hands
from poker.store.models import HandRow, ResultRow, SittingRow, UserRow
from poker.store.models.tournaments import EntryRow

_THROUGH = func.max(UserRow.masked_through, UserRow.linked_through)
_IS_BY_A_LINK = UserRow.linked_through > UserRow.masked_through
_OF_USER = select(
    _THROUGH,
    case((_IS_BY_A_LINK, UserRow.linked_at), else_=UserRow.masked_at),
    UserRow.cards_after >= _THROUGH,
    _IS_BY_A_LINK,
).where(UserRow.id == bindparam("user_id"))
_LAST_HAND = select(func.coalesce(func.max(HandRow.number), 0)).scalar_subquery()


class Mask(NamedTuple):
    through: int  # the last hand number that it covers
    since: datetime | None
    is_by_a_host: bool = False  # who gave a guest's name to this browser
    is_by_a_link: bool = False  # from the API. Signing in with a password takes it off.

    def covers(self, number: int) -> bool:
        return number <= self.through

    def over(self, hand: SeenHand) -> SeenHand:
        return masked(hand) if self.covers(hand.number) else hand


def of(connection: Connection, user_id: int) -> Mask:
    return Mask(*connection.execute(_OF_USER, {"user_id": user_id}).first() or (0, None))


def through(user_id: int) -> ScalarSelect[int]:
    return select(_THROUGH).where(UserRow.id == user_id).correlate(None).scalar_subquery()


def would_cover_any(connection: Connection, user_id: int) -> bool:
    """Whether they have ever had a seat, at a cash table or in a tournament."""
    has_sat = exists().where(SittingRow.user_id == user_id)
    has_entered = exists().where(EntryRow.user_id == user_id, EntryRow.table_id.is_not(None))
    has_result = exists().where(ResultRow.user_id == user_id)
    return bool(connection.scalar(select(has_sat | has_entered | has_result)))


def put_on(connection: Connection, user_id: int, now: datetime) -> None:
    """Over every hand dealt so far, for good. A running table must be told as well."""
    covered = func.max(UserRow.masked_through, _LAST_HAND)
    connection.execute(
        update(UserRow).filter_by(id=user_id).values(masked_through=covered, masked_at=now)
    )
    _hide_all_in_play(connection, user_id)


def put_on_while_linked(
    connection: Connection, user_id: int, token_id: int | None, now: datetime
) -> None:
    """The same, until `sign_ins.start` next lets somebody in."""
    connection.execute(
        update(UserRow)
        .filter_by(id=user_id)
        .values(linked_through=_LAST_HAND, linked_at=now, linked_by=token_id)
    )
    _hide_all_in_play(connection, user_id)


def _hide_all_in_play(connection: Connection, user_id: int) -> None:
    for number in connection.scalars(select(HandRow.number).filter_by(ended_at=None)).all():
        _hide_in_play(connection, number, user_id)


def _hide_in_play(connection: Connection, number: int, user_id: int) -> None:
    """In case the site stops before the table hears of it."""
    if salvage.table_of_damaged(connection, number):
        return
    record = connection.execute(select(HandRow.record).filter_by(number=number)).scalar_one()
    for player in record["players"]:
        if player["id"] == user_id and player["seat"] not in record.get("reclaimed", ()):
            saving_hands.amend(connection, number, partial(with_cards_hidden, seat=player["seat"]))
