"""Who has said yes, maybe or no."""

from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, select
from sqlalchemy.dialects.sqlite import insert

from poker.services.home_games import members
from poker.services.next_nights import plans
from poker.services.protection import admission, restrictions
from poker.store.models import UserRow
from poker.store.models.games import MemberRow
from poker.store.models.next_nights import AnswerRow
from poker.table.seat import Person
from poker.text.refusal import Refusal


class Answer(StrEnum):
    YES = auto()
    MAYBE = auto()
    NO = auto()


class Invited(NamedTuple):
    person: Person
    answer: Answer | None
    may_play: bool  # someone on a break is not called to a game


def of_game(connection: Connection, game_id: str, now: datetime) -> list[Invited]:
    """Every member, in the order that they answered."""
    is_theirs = (AnswerRow.game_id == game_id) & (AnswerRow.user_id == MemberRow.user_id)
    is_barred = restrictions.is_kept_from_play(MemberRow.user_id, now)
    query = (
        select(MemberRow.user_id, MemberRow.name, AnswerRow.answer, ~is_barred)
        .join_from(MemberRow, UserRow)
        .outerjoin(AnswerRow, is_theirs)
        .where(MemberRow.game_id == game_id, MemberRow.removed_at.is_(None))
        .where(UserRow.closed_at.is_(None))
        .order_by(AnswerRow.answered_at, MemberRow.joined_at, MemberRow.user_id)
    )
    return [
        Invited(Person(id, name), Answer(answer) if answer else None, may_play)
        for id, name, answer, may_play in connection.execute(query)
    ]


def give(
    connection: Connection, game_id: str, user_id: int, answer: Answer, seen: str, now: datetime
) -> None:
    """`seen` is the edition of the plan that they were shown."""
    members.current(connection, game_id, user_id)
    if (plan := plans.coming(connection, game_id)) is None:
        raise Refusal("next_night_is_off")
    if plan.edition != seen:
        raise Refusal("next_night_answer_again")
    if answer is not Answer.NO:
        admission.check_not_stopped(connection, user_id, now)
    store(connection, game_id, user_id, answer, now)
    plans.take_back_news(connection, game_id, user_id)


def store(
    connection: Connection, game_id: str, user_id: int, answer: Answer, now: datetime
) -> None:
    said = {"answer": answer, "answered_at": now}
    row = insert(AnswerRow).values(game_id=game_id, user_id=user_id, **said)
    connection.execute(row.on_conflict_do_update(set_=said, where=AnswerRow.answer != answer))
