"""Every entry in order: those still in by their chips, and then those who are out."""

from itertools import groupby
from typing import NamedTuple

from poker.rules.money import Cents, Chips
from poker.tournament import places, prizes
from poker.tournament.entry import Entry
from poker.tournament.state import Stage, Tournament


class Rank(NamedTuple):
    person_id: int
    name: str
    is_staff: bool
    place: int = 0  # none before the start
    is_shared: bool = False
    stack: Chips = 0  # as of the last hand's end
    table_id: str = ""
    is_out: bool = False
    is_final: bool = False
    prize: Cents = 0
    was_still_in: bool = False  # when it was cancelled
    head: Cents = 0
    bounties: Cents = 0  # won
    has_dealt: bool = False
    is_disqualified: bool = False


def ranks(tournament: Tournament) -> dict[str, Rank]:
    """By entry."""
    if tournament.stage is Stage.REGISTERING:
        return {key: _unranked(entry) for key, entry in tournament.entries.items()}
    return _still_in(tournament) | _out(tournament)


def _still_in(tournament: Tournament) -> dict[str, Rank]:
    seats = sorted(tournament.seats, key=lambda each: (-each[1].stack, each[1].person.name))
    found: dict[str, Rank] = {}
    for stack, group in groupby(seats, lambda each: each[1].stack):
        place, level = len(found) + 1, list(group)
        for table, seat in level:
            found[seat.sitting] = _unranked(tournament.entries[seat.sitting])._replace(
                place=place, is_shared=len(level) > 1, stack=stack, table_id=table.settings.id
            )
    return found


def _out(tournament: Tournament) -> dict[str, Rank]:
    ladder, found = tournament.prizes, {}
    was_cancelled = tournament.stage is Stage.CANCELLED
    for place, tied in places.standings(tournament):
        for entry, prize in zip(tied, prizes.for_places(ladder, place, len(tied)), strict=True):
            found[entry.key] = _unranked(entry)._replace(
                place=entry.place or place,
                is_shared=len(tied) > 1,
                is_out=True,
                is_final=entry.place is not None,
                prize=entry.prize + (prize if entry.place is None else 0),
                was_still_in=was_cancelled and _lasted(tournament, entry),
            )
    return found


def _lasted(tournament: Tournament, entry: Entry) -> bool:
    return entry.exit is not None and entry.exit.round > tournament.round


def _unranked(entry: Entry) -> Rank:
    return Rank(
        *entry.person,
        entry.is_staff,
        prize=entry.prize,
        head=entry.head,
        bounties=entry.bounties,
        has_dealt=entry.deal is not None,
        is_disqualified=entry.disqualified_because is not None,
    )
