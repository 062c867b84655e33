"""Seven-deuce: whoever alone wins the main pot with those cards, and shows them, is paid by all."""

from poker.rules.cards import RANKS, Cards
from poker.rules.pots import Payout, Share
from poker.rules.values import replace
from poker.table.dealing.deal import Play, SevenDeuce
from poker.table.facts import TookSevenDeuce
from poker.table.state import Table


def is_seven_deuce(hole: Cards) -> bool:
    return sorted(RANKS[card.rank] for card in hole) == ["2", "7"]


def sole_winner(payout: Payout) -> int | None:
    """Of the main pot."""
    winners = payout.paid_from(0)
    return winners[0].seat if len(winners) == 1 else None


def entitled(play: Play) -> int | None:
    """The seat that is owed once it shows. Only that seat may learn of it sooner."""
    if not (play.deal.stakes.seven_deuce and play.outcome) or play.seven_deuce:
        return None
    seat = sole_winner(play.outcome.payout)
    return seat if seat and is_seven_deuce(play.hand.player(seat).hole) else None


def dues(table: Table, play: Play, winner: int) -> tuple[Share, ...]:
    """Chips brought since the hand are not at stake, and whoever has gone has none."""
    stacks = play.outcome.stacks if play.outcome else {}
    here = (seat for seat in stacks if seat != winner and _is_still_here(table, play, seat))
    amount = play.deal.stakes.seven_deuce
    owed = (Share(seat, min(amount, stacks[seat], table.seats[seat].stack)) for seat in here)
    return tuple(share for share in owed if share.amount)


def collect(table: Table) -> Table:
    """After any cards are turned up."""
    if (play := table.finished) is None or (seat := entitled(play)) is None:
        return table
    if not (play.is_face_up(seat) and _is_still_here(table, play, seat)):
        return table
    if not (paid := dues(table, play, seat)):
        return table
    taken = SevenDeuce(seat, paid)
    for number, change in taken.changes.items():
        payer = table.seats[number]
        table = table.with_seat(replace(payer, stack=payer.stack + change))
    table = table.with_finished(replace(play, seven_deuce=taken))
    return table.noting(TookSevenDeuce(play.deal, taken))


def _is_still_here(table: Table, play: Play, number: int) -> bool:
    seat = table.seats.get(number)
    return seat is not None and seat.person.id == play.deal.entrants[number].person.id
