"""The money on each player's head."""

from poker.rules.money import Cents
from poker.rules.pots import Half, split, won_by_seat
from poker.rules.values import replace
from poker.table.facts import Announced, Finished
from poker.text.message import Message
from poker.tournament import tables
from poker.tournament.entry import Entry
from poker.tournament.facts import BountyPaid
from poker.tournament.state import Tournament


def takers(tournament: Tournament, hand: Finished, loser: int) -> tuple[str, ...]:
    """The high winners of the last pot that this seat was in, from the left of the button."""
    payout = hand.outcome.payout
    last = max(index for index, pot in enumerate(payout.pots) if loser in pot.seats)
    won = won_by_seat(award for award in payout.of(last) if award.half is not Half.LOW)
    # Half of a tiny pot may have no chip for each of those who tie, so one of them can be out.
    seats = (seat for seat in payout.pots[last].seats if seat in won and hand.outcome.stacks[seat])
    winners = (hand.deal.entrants[seat].person for seat in seats)
    return tuple(tournament.entries_of(winner.id)[-1].key for winner in winners)


def collect(tournament: Tournament, table_id: str, key: str, by: tuple[str, ...]) -> Tournament:
    """For an entry that is out."""
    loser, structure = tournament.entries[key], tournament.structure
    tournament = tournament.with_entry(replace(loser, head=0))
    for index, share in split(loser.head, range(len(by))):
        winner = tournament.entries[by[index]]
        grows = share // 2 if structure.is_progressive and winner.exit is None else 0
        winner = replace(winner, head=winner.head + grows, knockouts=winner.knockouts + 1)
        tournament = _pay(tournament, winner, share - grows, loser)
        if share:
            amount, names = structure.currency.amount(share - grows), (winner, loser)
            name, whose = (each.person.name for each in names)
            news = Announced(Message("takes_bounty", name=name, amount=amount, loser=whose))
            tournament = tables.put(tournament, tables.get(tournament, table_id).noting(news))
    return tournament


def return_own(tournament: Tournament, *keys: str) -> Tournament:
    """To those entries, or else to everyone who is left."""
    for key in keys or [seat.sitting for _, seat in tournament.seats]:
        entry = tournament.entries[key]
        tournament = _pay(tournament, replace(entry, head=0), entry.head, entry)
    return tournament


def _pay(tournament: Tournament, winner: Entry, amount: Cents, loser: Entry) -> Tournament:
    winner = replace(winner, bounties=winner.bounties + amount)
    tournament = tournament.with_entry(winner)
    return tournament.noting(BountyPaid(winner, amount, loser)) if amount else tournament
