"""What an entrant is told, on whichever page they open next."""

from poker.rules.money import Cents
from poker.text.message import Message, sentences
from poker.tournament.facts import Placed, Refunded
from poker.tournament.state import Tournament


def of_refund(tournament: Tournament, fact: Refunded) -> Message:
    name, cost = tournament.structure.name, tournament.structure.cost
    news = Message("no_longer_entered", name=name, because=fact.because)
    return sentences(news, _paid(tournament, cost))


def of_place(tournament: Tournament, fact: Placed) -> Message:
    name, place, entries = tournament.structure.name, fact.entry.place, len(tournament.entries)
    if fact.was_still_in:
        news = Message("cancelled_while_in", name=name)
    elif place == 1:
        news = Message("you_won", name=name)
    elif fact.is_shared:
        news = Message("you_finished_joint", place=place, entries=entries, name=name)
    else:
        news = Message("you_finished", place=place, entries=entries, name=name)
    return sentences(news, _paid(tournament, fact.entry.prize))


def _paid(tournament: Tournament, paid: Cents) -> Message | None:
    if not paid:
        return None
    amount = tournament.structure.currency.amount(paid)
    if tournament.structure.currency.is_chips:
        return Message("chips_yours_in_ledger", amount=amount)
    if tournament.game_id:
        return Message("yours_in_ledger", amount=amount)
    return Message("went_to_balance", amount=amount)
