"""Opening home games, for a first night or another, and finding them again."""

import secrets
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import JSON, Connection, Select, func, insert, select, update
from sqlalchemy.orm import aliased

from poker.home_game.state import HomeGame, Stage
from poker.rules.units import Unit
from poker.services import events
from poker.services.home_games import game_book, game_names, members, nights, saving
from poker.services.messages import inbox
from poker.services.next_nights import plans
from poker.services.protection import admission
from poker.services.staff import site_settings
from poker.services.tables import stored_tables
from poker.store.models.games import GameRow, MemberRow, NightRow
from poker.store.models.series import SeriesRow
from poker.table.seat import Person
from poker.table.settings import Settings, State
from poker.text.message import Message
from poker.text.refusal import Refusal

_HAS_SERIES = GameRow.id.in_(select(SeriesRow.game_id).filter_by(stopped_at=None))


class Game(NamedTuple):
    id: str
    name: str
    host: Person
    owner_id: int
    invite: str
    night: int
    opened_at: datetime  # for that night
    stage: Stage
    is_settled: bool  # that night
    currency: Unit  # likewise
    co_host_ids: frozenset[int]
    stands_in_for: int | None  # the host whose absence passed hosting on, that night or earlier

    @property
    def is_open(self) -> bool:
        return self.stage is not Stage.ENDED

    def is_hosted_by(self, person_id: int) -> bool:
        return person_id == self.host.id or person_id in self.co_host_ids

    def is_run_by(self, person_id: int) -> bool:
        """Also by those from whom hosting has passed on, as when they went home early."""
        return self.is_hosted_by(person_id) or person_id in (self.owner_id, self.stands_in_for)

    def league_is_kept_by(self, person_id: int) -> bool:
        """Not by a stand-in: nobody chose them, and a night that is removed is gone."""
        is_stand_in = self.stands_in_for is not None and person_id == self.host.id
        return person_id in self.co_host_ids or (self.is_run_by(person_id) and not is_stand_in)

    def may_be_reopened_by(self, person_id: int) -> bool:
        return not self.is_open and self.is_run_by(person_id)


def fresh_id() -> str:
    return f"game-{secrets.token_hex(5)}"


def fresh_invite() -> str:
    return secrets.token_urlsafe(16)


def check_may_open(
    connection: Connection, user_id: int, at: datetime, game_id: str | None = None
) -> None:
    """A new game, or that one again."""
    if not site_settings.load(connection).allows_home_games:
        raise Refusal("home_games_off")
    admission.check_may_play(connection, user_id, at, at_house=False)
    if not _has_room(connection, user_id, game_id):
        count = site_settings.load(connection).games_per_host
        if connection.scalar(select(GameRow.id).filter_by(owner_id=user_id).where(_HAS_SERIES)):
            raise Refusal("too_many_games_with_series", count=count)
        raise Refusal("too_many_games", count=count)


def _has_room(connection: Connection, user_id: int, game_id: str | None) -> bool:
    """A game with a series keeps its place between nights, since it reopens by itself."""
    own = select(func.count()).where(GameRow.owner_id == user_id, GameRow.id != (game_id or ""))
    own = own.where((GameRow.stage != Stage.ENDED) | _HAS_SERIES)
    return connection.execute(own).scalar_one() < site_settings.load(connection).games_per_host


def create(
    connection: Connection,
    settings: Settings,
    host: Person,
    at: datetime,
    needs_approval: bool = False,
    is_settled: bool = True,
) -> None:
    """With a first table, whose id and name it shares."""
    game_id = settings.id
    game = HomeGame(game_id, settings.name, host, {}, needs_approval=needs_approval)
    row = {"id": game_id, "owner_id": host.id, "invite": fresh_invite(), "night": 1}
    connection.execute(insert(GameRow), row | saving.columns(game))
    stored_tables.create_table(connection, replace(settings, game_id=game_id), at)
    nights.begin(connection, game_id, 1, at, is_settled, settings.currency)
    member = {"user_id": host.id, "name": host.name, "folded_name": game_names.fold(host.name)}
    member |= {"is_creator": True}
    connection.execute(insert(MemberRow), {"game_id": game_id, "joined_at": at, **member})


def reopen(connection: Connection, game_id: str, user_id: int, at: datetime) -> None:
    """With its settings, members and link, and an empty ledger. Nothing if it is open already."""
    if (game := find(connection, game_id)) is None or game.is_open:
        return
    if not (game.may_be_reopened_by(user_id) and members.person_in(connection, game_id, user_id)):
        raise Refusal("only_host_reopens")
    check_may_open(connection, user_id, at, game_id)
    host_id, stands_in_for = _next_host(connection, game, user_id)
    if not _has_room(connection, host_id, game_id):
        raise Refusal("host_has_too_many_games")
    begin_night(
        connection, game, at, host_id=host_id, owner_id=host_id, stands_in_for=stands_in_for
    )


