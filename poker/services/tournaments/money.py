"""Entries, refunds and prizes, between a player and a tournament's pool."""

from datetime import datetime

from sqlalchemy import Connection, insert, select, update

from poker.rules.money import Cents
from poker.services.accounts import guests
from poker.services.home_games import members
from poker.services.money import ledger
from poker.services.money.ledger import HOUSE, Account, Holder, Kind, Transfer
from poker.services.protection import admission
from poker.services.staff import site_settings
from poker.services.staff.roles import Role, role_of
from poker.services.tournaments.columns import NO_SEAT
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.entry import Entry
from poker.tournament.state import Tournament


def pool(tournament_id: int, game_id: str | None) -> Account:
    book = ledger.game_book(game_id) if game_id else ledger.SITE_BOOK
    return Account(Holder.POOL, str(tournament_id), book)


def check_entry(connection: Connection, tournament: Tournament, entry: Entry, at: datetime) -> None:
    if connection.scalar(select(EntryRow.id).filter_by(key=entry.key)):
        raise Refusal("paid_form_repeated")
    user_id, game_id, cost = entry.person.id, tournament.game_id, tournament.structure.cost
    if game_id and not members.person_in(connection, game_id, user_id):
        raise Refusal("no_longer_in_game")
    if game_id and not site_settings.load(connection).allows_home_games:
        raise Refusal("home_games_off_no_entries")
    if game_id and role_of(connection, user_id) is Role.GUEST:
        guests.check_allowed(connection)
    other = select(TournamentRow.name).join(EntryRow)
    if name := connection.scalar(
        other.where(EntryRow.user_id == user_id, EntryRow.ended_at.is_(None))
    ):
        raise Refusal("entered_elsewhere", name=name)
    worth = tournament.structure.currency.worth(cost)
    admission.check_buy_in(connection, user_id, worth, at, at_house=not game_id)
    if not game_id and cost > (
        balance := ledger.holding(connection, ledger.player_account(user_id)).balance
    ):
        raise Refusal("more_than_balance", balance=tournament.structure.currency.amount(balance))


def enter(connection: Connection, tournament: Tournament, entry: Entry, at: datetime) -> None:
    own, prize_pool = _accounts(tournament, entry)
    ledger.open_if_new(connection, own)
    structure = tournament.structure
    _move(connection, tournament, entry, Kind.ENTRY, (own, prize_pool), structure.buy_in, at)
    _move(connection, tournament, entry, Kind.ENTRY_FEE, (own, HOUSE), structure.fee, at)
    row = {"key": entry.key, "tournament_id": tournament.id, "user_id": entry.person.id}
    row |= {"is_staff": entry.is_staff, "cost": structure.cost, "entered_at": at}
    connection.execute(insert(EntryRow), row | NO_SEAT | {"is_refunded": False, "prize": 0})


def refund(connection: Connection, tournament: Tournament, entry: Entry, at: datetime) -> None:
    (own, prize_pool), structure = _accounts(tournament, entry), tournament.structure
    _move(connection, tournament, entry, Kind.ENTRY_REFUND, (prize_pool, own), structure.buy_in, at)
    _move(connection, tournament, entry, Kind.FEE_REFUND, (HOUSE, own), structure.fee, at)
    row = update(EntryRow).filter_by(key=entry.key)
    connection.execute(row.values(is_refunded=True, ended_at=at))


def pay_prize(connection: Connection, tournament: Tournament, entry: Entry, at: datetime) -> None:
    own, prize_pool = _accounts(tournament, entry)
    _move(connection, tournament, entry, Kind.PRIZE, (prize_pool, own), entry.prize, at)


def _accounts(tournament: Tournament, entry: Entry) -> tuple[Account, Account]:
    """The player's, and the pool's."""
    prize_pool = pool(tournament.id, tournament.game_id)
    return ledger.pocket(entry.person.id, prize_pool.book), prize_pool


def _move(
    connection: Connection,
    tournament: Tournament,
    entry: Entry,
    kind: Kind,
    accounts: tuple[Account, Account],
    amount: Cents,
    at: datetime,
) -> None:
    if amount:
        note = Message("tournament_number", name=tournament.structure.name, number=tournament.id)
        ledger.make(
            connection, Transfer(f"{kind}:{entry.key}", kind, *accounts, amount, note=note), at
        )
