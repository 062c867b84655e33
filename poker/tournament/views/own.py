"""Where one viewer stands in a tournament, and whether they can enter it."""

from typing import NamedTuple

from poker.rules.money import Cents
from poker.text.message import Text
from poker.tournament import entering
from poker.tournament.state import Stage
from poker.tournament.views.ranks import Rank
from poker.tournament.views.snapshot import Snapshot


class OwnEntryView(NamedTuple):
    stage: Stage
    buy_in: Cents
    fee: Cents
    bounty: Cents
    has_prizes: bool
    is_private: bool
    rank: Rank | None  # of their last entry
    out_of: int  # those left while they are in, and then all entries
    may_enter: bool
    why_not: Text | None


def own_entry(snapshot: Snapshot, person_id: int) -> OwnEntryView:
    tournament, rank = snapshot.tournament, snapshot.latest.get(person_id)
    is_in = rank is not None and not rank.is_out
    could_enter = not (is_in or tournament.is_over or snapshot.is_halted)
    why_not = entering.why_not(tournament, person_id) if could_enter else ""
    return OwnEntryView(
        tournament.stage,
        tournament.structure.buy_in,
        tournament.structure.fee,
        tournament.structure.bounty,
        any(snapshot.prizes),
        tournament.game_id is not None,
        rank,
        out_of=snapshot.players_left if is_in else len(tournament.entries) if rank else 0,
        may_enter=could_enter and not why_not,
        why_not=why_not,
    )
