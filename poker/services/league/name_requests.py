"""A member says that an imported or typed name is theirs. The host's yes is a merge."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from poker.league.players import Player, by_name_id
from poker.services.home_games import games, members
from poker.services.league import names
from poker.services.league.careers import Played
from poker.services.messages import inbox
from poker.store.models.games import MemberRow
from poker.store.models.league import LeagueNameRow, NameRequestRow
from poker.table.seat import Person
from poker.text.message import Message
from poker.text.refusal import Refusal

MOST_EACH = 5


class Request(NamedTuple):
    member: Person
    player: Player


class Question(NamedTuple):
    """A request, as the host sees it."""

    member: Person
    player: Player
    has_rival: bool
    nights_met: int  # with the member, or with another name that they ask for

    @property
    def is_plain(self) -> bool:
        return not (self.has_rival or self.nights_met)


def free(everyone: list[Player]) -> list[Player]:
    """Those who are no member yet, in alphabetical order."""
    found = (each for each in everyone if not each.user_ids)
    return sorted(found, key=lambda each: each.name.casefold())


def waiting(connection: Connection, game_id: str) -> list[Request]:
    """The earliest first. One lapses if its member is removed, or its name goes to a member."""
    is_theirs = (MemberRow.game_id == game_id) & (MemberRow.user_id == NameRequestRow.user_id)
    query = select(MemberRow.user_id, MemberRow.name, NameRequestRow.name_id)
    query = query.select_from(NameRequestRow).join(LeagueNameRow).join(MemberRow, is_theirs)
    query = query.where(LeagueNameRow.game_id == game_id, MemberRow.removed_at.is_(None))
    if not (rows := connection.execute(query.order_by(NameRequestRow.asked_at)).all()):
        return []
    free_players = free(names.players_of(connection, game_id))
    player_of = {name.id: player for player in free_players for name in player.names}
    found = (Request(Person(id, name), player_of[at]) for id, name, at in rows if at in player_of)
    return list(dict.fromkeys(found))


def questions(connection: Connection, game_id: str) -> list[Question]:
    if not (requests := waiting(connection, game_id)):
        return []
    own = {id: each for each in names.players_of(connection, game_id) for id in each.user_ids}
    played = Played(connection, (x for who, name in requests for x in (name, own.get(who.id))))
    askers, found = Counter(each.player.id for each in requests), []
    for member, player in requests:
        others = [x.player for x in requests if x.member == member and x.player != player]
        theirs = played.nights(own.get(member.id)).union(*map(played.nights, others))
        met = len(theirs & played.nights(player))
        found.append(Question(member, player, askers[player.id] > 1, met))
    return found


def ask(connection: Connection, game_id: str, user_id: int, name_id: int, now: datetime) -> None:
    member = members.current(connection, game_id, user_id)
    player = next((x for x in free(names.players_of(connection, game_id)) if x.id == name_id), None)
    if player is None:
        raise Refusal("league_name_not_free")
    own = [each for each in waiting(connection, game_id) if each.member == member]
    if (request := Request(member, player)) in own:
        return None
    if len(own) >= MOST_EACH:
        raise Refusal("league_too_many_requests", most=MOST_EACH)
    hosts, news = _hosts(connection, game_id), _news(connection, game_id, request)
    if user_id in hosts:
        return _grant(connection, game_id, request)
    row = {"name_id": name_id, "user_id": user_id, "asked_at": now}
    connection.execute(insert(NameRequestRow), row)
    for host_id in hosts:
        link = f"/games/{game_id}/standings"
        inbox.tell(connection, host_id, news, now, inbox.Kind.PASSING, link)
    return None


def withdraw(connection: Connection, game_id: str, user_id: int, name_id: int) -> None:
    for request in waiting(connection, game_id):
        if (request.member.id, request.player.id) == (user_id, name_id):
            _close(connection, game_id, request)


def answer(
    connection: Connection, game_id: str, asker: str, name_id: int, is_yes: bool, now: datetime
) -> None:
    """`asker` is their name in the game. Nothing if it has been answered or withdrawn."""
    rivals = [each for each in waiting(connection, game_id) if each.player.id == name_id]
    if (request := next((each for each in rivals if each.member.name == asker), None)) is None:
        return
    game, name = _game(connection, game_id).name, request.player.name
    for each in rivals if is_yes else [request]:
        _close(connection, game_id, each)
        is_theirs = is_yes and each is request
        news = Message(
            "league_name_given" if is_theirs else "league_name_denied", name=name, game=game
        )
        inbox.tell(connection, each.member.id, news, now, inbox.Kind.PASSING)
    if is_yes:
        _grant(connection, game_id, request)


def approve_all(connection: Connection, game_id: str, seen: Collection[str], now: datetime) -> None:
    """Only those that the host saw, each as `<name's id> <asker>`, and that are still plain."""
    for each in questions(connection, game_id):
        if each.is_plain and f"{each.player.id} {each.member.name}" in seen:
            answer(connection, game_id, each.member.name, each.player.id, True, now)


def merge(connection: Connection, game_id: str, key: str, into_key: str) -> None:
    """A merge that gives a name to a member also ends the requests for it."""
    before = waiting(connection, game_id)
    names.merge(connection, game_id, key, into_key)
    still_free = by_name_id(free(names.players_of(connection, game_id)))
    for request in before:
        if request.player.id not in still_free:
            _close(connection, game_id, request)


def _grant(connection: Connection, game_id: str, request: Request) -> None:
    own = names.of_member(connection, game_id, request.member)
    merge(connection, game_id, str(request.player.id), str(own))


def _close(connection: Connection, game_id: str, request: Request) -> None:
    asked = delete(NameRequestRow).filter_by(user_id=request.member.id)
    connection.execute(asked.where(NameRequestRow.name_id.in_(x.id for x in request.player.names)))
    inbox.take_back(connection, _hosts(connection, game_id), _news(connection, game_id, request))


def _news(connection: Connection, game_id: str, request: Request) -> Message:
    asker, name, game = request.member.name, request.player.name, _game(connection, game_id).name
    return Message("league_name_asked", asker=asker, name=name, game=game)


def _hosts(connection: Connection, game_id: str) -> list[int]:
    game, everyone = _game(connection, game_id), members.of_game(connection, game_id)
    return [
        x.person.id for x in everyone if game.league_is_kept_by(x.person.id) and not x.is_removed
    ]


def _game(connection: Connection, game_id: str) -> games.Game:
    if (game := games.find(connection, game_id)) is None:
        raise LookupError(game_id)
    return game