def begin_night(connection: Connection, game: Game, at: datetime, **hosts: int | None) -> None:
    """Of a game that has ended. `hosts` are the columns that say who has it."""
    game_id, night = game.id, game.night + 1
    first, *_ = stored_tables.of_game(connection, game_id)
    stored_tables.update_table(connection, replace(first, state=State.OPEN))
    row = update(GameRow).filter_by(id=game_id)
    connection.execute(row.values(night=night, stage=Stage.NOT_STARTED, **hosts))
    nights.begin(connection, game_id, night, at, game.is_settled, game.currency)
    everyone = [each.person.id for each in members.of_game(connection, game_id)]
    inbox.take_back(connection, everyone, Message("game_has_ended", game=game.name))
    plans.meet(connection, game_id, at)
    events.add(connection, events.GameOpened(game_id))


def _next_host(connection: Connection, game: Game, opener_id: int) -> tuple[int, int | None]:
    """And whom they stand in for. Nobody loses their game because somebody else opened it."""

    def is_there(user_id: int | None) -> bool:
        member = members.find(connection, game.id, user_id) if user_id else None
        return member is not None and not (member.is_removed or member.is_closed)

    opens_for_owner = opener_id not in (game.host.id, game.stands_in_for)
    host_id = game.owner_id if opens_for_owner and is_there(game.owner_id) else opener_id
    still_stands_in = host_id == game.host.id and is_there(game.stands_in_for)
    return host_id, game.stands_in_for if still_stands_in else None


def check_runs(connection: Connection, game_id: str, user_id: int) -> None:
    """For what a host does between nights too, such as setting the next one."""
    if not ((game := find(connection, game_id)) and game.is_run_by(user_id)):
        raise Refusal("host_only")
    if not members.person_in(connection, game_id, user_id):
        raise Refusal("host_only")


def check_keeps_league(connection: Connection, game_id: str, user_id: int) -> None:
    check_runs(connection, game_id, user_id)
    if not ((game := find(connection, game_id)) and game.league_is_kept_by(user_id)):
        raise Refusal("host_only")


def find(connection: Connection, game_id: str) -> Game | None:
    row = connection.execute(_games().where(GameRow.id == game_id)).first()
    return _game(row) if row else None


def of_member(connection: Connection, user_id: int) -> list[Game]:
    """The latest first."""
    own = select(MemberRow.game_id).filter_by(user_id=user_id, removed_at=None)
    query = _games().where(GameRow.id.in_(own)).order_by(NightRow.opened_at.desc())
    return [_game(row) for row in connection.execute(query)]


def left_by(connection: Connection, user_id: int) -> list[Game]:
    """Those that they are out of, but have played in or only need confirming in."""
    out = select(MemberRow.game_id, MemberRow.is_unconfirmed).filter_by(user_id=user_id)
    ids = [
        id
        for id, is_unconfirmed in connection.execute(out.where(MemberRow.removed_at.is_not(None)))
        if is_unconfirmed or game_book.nights_kept(connection, id, user_id)
    ]
    query = _games().where(GameRow.id.in_(ids)).order_by(NightRow.opened_at.desc())
    return [_game(row) for row in connection.execute(query)]


def _games() -> Select[*tuple[Any, ...]]:
    is_host = (MemberRow.game_id == GameRow.id) & (MemberRow.user_id == GameRow.host_id)
    is_latest = (NightRow.game_id == GameRow.id) & (NightRow.number == GameRow.night)
    other = aliased(MemberRow)
    co_hosts = select(func.json_group_array(other.user_id, type_=JSON)).where(
        other.game_id == GameRow.id, other.is_co_host, other.removed_at.is_(None)
    )
    return (
        select(GameRow, MemberRow.name.label("host_name"), NightRow.opened_at)
        .add_columns(co_hosts.scalar_subquery().label("co_host_ids"))
        .add_columns(NightRow.is_settled, NightRow.currency)
        .select_from(GameRow)
        .join(MemberRow, is_host)
        .join(NightRow, is_latest)
    )


def _game(row: Any) -> Game:
    host, stage = Person(row.host_id, row.host_name), Stage(row.stage)
    tonight = row.night, row.opened_at, stage, row.is_settled, row.currency
    other_hosts = frozenset(row.co_host_ids), row.stands_in_for
    return Game(row.id, row.name, host, row.owner_id, row.invite, *tonight, *other_hosts)
