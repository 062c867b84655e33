"""What a home game's invite link opens, and coming in by it."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from poker.home_game.people import Member
from poker.services.accounts import guests
from poker.services.home_games import game_names, games, members
from poker.services.next_nights import plans
from poker.services.protection import admission
from poker.services.staff import site_settings
from poker.services.tables import stored_tables
from poker.services.tournaments import summaries
from poker.services.tournaments.summaries import Summary
from poker.store.models.games import GameRow
from poker.table.seat import Person
from poker.table.settings import Settings
from poker.text.message import Message
from poker.text.refusal import Refusal


class Invite(NamedTuple):
    game_id: str
    settings: Settings  # of its first table
    host: Person
    has_ended: bool  # with no date to meet again
    is_settled: bool
    tournament: Summary | None  # that is open
    next_night: datetime | None


class NameTaken(game_names.NameRefusal):
    def __init__(self, holder: Member) -> None:
        super().__init__(Message("name_taken", name=holder.person.name))
        self.holder = holder


def find(connection: Connection, token: str) -> Invite | None:
    game_id = connection.scalar(select(GameRow.id).filter_by(invite=token))
    if game_id is None or (game := games.find(connection, game_id)) is None:
        return None
    settings = stored_tables.of_game(connection, game_id)[0]
    tournament = summaries.to_join(connection, game_id)
    next_night = plan.starts_at if (plan := plans.coming(connection, game_id)) else None
    has_ended = not (game.is_open or next_night or tournament)
    return Invite(game_id, settings, game.host, has_ended, game.is_settled, tournament, next_night)


def check(connection: Connection, token: str, user_id: int | None, now: datetime) -> str:
    """Whether it lets this user in, or with None anyone at all. Returns the game's id."""
    if (invite := find(connection, token)) is None:
        raise Refusal("invite_replaced")
    if not site_settings.load(connection).allows_home_games:
        raise Refusal("home_games_turned_off")
    if user_id and members.was_removed(connection, invite.game_id, user_id):
        raise Refusal("invite_after_removal")
    if invite.has_ended:
        raise Refusal("invite_to_ended_game", host=invite.host.name)
    if user_id:
        admission.check_not_stopped(connection, user_id, now)
    return invite.game_id


def accept(connection: Connection, token: str, user: Person, now: datetime) -> None:
    """For someone with an account, who comes in under its name."""
    members.add(connection, check(connection, token, user.id, now), user, now)


def accept_as_guest(
    connection: Connection, token: str, typed: str, user_id: int | None, now: datetime
) -> int:
    """Returns the guest's id: `user_id`, or without one a new guest's."""
    game_id, name = check(connection, token, user_id, now), game_names.clean(typed)
    guests.check_allowed(connection)
    holder = members.named(connection, game_id, name)
    if holder and holder.person.id != user_id:
        raise NameTaken(holder)
    user_id = user_id or guests.create(connection, name, now)
    members.add(connection, game_id, Person(user_id, name), now)
    return user_id
