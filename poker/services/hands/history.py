"""Finding finished hands. A record never leaves here but as a `SeenHand`."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from poker.history.record import Record
from poker.history.seen import SeenHand, seen_by_player, was_dealt_in
from poker.history.verification.proof import Proof
from poker.rules.money import Cents
from poker.rules.sealed_deck import SealedDeck
from poker.services.hands import bookmarks, masks, revealed_seeds
from poker.services.hands.hand_filter import HandFilter
from poker.services.hands.hand_order import Listing
from poker.services.hands.own_hands import is_own
from poker.services.money.statement import NEWEST, PAGE_SIZE
from poker.store.models import HandRow, ResultRow, TableRow, TotalRow, VoidRow
from poker.text.message import Text


class ListedHand(NamedTuple):
    seen: SeenHand
    dealt_at: datetime
    is_bookmarked: bool


class PastHand(NamedTuple):
    seen: SeenHand
    dealt_at: datetime
    proof: Proof


class Void(NamedTuple):
    reason: Text
    shortfall: Cents
    at: datetime


class HandPage(NamedTuple):
    hands: list[ListedHand]
    has_above: bool
    has_below: bool


class PlayedTable(NamedTuple):
    name: str
    kind: str


def open_hand(connection: Connection, number: int, user_id: int) -> PastHand | None:
    """The one place that decides who may open a hand by its number, and as whom they see it."""
    was_in_it = exists().where(is_own(user_id), ResultRow.hand_number == number)
    if number > NEWEST or not connection.scalar(select(was_in_it)):
        return None
    return finished(connection, number, user_id, partial(seen_by_player, user_id=user_id))


def void_of(connection: Connection, number: int) -> Void | None:
    query = select(VoidRow.reason, VoidRow.shortfall, VoidRow.voided_at)
    row = connection.execute(query.filter_by(hand_number=number)).first()
    return Void(*row) if row else None


def called_off(connection: Connection, number: int, user_id: int) -> Void | None:
    """Of a hand that was voided while this player was in it, and so has nothing to replay."""
    if number > NEWEST or (void := void_of(connection, number)) is None:
        return None
    record = connection.scalar(select(HandRow.record).filter_by(number=number))
    return void if record and "pots" not in record and was_dealt_in(record, user_id) else None


def _marked(connection: Connection, seen: SeenHand) -> SeenHand:
    """With what has happened since: a void, or a mask over its viewer's cards."""
    if seen.viewer is not None:
        query = select(HandRow.record["players"]).filter_by(number=seen.number)
        ids = {each["seat"]: each["id"] for each in connection.execute(query).scalar_one()}
        seen = masks.of(connection, ids[seen.viewer]).over(seen)
    return seen._replace(is_void=void_of(connection, seen.number) is not None)


def finished(
    connection: Connection, number: int, user_id: int | None, see: Callable[[Record], SeenHand]
) -> PastHand:
    """For the services that have already decided who is asking, and what they `see` of it."""
    query = select(HandRow).where(HandRow.number == number, HandRow.ended_at.is_not(None))
    hand = connection.execute(query).one()
    seen = _marked(connection, see(hand.record))
    # Made last, from the cards that are left in view, so that no salt goes without its card.
    proof = (
        SealedDeck.of(hand.secret, seen.stakes.game.deck).proof_of(seen.cards)
        if hand.seal
        else revealed_seeds.given_to(connection, hand.seed_hash, user_id)
    )
    return PastHand(seen, hand.dealt_at, proof)


def page(
    connection: Connection,
    listing: Listing,
    before: int | None = None,
    after: int | None = None,
    size: int = PAGE_SIZE,
) -> HandPage:
    """The hands below `before`, or above `after`. With neither, or past an end, the top ones."""
    if after is not None and len(coming := listing.above(connection, after, size + 1)) > size:
        numbers, has_above = coming[size - 1 :: -1], True
        has_below = listing.holds(connection, after) or bool(listing.below(connection, coming[0]))
    else:
        coming = listing.below(connection, before, size + 1)
        numbers, has_below = coming[:size], len(coming) > size
        if before and not numbers:
            return page(connection, listing, size=size)
        has_above = before is not None and (
            listing.holds(connection, before) or bool(listing.above(connection, numbers[0]))
        )
    return HandPage(_listed(connection, listing.wanted.user_id, numbers), has_above, has_below)


def _listed(connection: Connection, user_id: int, numbers: list[int]) -> list[ListedHand]:
    query = select(HandRow.number, HandRow.record, HandRow.dealt_at, VoidRow.hand_number)
    rows = connection.execute(query.outerjoin(VoidRow).where(HandRow.number.in_(numbers)))
    mask, marked = masks.of(connection, user_id), bookmarks.among(connection, user_id, numbers)
    listed = {
        number: ListedHand(
            mask.over(seen_by_player(record, user_id))._replace(is_void=void is not None),
            dealt_at,
            number in marked,
        )
        for number, record, dealt_at, void in rows
    }
    return [listed[number] for number in numbers]


def tables_played(connection: Connection, user_id: int) -> dict[str, PlayedTable]:
    """By id, the lowest stakes first."""
    ever = TableRow.id.in_(select(TotalRow.table_id).filter_by(user_id=user_id))
    query = select(TableRow.id, TableRow.name, TableRow.kind).where(ever)
    rows = connection.execute(query.order_by(TableRow.big_blind, "name"))
    return {id: PlayedTable(name, kind) for id, name, kind in rows}


def positions_played(connection: Connection, wanted: HandFilter) -> set[str]:
    """At the tables that it covers."""
    table_id = wanted.stay.table_id if wanted.stay else wanted.table_id
    there = wanted._replace(position=None, table_id=table_id).on_totals
    return set(connection.scalars(select(TotalRow.position).where(there).distinct()))


def games_played(connection: Connection, wanted: HandFilter) -> set[str]:
    """Their codes, at the tables that it covers."""
    query = select(TotalRow.game).where(wanted._replace(game=None).on_totals)
    return set(connection.scalars(query.distinct()))


def currencies_played(connection: Connection, wanted: HandFilter) -> list[str]:
    """Their codes, at the tables that it covers."""
    query = select(TotalRow.currency).where(wanted._replace(currency=None, game=None).on_totals)
    return list(connection.scalars(query.distinct().order_by(TotalRow.currency)))
