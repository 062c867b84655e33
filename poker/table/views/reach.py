"""How far a command reached, so that the parts beyond it need not be worked out again.

Any field of a table that is not named here counts as reaching everything. The simulation checks
after every step that nothing else has changed.
"""

from collections.abc import Collection
from typing import NamedTuple

from poker.rules.values import replace
from poker.table.facts import Acted
from poker.table.seat import Seat
from poker.table.state import Table
from poker.table.views.deals import client_seed_parts
from poker.table.views.private import private_hand_parts
from poker.table.views.public import public_hand_parts


class InHand(NamedTuple):
    """Only the hand went on, and only for these seats."""

    seats: Collection[int]

    def public(self, table: Table) -> dict[str, object]:
        return public_hand_parts(table, self.seats)

    def private(self, table: Table, seat: Seat) -> dict[str, object]:
        return private_hand_parts(table, seat)


class ClientSeeds(NamedTuple):
    """Only these seats' client seeds were given."""

    seats: Collection[int]

    def public(self, table: Table) -> dict[str, object]:
        return {}

    def private(self, table: Table, seat: Seat) -> dict[str, object]:
        return client_seed_parts(seat)


def reach_of(before: Table, after: Table) -> InHand | ClientSeeds | None:
    """None if anything may have changed."""
    if before.seats is after.seats or before.play is not after.play:
        return _in_hand(before, after)
    return _client_seeds(before, after)


def _in_hand(before: Table, after: Table) -> InHand | None:
    was, now = before.running, after.running
    if not (was and now and was.deal is now.deal and was.reclaimed == now.reclaimed):
        return None
    acted = [fact.action.seat for fact in after.facts if isinstance(fact, Acted)]
    # Someone who has timed out is told once they are folded.
    is_told = not after.is_in_tournament and any(after.seats[seat].timed_out for seat in acted)
    if len(acted) < len(after.facts) or is_told:
        return None
    went_on = replace(
        before,
        play=now,
        phase=after.phase,
        phase_ends=after.phase_ends,
        unclocked_since=after.unclocked_since,
        facts=after.facts,
    )
    if vars(went_on) != vars(after) or (was is now and before.phase is after.phase):
        return None
    if acted and (turn := after.turn) and before.turn and was.hand.betting is now.hand.betting:
        return InHand({*acted, turn.seat})  # checks, calls and folds, within one round
    return InHand(now.deal.entrants.keys())


def _client_seeds(before: Table, after: Table) -> ClientSeeds | None:
    if after.facts or before.seats.keys() != after.seats.keys():
        return None
    given = [number for number, seat in after.seats.items() if seat is not before.seats[number]]
    for number in given:
        seat = after.seats[number]
        if vars(replace(before.seats[number], client_seed=seat.client_seed)) != vars(seat):
            return None
    is_all = vars(replace(before, seats=after.seats, facts=())) == vars(after)
    return ClientSeeds(given) if given and is_all else None
