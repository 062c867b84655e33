"""Who may have an open seed. Every read of one for a page or a file goes through `given_to`.

A hand's client seeds are all that keep a revealed seed from giving its cards to strangers. A hand
that has no client seed of its own lacks that cover, so its seed goes only to those who were in it.
"""

from collections import Counter
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select, tuple_

from poker.history.proof import SeedProof
from poker.rules.shuffle import NO_CLIENT_SEED
from poker.services.members import may_see_table
from poker.store.models import HandRow, TableRow, TableSeedRow, UserRow

SEEDS_A_PAGE = 10

Players = list[dict[str, Any]]  # of a record


class RevealedSeed(NamedTuple):
    hash: str
    revealed_at: datetime
    table_id: str
    table_name: str
    hands: int
    secret: str | None  # None if it is withheld


class SeedPage(NamedTuple):
    seeds: list[RevealedSeed]
    older: str | None  # the hash to ask for the next page with


def given_to(connection: Connection, seed_hash: str, user_id: int | None) -> SeedProof:
    seed = connection.execute(select(TableSeedRow).filter_by(hash=seed_hash)).one()
    if seed.revealed_at is None:
        return SeedProof(None)
    # Hands from before a mask, or before a guest's name was reclaimed, count as a stranger's.
    own_after = func.max(UserRow.cards_after, UserRow.masked_through)
    after = connection.scalar(select(own_after).where(UserRow.id == user_id)) or 0
    for number, players in _uncovered(connection, seed.table_id, seed_hash).items():
        if number <= after or all(player["id"] != user_id for player in players):
            return SeedProof(None, is_withheld=True)
    return SeedProof(seed.secret)


def page(connection: Connection, user_id: int | None, before: str | None) -> SeedPage:
    """Those that dealt a hand: the newest, or those after the one whose hash is `before`."""
    seed = TableSeedRow
    last_nonce = select(func.max(HandRow.nonce)).where(HandRow.seed_hash == seed.hash)
    hands = last_nonce.scalar_subquery() + 1
    query = (
        select(seed.hash, seed.revealed_at, TableRow.id, TableRow.name, hands)
        .join(TableRow, TableRow.id == seed.table_id)
        .where(seed.revealed_at.is_not(None), hands > 0, may_see_table(user_id))
        .order_by(seed.revealed_at.desc(), seed.hash.desc())
        .limit(SEEDS_A_PAGE + 1)
    )
    if before and (at := connection.scalar(select(seed.revealed_at).filter_by(hash=before))):
        query = query.where(tuple_(seed.revealed_at, seed.hash) < (at, before))
    rows = connection.execute(query).all()
    seeds = [
        RevealedSeed._make((*row, given_to(connection, row.hash, user_id).seed))
        for row in rows[:SEEDS_A_PAGE]
    ]
    return SeedPage(seeds, seeds[-1].hash if len(rows) > len(seeds) else None)


def _uncovered(connection: Connection, table_id: str, seed_hash: str) -> dict[int, Players]:
    """By number. A client seed that was not renewed is known to the players of another hand."""
    if not (hands := _players(connection, HandRow.seed_hash == seed_hash)):
        return {}
    at_table, number = HandRow.table_id == table_id, HandRow.number
    last = select(func.max(number)).where(at_table, number < min(hands))
    next = select(func.min(number)).where(at_table, number > max(hands))
    either_side = _players(connection, number.in_(last.union_all(next)))
    uses = Counter(
        player["client_seed"] for players in (hands | either_side).values() for player in players
    )
    covers = {seed for seed, times in uses.items() if times == 1} - {NO_CLIENT_SEED}
    return {
        number: players
        for number, players in hands.items()
        # A record that was damaged has none, and says nothing of its seeds.
        if players and covers.isdisjoint(player["client_seed"] for player in players)
    }


def _players(connection: Connection, which: ColumnElement[bool]) -> dict[int, Players]:
    query = select(HandRow.number, HandRow.record["players"])
    ended = connection.execute(query.where(which, func.json_valid(HandRow.record)))
    return {number: players or [] for number, players in ended}
