"""Bringing people to the same table."""

from collections.abc import Collection, Iterable
from math import log

from poker.table.seat import Seat
from poker.table.settings import Kind, State
from poker.table.state import Phase, Table
from poker.table.views.listing import ListingView, played


def lone_seat(table: Table) -> Seat | None:
    """At a house table that lacks only a second player."""
    if table.phase is not Phase.WAITING or table.settings.kind is not Kind.HOUSE or table.is_paused:
        return None
    return ready[0] if len(ready := table.ready) == 1 else None


def can_be_joined(listing: ListingView) -> bool:
    """Whoever sits down there has a game."""
    return listing.players > 0 and listing.has_room and listing.state is State.OPEN


def best_to_sit_at(listings: Iterable[ListingView]) -> ListingView | None:
    """A free seat and the most people. Of empty tables, one of Hold'em that others can fill."""

    def appeal(each: ListingView) -> tuple[int, ...]:
        is_open, is_sealed = each.state is State.OPEN, not each.has_open_seed
        people = each.players, -each.waiting, each.away
        return is_open, each.has_room, *people, is_sealed, each.played.is_usual, each.seat_count

    return max(listings, key=appeal, default=None)


def nearest_company(
    table: Table, listings: Iterable[ListingView], meeting_places: Collection[str]
) -> ListingView | None:
    """The same game or mix if there is one, at the nearest stakes, and then whoever is alone too.

    Tables where people have agreed to meet come before all that, and nobody is drawn from one.
    """
    own = table.settings
    if own.id in meeting_places:
        return None

    codes = played(own).codes

    def distance(each: ListingView) -> tuple[bool, float, int, int]:
        steps = round(abs(log(each.stakes.big_blind / own.stakes.big_blind)), 6)
        return each.played.codes != codes, steps, each.stakes.big_blind, each.players

    others = [each for each in listings if each.table_id != own.id and can_be_joined(each)]
    preferred = [each for each in others if each.table_id in meeting_places]
    return min(preferred or others, key=distance, default=None)
