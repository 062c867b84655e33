"""Tournaments that are open or running, as the lobby and their own list show them."""

from collections.abc import Iterable
from datetime import UTC, datetime
from math import inf
from typing import NamedTuple

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.text.message import Message
from poker.tournament.state import Stage, Tournament
from poker.tournament.views.progress import Status, status_of
from poker.tournament.views.snapshot import Snapshot

MOST_IN_THE_LOBBY = 4


class Card(NamedTuple):
    id: int
    name: str
    game: Message
    buy_in: Cents
    fee: Cents
    status: Status
    starts_at: datetime | None
    entrants: int
    most: int
    players_left: int
    pool: Cents
    level: int
    takes_entries: bool
    currency: Unit
    guarantee: Cents
    added: Cents
    bounty: Cents
    is_progressive: bool
    rebuys: int
    group_id: int | None


class CardsView(NamedTuple):
    section: str
    cards: tuple[Card, ...]


class EventCountView(NamedTuple):
    open: int
    running: int


class StartView(NamedTuple):
    at: datetime | None  # None for a sit-and-go


def start_of(tournament: Tournament) -> datetime | None:
    starts_at = tournament.starts_at
    return None if starts_at is None else datetime.fromtimestamp(starts_at, UTC)


def cards(snapshots: Iterable[Snapshot]) -> tuple[Card, ...]:
    """Sit-and-gos, then by the time that they start, and last those that have."""
    current = (each for each in snapshots if not each.tournament.is_over)
    return tuple(map(_card, sorted(current, key=_order)))


def list_parts(house: tuple[Card, ...]) -> dict[str, object]:
    waiting = tuple(card for card in house if not card.players_left)
    running = tuple(card for card in house if card.players_left)
    return {"open": CardsView("open", waiting), "running": CardsView("running", running)}


def lobby_parts(house: tuple[Card, ...]) -> dict[str, object]:
    running = sum(card.players_left > 0 for card in house)
    return {
        "count": EventCountView(len(house) - running, running),
        "soonest": CardsView("soonest", house[:MOST_IN_THE_LOBBY]),
    }


def _order(snapshot: Snapshot) -> tuple[bool, float, int]:
    tournament = snapshot.tournament
    starts_at = -inf if tournament.starts_at is None else tournament.starts_at
    return tournament.stage is not Stage.REGISTERING, starts_at, tournament.id


def _card(snapshot: Snapshot) -> Card:
    tournament, structure = snapshot.tournament, snapshot.tournament.structure
    return Card(
        tournament.id,
        structure.name,
        structure.game_name,
        structure.buy_in,
        structure.fee,
        status_of(tournament, snapshot.is_halted),
        start_of(tournament),
        tournament.entrants,
        structure.most_entrants,
        snapshot.players_left,
        tournament.pool,
        tournament.period.number,
        tournament.takes_entries,
        structure.currency,
        structure.guarantee,
        structure.added,
        structure.bounty,
        structure.is_progressive,
        structure.rebuys,
        structure.group_id,
    )
