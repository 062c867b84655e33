"""Checking prize pools, fees, chips and places."""

from collections import Counter
from collections.abc import Iterator

from sqlalchemy import Connection, select

from poker.services.clock import Clock
from poker.services.money import ledger
from poker.services.money.ledger import Kind
from poker.services.staff import site_settings
from poker.services.tournaments import loading, money
from poker.store.models import TransferRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.tournament.state import Stage, Tournament

_SIGNS = {
    Kind.ENTRY: -1,
    Kind.ENTRY_FEE: -1,
    Kind.ENTRY_REFUND: 1,
    Kind.FEE_REFUND: 1,
    Kind.PRIZE: 1,
}


def check_tournaments(connection: Connection) -> Iterator[str]:
    now = Clock().instant()
    for id in connection.scalars(select(TournamentRow.id)).all():
        try:
            if (tournament := loading.load(connection, id, now)) is None:
                continue
            tournament = loading.resume_hands(connection, tournament, now.seconds)
            held = ledger.holding(connection, money.pool(id, tournament.game_id)).balance
        except Exception as error:  # damaged rows can fail in any way, and each is a finding
            yield f"Tournament {id} cannot be rebuilt: {error}."
            continue
        for fault in (*_pool(tournament, held), *_seats(tournament), *_places(tournament)):
            yield f"Tournament {id} {fault}."
    yield from _entries(connection)


def _pool(tournament: Tournament, held: int) -> Iterator[str]:
    written = tournament.structure.currency.write
    pool, paid = tournament.pool, sum(entry.prize for entry in tournament.entries.values())
    if held != pool - paid:
        yield f"holds {written(held)}, but took {written(pool)} and has paid {written(paid)}"
    if tournament.is_over and paid != pool:
        yield f"is over, but has paid {written(paid)} of a pool of {written(pool)}"


def _seats(tournament: Tournament) -> Iterator[str]:
    if not tournament.is_under_way:
        return
    issued = len(tournament.entries) * tournament.structure.starting_chips
    if tournament.chips != issued:
        yield f"has {tournament.chips:,} chips in play, but gave out {issued:,}"
    still_in = {key for key, entry in tournament.entries.items() if not entry.exit}
    if still_in != {seat.sitting for _, seat in tournament.seats}:
        yield "has seats for others than those who are still in"


def _places(tournament: Tournament) -> Iterator[str]:
    """Each is given once: after two who share third, the next is fifth."""
    if not tournament.is_over:
        return
    expected = 1
    given = Counter(entry.place or 0 for entry in tournament.entries.values())
    for place, sharing in sorted(given.items()):
        if place != expected:
            yield f"is over, but its places go wrong at place {expected}"
            return
        expected += sharing
    if tournament.stage is Stage.FINISHED and given[1] != 1:
        yield "does not have one winner"


def _entries(connection: Connection) -> Iterator[str]:
    """Each paid what it cost and got what it won, and nothing else moved."""
    net: Counter[str] = Counter()
    moved = select(TransferRow.key, TransferRow.kind, TransferRow.amount)
    for key, kind, amount in connection.execute(moved.where(TransferRow.kind.in_(_SIGNS))):
        net[key.removeprefix(f"{kind}:")] += _SIGNS[Kind(kind)] * amount
    for entry in connection.execute(
        select(EntryRow.key, EntryRow.cost, EntryRow.prize, EntryRow.is_refunded)
    ):
        net[entry.key] -= 0 if entry.is_refunded else entry.prize - entry.cost
    for key, difference in net.items():
        if difference:
            own = select(TournamentRow.currency).join(EntryRow).where(EntryRow.key == key)
            written = (connection.scalar(own) or site_settings.currency(connection)).write
            yield f"Entry {key} has transfers {written(difference)} from its cost and prize."
