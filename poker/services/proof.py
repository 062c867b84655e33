"""What may be given out for checking a deal. Every read of a secret here needs it revealed."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, case, exists, func, select, tuple_

from poker.history.record import read_deal
from poker.services import masks
from poker.services.members import may_see_table
from poker.services.own_hands import cards_after, is_own
from poker.store.models import HandRow, ResultRow, TableRow, TableSeedRow, UserRow, VoidRow
from poker.table.deal import Deal

SEEDS_A_PAGE = 10
NONCES_A_BATCH = 100

_SECRET_IF_REVEALED = case((TableSeedRow.revealed_at.is_not(None), TableSeedRow.secret))


class RevealedSeed(NamedTuple):
    hash: str
    secret: str
    revealed_at: datetime
    table_id: str
    table_name: str
    hands: int


class SeedPage(NamedTuple):
    seeds: list[RevealedSeed]
    older: str | None  # the hash to ask for the next page with


class OwnDeal(NamedTuple):
    number: int
    nonce: int
    client_seeds: dict[int, str]


class Batch(NamedTuple):
    is_known: bool
    secret: str | None
    deals: list[OwnDeal]


class OwnHand(NamedTuple):
    deal: Deal
    secret: str | None
    seat: int
    cards: str
    board: str
    second_board: str


def notebook_name(connection: Connection, user_id: int) -> str:
    """Names a browser's notes. An id alone would recur on a new site at the same address."""
    user = connection.execute(select(UserRow).filter_by(id=user_id)).one()
    # Notes of hands that are no longer theirs could not be checked.
    after = max(user.cards_after, user.masked_through)
    since = f"-{after}" if after else ""
    return f"{user_id}-{int(user.created_at.timestamp())}{since}"


def revealed_seeds(connection: Connection, user_id: int | None, before: str | None) -> SeedPage:
    """The newest first, or those after the seed whose hash is `before`."""
    seed = TableSeedRow
    last_nonce = select(func.max(HandRow.nonce)).where(HandRow.seed_hash == seed.hash)
    hands = func.coalesce(last_nonce.scalar_subquery() + 1, 0)
    query = (
        select(seed.hash, seed.secret, seed.revealed_at, TableRow.id, TableRow.name, hands)
        .join(TableRow, TableRow.id == seed.table_id)
        .where(seed.revealed_at.is_not(None), may_see_table(user_id))
        .order_by(seed.revealed_at.desc(), seed.hash.desc())
        .limit(SEEDS_A_PAGE + 1)
    )
    if before and (at := connection.scalar(select(seed.revealed_at).filter_by(hash=before))):
        query = query.where(tuple_(seed.revealed_at, seed.hash) < (at, before))
    seeds = list(map(RevealedSeed._make, connection.execute(query)))
    page = seeds[:SEEDS_A_PAGE]
    return SeedPage(page, page[-1].hash if len(seeds) > len(page) else None)


def batch(connection: Connection, user_id: int, seed_hash: str, first_nonce: int) -> Batch:
    """A seed, once it is revealed, with the client seeds of this player's hands from it."""
    # Someone who has been removed from a game can still check the hands that they played.
    dealt_them = exists().where(HandRow.seed_hash == seed_hash, is_own(user_id))
    dealt_them = dealt_them.where(ResultRow.hand_number == HandRow.number)
    seed = select(_SECRET_IF_REVEALED).join_from(TableSeedRow, TableRow)
    seed = seed.where(TableSeedRow.hash == seed_hash, may_see_table(user_id) | dealt_them)
    if (row := connection.execute(seed).first()) is None or row[0] is None:
        return Batch(row is not None, None, [])
    # A result is written when the hand ends, for each who was dealt in.
    played = exists().where(ResultRow.user_id == user_id, ResultRow.hand_number == HandRow.number)
    # A hand voided in play has none, but browsers have notes of it, and would call it missing.
    is_void = exists().where(VoidRow.hand_number == HandRow.number)
    query = select(HandRow.number, HandRow.nonce, HandRow.record["players"]).where(
        HandRow.seed_hash == seed_hash,
        HandRow.nonce.between(first_nonce, first_nonce + NONCES_A_BATCH - 1),
        HandRow.number > cards_after(user_id),
        HandRow.number > masks.through(user_id),
        played | is_void,
    )
    deals = [
        OwnDeal(number, nonce, _client_seeds(players))
        for number, nonce, players in connection.execute(query)
        if any(player["id"] == user_id for player in players)
    ]
    return Batch(True, row[0], deals)


def own_hand(connection: Connection, user_id: int, number: int) -> OwnHand | None:
    """None unless the hand has ended, this player was dealt in, and it is not masked."""
    query = (
        select(HandRow.record, _SECRET_IF_REVEALED, ResultRow.seat)
        .join(ResultRow, ResultRow.hand_number == HandRow.number)
        .join(TableSeedRow, TableSeedRow.hash == HandRow.seed_hash)
        .where(is_own(user_id), HandRow.number == number, HandRow.number > masks.through(user_id))
    )
    if (row := connection.execute(query).first()) is None:
        return None
    record, secret, seat = row
    cards = next(player["cards"] for player in record["players"] if player["seat"] == seat)
    return OwnHand(
        read_deal(record), secret, seat, cards, record["board"], record.get("second_board", "")
    )


def _client_seeds(players: list[dict[str, Any]]) -> dict[int, str]:
    return {player["seat"]: player["client_seed"] for player in players}
