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
from poker.store.models.tournaments import PAID, WON, EntryRow, TournamentRow
from poker.tournament.state import Stage, Tournament

_SIGNS = {
    Kind.ENTRY: -1,
    Kind.ENTRY_FEE: -1,
    Kind.ENTRY_REFUND: 1,
    Kind.FEE_REFUND: 1,
    Kind.REBUY: -1,
    Kind.ADD_ON: -1,
    Kind.PRIZE: 1,
    Kind.DEAL: 1,
    Kind.BOUNTY: 1,
    Kind.OWN_BOUNTY: 1,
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
    entries, structure = tournament.entries.values(), tournament.structure
    written, added = structure.currency.write, tournament.house_money or 0
    pool = sum(entry.buy_in + entry.extras for entry in entries) + added
    paid = sum(entry.won for entry in entries)
    if held != pool - paid:
        yield f"holds {written(held)}, but took {written(pool)} and has paid {written(paid)}"
    if tournament.is_over and paid != pool:
        yield f"is over, but has paid {written(paid)} of a pool of {written(pool)}"
    if tournament.bounty_pool != (due := sum(min(x.buy_in, structure.bounty) for x in entries)):
        yield f"has {written(tournament.bounty_pool)} of bounties, but took {written(due)} for them"
    if added > structure.guarantee + structure.added:
        yield f"has {written(added)} of the house's, which is more than it promised"
    if tournament.stage is Stage.FINISHED and tournament.pool < structure.guarantee:
        yield f"paid {written(tournament.pool)} of a guarantee of {written(structure.guarantee)}"
    for entry in entries:
        bought = entry.rebuys * structure.rebuy_price + entry.has_add_on * structure.add_on_price
        if entry.extras != bought:
            yield f"took {written(entry.extras)} from {entry.key} for chips worth {written(bought)}"


def _seats(tournament: Tournament) -> Iterator[str]:
    if not tournament.is_under_way:
        return
    if tournament.chips != (issued := tournament.chips_issued):
        yield f"has {tournament.chips:,} chips in play, but gave out {issued:,}"
    still_in = {key for key, entry in tournament.entries.items() if not entry.exit}
    if still_in != {seat.sitting for _, seat in tournament.seats}:
        yield "has seats for others than those who are still in"


def _places(tournament: Tournament) -> Iterator[str]:
    """Each is given once: after two who share third, the next is fifth. A deal can share first."""
    if not tournament.is_over:
        return
    expected = 1
    given = Counter(entry.place or 0 for entry in tournament.entries.values())
    for place, sharing in sorted(given.items()):
        if place != expected:
            yield f"is over, but its places go wrong at place {expected}"
            return
        expected += sharing
    if tournament.stage is Stage.FINISHED and given[1] != 1 and tournament.set_aside != 0:
        yield "does not have one winner"


def _entries(connection: Connection) -> Iterator[str]:
    """Each paid what it cost and got what it won, and nothing else moved."""
    net: Counter[str] = Counter()
    moved = select(TransferRow.key, TransferRow.kind, TransferRow.amount)
    for key, kind, amount in connection.execute(moved.where(TransferRow.kind.in_(_SIGNS))):
        net[money.entry_of(key)] += _SIGNS[Kind(kind)] * amount
    for key, result in connection.execute(
        select(EntryRow.key, WON - PAID).filter_by(is_refunded=False)
    ):
        net[key] -= result
    for key, difference in net.items():
        if difference:
            own = select(TournamentRow.currency).join(EntryRow).where(EntryRow.key == key)
            written = (connection.scalar(own) or site_settings.currency(connection)).write
            yield f"Entry {key} has transfers {written(difference)} from its cost and prize."
