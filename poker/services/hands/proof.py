"""What a player's browser may ask for, to check its notes of a hand."""

from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from poker.history.verification.proof import SeedProof
from poker.services.hands import history, masks, revealed_seeds
from poker.services.hands.own_hands import is_own
from poker.services.home_games.members import may_see_table
from poker.store.models import HandRow, ResultRow, TableRow, TableSeedRow, UserRow, VoidRow

NONCES_A_BATCH = 100


class OwnDeal(NamedTuple):
    number: int
    nonce: int
    client_seeds: dict[int, str]


class Batch(NamedTuple):
    proof: SeedProof
    deals: list[OwnDeal]


class Unproved(StrEnum):
    """Why a sealed hand has no proof for this player."""

    IN_PLAY = auto()
    CALLED_OFF = auto()
    UNKNOWN = auto()


def notebook_name(connection: Connection, user_id: int) -> str:
    """Names a browser's notes. An id alone would recur on a new site at the same address."""
    user = connection.execute(select(UserRow).filter_by(id=user_id)).one()
    # Notes of hands that are no longer theirs could not be checked.
    since = f"-{through}" if (through := masks.of(connection, user_id).through) else ""
    return f"{user_id}-{int(user.created_at.timestamp())}{since}"


def sealed_hand(connection: Connection, user_id: int, seal: str) -> history.PastHand | Unproved:
    query = select(HandRow.number, HandRow.ended_at).filter_by(seal=seal)
    if (hand := connection.execute(query).first()) is None:
        return Unproved.UNKNOWN
    if hand.ended_at is None:
        return Unproved.IN_PLAY
    if past := history.open_hand(connection, hand.number, user_id):
        return past
    is_void = history.void_of(connection, hand.number) is not None
    return Unproved.CALLED_OFF if is_void else Unproved.UNKNOWN


def batch(connection: Connection, user_id: int, seed_hash: str, first_nonce: int) -> Batch | None:
    """An open seed, once it is revealed, with the client seeds of this player's hands from it."""
    # Someone who has been removed from a game can still check the hands that they played.
    dealt_them = exists().where(HandRow.seed_hash == seed_hash, is_own(user_id))
    dealt_them = dealt_them.where(ResultRow.hand_number == HandRow.number)
    seed = select(TableSeedRow.hash).join_from(TableSeedRow, TableRow)
    seed = seed.where(TableSeedRow.hash == seed_hash, may_see_table(user_id) | dealt_them)
    if connection.scalar(seed) is None:
        return None
    if (proof := revealed_seeds.given_to(connection, seed_hash, user_id)).seed is None:
        return Batch(proof, [])
    # A result is written when the hand ends, for each who was dealt in.
    played = exists().where(ResultRow.user_id == user_id, ResultRow.hand_number == HandRow.number)
    # A hand voided in play has none, but browsers have notes of it, and would call it missing.
    is_void = exists().where(VoidRow.hand_number == HandRow.number)
    query = select(HandRow.number, HandRow.nonce, HandRow.record["players"]).where(
        HandRow.seed_hash == seed_hash,
        HandRow.nonce.between(first_nonce, first_nonce + NONCES_A_BATCH - 1),
        HandRow.number > masks.through(user_id),
        played | is_void,
    )
    deals = [
        OwnDeal(row.number, row.nonce, {each["seat"]: each["client_seed"] for each in row[2]})
        for row in connection.execute(query)
        if any(each["id"] == user_id for each in row[2])
    ]
    return Batch(proof, deals)
