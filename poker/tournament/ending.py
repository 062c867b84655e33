"""A tournament is won, or cancelled."""

from poker.rules.values import replace
from poker.table.commands import VoidHand
from poker.table.settings import Seconds
from poker.text.message import Message, Text
from poker.text.refusal import Refusal
from poker.tournament import bounties, house_money, places, prizes, rebuys, tables
from poker.tournament.entry import Entry, Exit
from poker.tournament.facts import Placed, Refunded
from poker.tournament.state import Stage, Tournament


def finish(tournament: Tournament) -> Tournament:
    """With one player left, or by a deal, after which places follow chips."""
    tournament = bounties.return_own(house_money.add(tournament))
    for _, seat in tournament.seats:
        exit = Exit(tournament.round + 1, seat.stack)
        tournament = tournament.with_entry(replace(tournament.entries[seat.sitting], exit=exit))
        if tournament.players_left == 1:
            news = Message("wins_tournament", name=seat.person.name)
            tournament = tables.announce(tournament, news)
    return _end(places.give_places(tournament), Stage.FINISHED)


def refund(tournament: Tournament, entry: Entry, because: Text) -> Tournament:
    others = {key: other for key, other in tournament.entries.items() if key != entry.key}
    return replace(tournament, entries=others).noting(Refunded(entry, because))


def cancel(tournament: Tournament, because: Text, now: Seconds) -> Tournament:
    if tournament.is_over:
        raise Refusal("tournament_over")
    tournament = replace(tournament, cancelled_because=because)
    if tournament.stage is Stage.REGISTERING:
        for entry in tournament.entries.values():
            tournament = refund(tournament, entry, Message("it_was_cancelled", because=because))
        return _end(house_money.take_back(tournament), Stage.CANCELLED)

    # Entries can have closed in this very command, and then the house's money is not yet in.
    prizes_are_fixed = tournament.house_money is not None and not tournament.pool_can_grow
    for table in tournament.open_tables:
        if play := table.running:
            void = VoidHand(play.deal.number, Message("tournament_was_cancelled"), None)
            tournament = tables.tell(tournament, table.settings.id, void, now)
    tournament = places.remove_disqualified(rebuys.hand_out_chips(tournament))
    for key in tournament.busts:
        tournament = places.put_out(tournament, key)
    if prizes_are_fixed:  # those places were won before the house's money goes back
        tournament = places.give_places(tournament)
    tournament = places.give_places(house_money.take_back(tournament))
    tournament = _share_the_rest(bounties.return_own(tournament))
    return _end(tables.announce(tournament, Message("tournament_is_cancelled")), Stage.CANCELLED)


def _share_the_rest(tournament: Tournament) -> Tournament:
    """Each gets what the next player out would, and the rest goes by chips."""
    seats = sorted((seat for _, seat in tournament.seats), key=lambda seat: -seat.stack)
    stacks, unpaid = [seat.stack for seat in seats], tournament.unpaid
    least = min(sum(tournament.prizes[len(seats) - 1 : len(seats)]), unpaid // len(seats))
    for seat, share in zip(seats, prizes.share(unpaid - least * len(seats), stacks), strict=True):
        entry, exit = tournament.entries[seat.sitting], Exit(tournament.round + 1, seat.stack)
        place, prize = 1 + stacks.index(seat.stack), entry.prize + least + share
        entry = replace(entry, exit=exit, place=place, prize=prize)
        tournament = tournament.with_entry(entry).noting(Placed(entry, was_still_in=True))
    return tournament


def _end(tournament: Tournament, stage: Stage) -> Tournament:
    for table in tournament.open_tables:
        tournament = tables.close(tournament, table.settings.id)
    tournament = replace(tournament, talks=None, to_disqualify=frozenset(), last_call_ends=None)
    return replace(tournament, stage=stage, yet_to_deal=None, ticking_since=None)
