"""Whether someone may pay for an entry, a rebuy or an add-on, and who is free to start."""

from datetime import datetime

from sqlalchemy import Connection, select

from poker.rules.money import Cents
from poker.services.accounts import guests
from poker.services.home_games import members
from poker.services.money import ledger
from poker.services.protection import admission
from poker.services.staff import site_settings
from poker.services.staff.roles import Role, role_of
from poker.store.models.tournaments import HAS_SEAT, EntryRow, TournamentRow
from poker.text.refusal import Refusal
from poker.tournament.entry import Entry
from poker.tournament.state import Tournament


class StillPlaying(Exception):
    """Entrants of a tournament that is starting, who are still in another."""

    def __init__(self, person_ids: frozenset[int]) -> None:
        self.person_ids = person_ids


def check_all_are_free(connection: Connection, tournament: Tournament) -> None:
    entrants = [entry.person.id for entry in tournament.entries.values()]
    playing = select(EntryRow.user_id).where(HAS_SEAT, EntryRow.user_id.in_(entrants))
    if busy := frozenset(connection.scalars(playing)):
        raise StillPlaying(busy)


def check_entry(
    connection: Connection, tournament: Tournament, entry: Entry, is_late: bool, at: datetime
) -> None:
    if connection.scalar(select(EntryRow.id).filter_by(key=entry.key)):
        raise Refusal("paid_form_repeated")
    user_id, game_id = entry.person.id, tournament.game_id
    if game_id and not site_settings.load(connection).allows_home_games:
        raise Refusal("home_games_off_no_entries")
    if game_id and role_of(connection, user_id) is Role.GUEST:
        guests.check_allowed(connection)
    admission.check_in_group(connection, user_id, tournament.structure.group_id)
    playing = select(TournamentRow.name).join(EntryRow).where(EntryRow.user_id == user_id, HAS_SEAT)
    if is_late and (name := connection.scalar(playing)):
        raise Refusal("playing_in_another", name=name)
    check_may_pay(connection, tournament, user_id, entry.cost, at)


def check_may_pay(
    connection: Connection, tournament: Tournament, user_id: int, price: Cents, at: datetime
) -> None:
    game_id, currency = tournament.game_id, tournament.structure.currency
    if game_id and not members.person_in(connection, game_id, user_id):
        raise Refusal("no_longer_in_game")
    admission.check_buy_in(connection, user_id, currency.worth(price), at, at_house=not game_id)
    if not game_id:
        balance = ledger.holding(connection, ledger.player_account(user_id)).balance
        if price > balance:
            raise Refusal("more_than_balance", balance=currency.amount(balance))
