"""Whoever signs up says that they are an adult. Someone whom staff added has yet to."""

from sqlalchemy import Connection, select, update

from poker.store.models import UserRow
from poker.text.refusal import Refusal


def is_confirmed(connection: Connection, user_id: int) -> bool:
    return not connection.scalar(select(UserRow.must_confirm_age).filter_by(id=user_id))


def check_confirmed(connection: Connection, user_id: int) -> None:
    if not is_confirmed(connection, user_id):
        raise Refusal("age_not_confirmed")


def confirm(connection: Connection, user_id: int) -> None:
    """Only once they themselves have ticked "I am 18 or older"."""
    connection.execute(update(UserRow).filter_by(id=user_id).values(must_confirm_age=False))
