"""Finished hands of the house, as the public saw them. Nothing of the shuffle leaves here."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, convert
from sqlalchemy import Connection, exists, select

from poker.history.formats.download import action_json, payout_json, post_json
from poker.history.seen import SeenHand, seen_by_public
from poker.rules.cards import Cards
from poker.services.api.shapes import Person, Window
from poker.store.models import HandRow, ResultRow, TableRow, VoidRow
from poker.store.models.tournaments import TournamentRow, TournamentTableRow
from poker.table.settings import Kind

_IS_THE_HOUSES = exists().where(
    TableRow.id == HandRow.table_id, TableRow.kind == Kind.HOUSE
) | exists().where(
    TournamentTableRow.table_id == HandRow.table_id,
    TournamentRow.id == TournamentTableRow.tournament_id,
    TournamentRow.game_id.is_(None),
)
_FINISHED = select(
    *(HandRow.number, HandRow.dealt_at, HandRow.ended_at, HandRow.record),
    exists().where(VoidRow.hand_number == HandRow.number).label("is_void"),
).where(HandRow.pot.is_not(None), _IS_THE_HOUSES)

CardNames = Annotated[list[str], Meta(description="Such as `As` and `Td`.")]


class HandPlayer(Struct):
    seat: int
    player: Person
    stack: Annotated[int, Meta(description="At the deal.")]
    change: Annotated[int, Meta(description="What the hand did to that stack.")]
    cards: Annotated[list[str], Meta(description="Only those that they showed to the table.")]


class Post(Struct):
    seat: int
    kind: str
    amount: int


class Action(Struct):
    seat: int
    street: str
    verb: str
    amount: int
    all_in: bool


class Share(Struct):
    seat: int
    amount: int


class Pot(Struct):
    amount: int
    rake: int
    seats: Annotated[list[int], Meta(description="Those that could win it.")]
    paid: list[Share]


class Hand(Struct):
    number: int
    table_id: str
    tournament_id: int | None
    dealt_at: datetime
    ended_at: datetime
    is_void: Annotated[bool, Meta(description="Staff have since undone it.")]
    game: str
    unit: Annotated[Literal["cents", "chips"], Meta(description="Of every amount in it.")]
    small_blind: int
    big_blind: int
    button: Annotated[int, Meta(description="Its seat.")]
    pot: int
    rake: int
    players: list[HandPlayer]
    boards: Annotated[list[CardNames], Meta(description="Two, if it was run twice or had two.")]
    posts: list[Post]
    actions: list[Action]
    pots: list[Pot]


def rows(
    connection: Connection, window: Window, table_id: str | None, player_id: int | None
) -> list[Any]:
    """For `hand_of`. It may look through many, so it is a long read."""
    query, number = _FINISHED, HandRow.number
    if table_id is not None:
        query = query.where(HandRow.table_id == table_id)
    if player_id is not None:  # ordered by their results, so that SQLite walks those
        query = query.join(ResultRow, ResultRow.hand_number == HandRow.number)
        query, number = query.where(ResultRow.user_id == player_id), ResultRow.hand_number
    return list(connection.execute(window.newest_first(query, number)))


def one(connection: Connection, number: int) -> Hand | None:
    row = connection.execute(_FINISHED.where(HandRow.number == number)).first()
    return hand_of(row) if row else None


def hand_of(row: Any) -> Hand:
    seen = seen_by_public(row.record)
    ids = {each["seat"]: each["id"] for each in row.record["players"]}
    return Hand(
        seen.number,
        seen.table.id,
        seen.event.id if seen.event else None,
        row.dealt_at,
        row.ended_at,
        row.is_void,
        seen.stakes.game.word,
        "chips" if seen.unit.is_chips else "cents",
        seen.stakes.small_blind,
        seen.stakes.big_blind,
        seen.placement.button,
        seen.pot,
        seen.rake,
        [_player(seen, each.seat, ids[each.seat]) for each in seen.players],
        list(map(_names, seen.boards)),
        [Post(**post_json(each)) for each in seen.posts],
        [Action(**action_json(each)) for each in seen.actions],
        convert(payout_json(seen.payout)["pots"], list[Pot]),
    )


def _player(seen: SeenHand, seat: int, id: int) -> HandPlayer:
    player, cards = seen.player(seat), _names(seen.known_of(seat))
    return HandPlayer(seat, Person(id, player.name), player.stack, seen.change_of(seat), cards)


def _names(cards: Cards) -> list[str]:
    return list(map(str, cards))
