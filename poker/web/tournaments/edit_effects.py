"""What an edit will mean for those who have registered, to be said before it is saved."""

from collections.abc import Iterator
from datetime import UTC, datetime

from poker.services.series.editing import Follower, Wanted
from poker.text.message import Message
from poker.tournament.state import Tournament
from poker.tournament.structure import Structure

_EXTRAS = (
    "guarantee",
    "added",
    "bounty",
    "is_progressive",
    "payouts",
    "reentries",
    "rebuys",
    "rebuy_price",
    "add_on_chips",
    "add_on_price",
)


def on_entrants(tournament: Tournament, wanted: Wanted) -> list[Message]:
    if not tournament.entries:
        return []
    changes = list(_changes(tournament, wanted.structure))
    if wanted.starts_at is not None and wanted.starts_at != tournament.starts_at:
        changes.insert(
            0, Message("will_start_at", date=datetime.fromtimestamp(wanted.starts_at, UTC))
        )
    if changes:
        changes.append(Message("entrants_will_be_told"))
    if tournament.starts_at is None and (
        wanted.structure.most_entrants == tournament.entrants < tournament.structure.most_entrants
    ):
        changes.append(Message("will_be_full"))
    return changes


def on_follower(follower: Follower) -> Message:
    date = follower.opened.starts_at
    if follower.starts_at is None:
        return Message("later_one_will_be_cancelled", date=date)
    return Message("later_one_will_change", date=date)


def _changes(tournament: Tournament, new: Structure) -> Iterator[Message]:
    old, entries = tournament.structure, tournament.entries.values()
    if new.games != old.games and new.other_games:
        yield Message("games_will_be", games=new.games_in_full)
    elif new.games != old.games:
        yield Message("game_will_be", game=new.game.name)
    if (new.buy_in, new.fee) != (old.buy_in, old.fee):
        buy_in, fee = map(new.currency.amount, (new.buy_in, new.fee))
        if new.fee:
            yield Message("price_will_be_with_fee", buy_in=buy_in, fee=fee)
        else:
            yield Message("price_will_be", buy_in=buy_in)
        if any(each.buy_in < new.buy_in or each.fee < new.fee for each in entries):
            yield Message("entrants_pay_no_more")
        if back := sum(max(0, x.buy_in - new.buy_in) + max(0, x.fee - new.fee) for x in entries):
            yield Message("entrants_get_back", total=new.currency.amount(back))
    if any(getattr(new, name) != getattr(old, name) for name in _EXTRAS):
        yield Message("prize_terms_will_differ")
