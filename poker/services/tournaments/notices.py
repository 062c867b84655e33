"""What an entrant is told, on whichever page they open next."""

from collections.abc import Iterator
from datetime import UTC, datetime
from operator import attrgetter

from sqlalchemy import Connection

from poker.rules.money import Cents
from poker.services.messages import inbox
from poker.text.message import Message, sentences
from poker.tournament import facts
from poker.tournament.entry import Entry
from poker.tournament.state import Tournament

_prize_terms = attrgetter(
    *("guarantee", "added", "bounty", "is_progressive", "payouts", "reentries"),
    *("rebuys", "rebuy_price", "add_on_chips", "add_on_price"),
)


def tell(connection: Connection, tournament: Tournament, fact: facts.Fact, at: datetime) -> None:
    is_place = isinstance(fact, facts.Placed)
    kind = inbox.Kind.PLACE if is_place else inbox.Kind.LASTING
    link = f"/tournaments/{tournament.id}" if isinstance(fact, facts.Edited) else None
    for entry, news in _news(tournament, fact):
        inbox.tell(connection, entry.person.id, news, at, kind, link)


def _news(tournament: Tournament, fact: facts.Fact) -> Iterator[tuple[Entry, Message]]:
    name = tournament.structure.name
    match fact:
        case facts.Refunded(entry, because) if because:
            news = Message("no_longer_entered", name=name, because=because)
            yield entry, sentences(news, _refunded(tournament, entry))
        case facts.DoneForPlayer(entry, is_entering=True):
            cost = tournament.structure.currency.amount(entry.cost)
            yield entry, Message("entered_by_the_club", name=name, cost=cost)
        case facts.Disqualified(entry):
            news = Message("you_are_disqualified", name=name, because=entry.disqualified_because)
            refunded = None if entry.key in tournament.entries else _refunded(tournament, entry)
            yield entry, sentences(news, refunded)
        case facts.Placed(entry):
            is_last = entry.key == tournament.entries_of(entry.person.id)[-1].key
            if entry.prize or fact.was_still_in or is_last:
                yield entry, _of_place(tournament, fact)
        case facts.Repriced(entry, buy_in, fee):
            if entry.cost == tournament.structure.cost:
                news = Message("price_has_fallen", name=name)
            elif buy_in:  # and the other part has risen
                news = Message("buy_in_has_fallen", name=name)
            else:
                news = Message("fee_has_fallen", name=name)
            paid_back = None if tournament.game_id else _paid(tournament, buy_in + fee)
            yield entry, sentences(news, paid_back)
        case facts.Edited():
            for entry in tournament.entries.values():
                if changes := list(_changes(tournament, fact, entry)):
                    head, tail = Message("event_has_changed", name=name), Message("you_can_leave")
                    yield entry, sentences(head, *changes, tail)
        case facts.Told(sender, text):
            for entry in tournament.entries.values():
                if entry.exit is None:
                    yield entry, Message("word_to_entrants", name=name, sender=sender, text=text)


def _changes(tournament: Tournament, was: facts.Edited, entry: Entry) -> Iterator[Message]:
    old, new = was.structure, tournament.structure
    if tournament.starts_at and tournament.starts_at != was.starts_at:
        yield Message("now_starts_at", date=datetime.fromtimestamp(tournament.starts_at, UTC))
    if new.games != old.games and new.other_games:
        yield Message("games_are_now", games=new.games_in_full)
    elif new.games != old.games:
        yield Message("game_is_now", game=new.game.name)
    if (new.buy_in, new.fee) != (old.buy_in, old.fee):
        cost, paid = map(new.currency.amount, (new.cost, entry.cost))
        is_dearer = new.cost > entry.cost
        yield (
            Message("price_up", cost=cost, paid=paid)
            if is_dearer
            else Message("price_now", cost=cost)
        )
    if _prize_terms(new) != _prize_terms(old):
        yield Message("prize_terms_differ")


def _of_place(tournament: Tournament, fact: facts.Placed) -> Message:
    entry, name, entries = fact.entry, tournament.structure.name, len(tournament.entries)
    if fact.was_still_in:
        news = Message("cancelled_while_in", name=name)
    elif fact.is_shared:
        news = Message("you_finished_joint", place=entry.place, entries=entries, name=name)
    elif entry.place == 1:
        news = Message("you_won", name=name)
    else:
        news = Message("you_finished", place=entry.place, entries=entries, name=name)
    amount = tournament.structure.currency.amount(entry.bounties)
    bounties = Message("of_it_bounties", amount=amount) if entry.bounties else None
    return sentences(news, _paid(tournament, entry.won), bounties)


def _refunded(tournament: Tournament, entry: Entry) -> Message | None:
    """A home game's ledger pays nothing back: it leaves the entry out."""
    if tournament.game_id and entry.cost:
        return Message("entry_costs_nothing")
    return _paid(tournament, entry.cost)


def _paid(tournament: Tournament, paid: Cents) -> Message | None:
    if not paid:
        return None
    amount = tournament.structure.currency.amount(paid)
    if tournament.structure.currency.is_chips:
        return Message("chips_yours_in_ledger", amount=amount)
    if tournament.game_id:
        return Message("yours_in_ledger", amount=amount)
    return Message("went_to_balance", amount=amount)
