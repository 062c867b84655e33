"""A home game's series, and the game's nights.

A series' tournament is in no night while it waits, so that last week's can end and be settled.
As it starts it joins the night that is open, or else opens a new one.
"""

from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select, update

from poker.home_game.absence import ABANDONED_AFTER
from poker.home_game.people import Member
from poker.services.home_games import games, members
from poker.services.protection import restrictions
from poker.services.series.reading import IS_WAITING
from poker.store.models.games import GameRow
from poker.store.models.tournaments import TournamentRow
from poker.text.refusal import Refusal
from poker.tournament.state import Stage, Tournament

NEAR = timedelta(hours=1)  # before the next one's start, by when the night before must be over


def hosts(connection: Connection, game_id: str) -> list[Member]:
    """Who may change its series: the host first, and no stand-in."""
    if (game := games.find(connection, game_id)) is None:
        return []
    ids = dict.fromkeys((game.stands_in_for or game.host.id, game.owner_id, *game.co_host_ids))
    found = (members.find(connection, game_id, id) for id in ids)
    return [each for each in found if each and not (each.is_removed or each.is_closed)]


def is_host(connection: Connection, game_id: str, user_id: int) -> bool:
    return any(each.person.id == user_id for each in hosts(connection, game_id))


def may_run(connection: Connection, tournament: Tournament, user_id: int) -> bool:
    """A private tournament. Whoever stands in for the host tonight has no say in next week's."""
    if tournament.game_id is None:
        return False
    if not tournament.is_in_a_night:
        return is_host(connection, tournament.game_id, user_id)
    game = games.find(connection, tournament.game_id)
    return game is not None and game.is_hosted_by(user_id)


def has_a_host(connection: Connection, game_id: str, now: datetime) -> bool:
    """One who could open the game themselves."""
    return any(
        not (each.is_guest or restrictions.stopping_play(connection, each.person.id, now))
        for each in hosts(connection, game_id)
    )


def is_for_a_later_night(connection: Connection, tournament_id: int) -> bool:
    return connection.scalar(select(TournamentRow.night).filter_by(id=tournament_id)) is None


def join_night(connection: Connection, tournament_id: int, game_id: str, at: datetime) -> None:
    """As it starts, since a night that has ended has its payments written down."""
    if (game := games.find(connection, game_id)) is None:
        return
    if not game.is_open:
        if not is_for_a_later_night(connection, tournament_id):
            raise Refusal("game_ended")  # just now, and that is about to cancel it
        host_id = next((each.person.id for each in hosts(connection, game_id)), game.host.id)
        games.begin_night(connection, game, at, host_id=host_id, stands_in_for=None)
    night = game.night if game.is_open else game.night + 1
    connection.execute(update(TournamentRow).filter_by(id=tournament_id).values(night=night))


def is_night_over(connection: Connection, game_id: str, now: datetime) -> bool:
    """Whether tonight has had a series' tournament, which the next should not share a ledger with.

    It goes by the date, since a host's own server may be off from one week to the next.
    """
    row = TournamentRow
    tonight = select(GameRow.night).filter_by(id=game_id).scalar_subquery()
    last = select(func.max(row.ended_at)).filter_by(game_id=game_id, night=tonight)
    if (ended_at := connection.scalar(last.where(row.series_id.is_not(None)))) is None:
        return False
    if now >= ended_at + timedelta(seconds=ABANDONED_AFTER):
        return True
    waiting = select(row.id).filter_by(game_id=game_id, night=None)
    played = select(row.series_id).filter_by(game_id=game_id, night=tonight)
    again = waiting.where(IS_WAITING, row.series_id.in_(played), row.starts_at <= now + NEAR)
    return connection.execute(again).first() is not None


def with_series_under_way(connection: Connection) -> set[str]:
    row = TournamentRow
    query = select(row.game_id, row.series_id).where(row.stage.in_((Stage.RUNNING, Stage.PAUSED)))
    return {game_id for game_id, series_id in connection.execute(query) if game_id and series_id}
