"""The transfers between a tournament's pool, its players and the house.

The pool's account holds the bounties too. A player's transfer has the key `kind:entry`, and one
that can recur adds `#` and what tells it apart.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple, assert_never

from sqlalchemy import Connection

from poker.rules.money import Cents
from poker.services.money import ledger
from poker.services.money.ledger import HOUSE, Account, Holder, Kind, Transfer
from poker.text.message import Message
from poker.tournament import facts
from poker.tournament.state import Tournament


class _Move(NamedTuple):
    kind: Kind
    source: Account
    target: Account
    amount: Cents
    occasion: str = ""


def pool(tournament_id: int, game_id: str | None) -> Account:
    book = ledger.game_book(game_id) if game_id else ledger.SITE_BOOK
    return Account(Holder.POOL, str(tournament_id), book)


def entry_of(transfer_key: str) -> str:
    return transfer_key.partition(":")[2].partition("#")[0]


def pay(connection: Connection, tournament: Tournament, fact: facts.Payment, at: datetime) -> None:
    prize_pool = pool(tournament.id, tournament.game_id)
    if isinstance(fact, facts.HouseAdded):
        whose, moves = str(tournament.id), [_Move(Kind.OVERLAY, HOUSE, prize_pool, fact.amount)]
    elif isinstance(fact, facts.HouseRepaid):
        back = _Move(Kind.OVERLAY_RETURNED, prize_pool, HOUSE, fact.amount)
        whose, moves = str(tournament.id), [back]
    else:
        own = ledger.pocket(fact.entry.person.id, prize_pool.book)
        ledger.open_if_new(connection, own)
        whose, moves = fact.entry.key, list(_moves(fact, own, prize_pool))
    note = Message("tournament_number", name=tournament.structure.name, number=tournament.id)
    for kind, source, target, amount, occasion in moves:
        if amount:
            key = f"{kind}:{whose}#{occasion}" if occasion else f"{kind}:{whose}"
            ledger.make(connection, Transfer(key, kind, source, target, amount, note=note), at)


def _moves(fact: facts.PlayersPayment, own: Account, pool: Account) -> Iterator[_Move]:
    entry = fact.entry
    match fact:
        case facts.Entered():
            yield _Move(Kind.ENTRY, own, pool, entry.buy_in)
            yield _Move(Kind.ENTRY_FEE, own, HOUSE, entry.fee)
        case facts.Refunded():
            yield _Move(Kind.ENTRY_REFUND, pool, own, entry.buy_in)
            yield _Move(Kind.FEE_REFUND, HOUSE, own, entry.fee)
        case facts.Repriced(_, buy_in, fee):
            yield _Move(Kind.ENTRY_REFUND, pool, own, buy_in, f"to-{entry.buy_in}")
            yield _Move(Kind.FEE_REFUND, HOUSE, own, fee, f"to-{entry.fee}")
        case facts.BoughtChips(_, price, True):
            yield _Move(Kind.ADD_ON, own, pool, price)
        case facts.BoughtChips(_, price):
            yield _Move(Kind.REBUY, own, pool, price, str(entry.rebuys))
        case facts.BountyPaid(_, amount, loser):
            kind = Kind.OWN_BOUNTY if loser.key == entry.key else Kind.BOUNTY
            yield _Move(kind, pool, own, amount, str(entry.bounties))
        case facts.DealPaid(_, amount):
            yield _Move(Kind.DEAL, pool, own, amount, str(entry.deal))
        case facts.Placed():
            yield _Move(Kind.PRIZE, pool, own, entry.prize - (entry.deal or 0))
        case _:
            assert_never(fact)
