"""What the next deck will follow from: the table's secret, and each player's client seed."""

from poker.rules.cards import Cards
from poker.rules.open_seed import OpenSeed
from poker.rules.sealed_deck import SealedDeck
from poker.rules.shuffle import is_client_seed
from poker.rules.values import replace
from poker.table.dealing.deal import Play
from poker.table.dealing.table_seeds import TableSeeds
from poker.table.facts import SeedRetired
from poker.table.settings import Seconds
from poker.table.state import Table
from poker.text.refusal import Refusal


def take_client_seed(table: Table, person_id: int, client_seed: str) -> Table:
    if not is_client_seed(client_seed):
        raise Refusal("bad_client_seed")
    # The page sends it by itself, so one that crosses the loss of the seat is nobody's mistake.
    seat = table.seat_of(person_id)
    return table.with_seat(replace(seat, client_seed=client_seed)) if seat else table


def use_up(table: Table, fresh_secret: str, cards: Cards, now: Seconds) -> Table:
    """Move on from `next_shuffle`, which has dealt, to a deck of these cards."""
    if table.seeds and table.settings.extras.open_seed:
        return replace(table, seeds=table.seeds.dealing_at(now))
    return replace(table, sealed=SealedDeck.of(fresh_secret, cards))


def note_end(table: Table, play: Play, now: Seconds) -> Table:
    if table.seeds and isinstance(play.shuffle, OpenSeed):
        return replace(table, seeds=replace(table.seeds, last_ended_at=now))
    return table


def retire(table: Table, fresh_secret: str, now: Seconds) -> Table:
    """Reveal a spent seed. The next takes over, whose hash the players have already seen."""
    if not (table.seeds and table.seed_is_spent(now)):
        return table
    after = replace(table, seeds=TableSeeds(table.seeds.next, fresh_secret))
    return after.noting(SeedRetired(table.seeds.hashes[0], fresh_secret))
