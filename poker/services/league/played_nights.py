"""Copying the nights that were played here into the league, so that it need not add up sittings.

The copy cannot go stale: nothing changes a night once it and its tournaments are over. Only a
house table's finished hand can be voided, and a restore takes the copy back with the night.
"""

from sqlalchemy import Connection, Select, case, exists, func, select

from poker.services.home_games import results
from poker.services.home_games.nights import Night
from poker.services.home_games.results import Results
from poker.services.league import arrivals, names, nights
from poker.store.models.games import NightRow
from poker.store.models.league import LeagueNightRow
from poker.store.models.tournaments import IS_DISQUALIFIED, EntryRow, TournamentRow
from poker.tournament.state import Stage

NIGHTS_AT_A_TIME = 10  # years of them can be due after an upgrade, and every table waits


def is_behind(connection: Connection, game_id: str) -> bool:
    return connection.scalar(_over_and_not_copied(game_id).limit(1)) is not None


def copy_some(connection: Connection, game_id: str) -> bool:
    """The earliest of those that are due. Returns whether there may be more."""
    due = _over_and_not_copied(game_id).order_by(NightRow.number).limit(NIGHTS_AT_A_TIME)
    if numbers := connection.scalars(due).all():
        found = reversed(results.of_nights(connection, game_id, *numbers).items())
        nights.add(connection, game_id, *(_copy(connection, game_id, *each) for each in found))
    return len(numbers) == NIGHTS_AT_A_TIME


def _copy(connection: Connection, game_id: str, night: Night, result: Results) -> nights.New:
    name_ids = names.of_members(connection, game_id, result.nets)
    starts = arrivals.starts_of_night(connection, game_id, night.number)
    return nights.New(
        # A game can be opened days before it is played.
        min((each.played_at for each in starts if each.played_at), default=night.opened_at),
        result.unit,
        {name_ids[person.id]: net for person, net in result.nets.items()},
        tournaments=_tournaments(connection, game_id, night.number, name_ids),
        is_for_fun=not night.is_settled,
        number=night.number,
        arrivals=arrivals.in_book(starts),
    )


def _over_and_not_copied(game_id: str) -> Select[int]:
    is_copied = exists().where(
        LeagueNightRow.game_id == game_id, LeagueNightRow.number == NightRow.number
    )
    # One that had not started is cancelled just after its game has ended.
    unfinished = select(TournamentRow.night).filter_by(game_id=game_id, ended_at=None)
    unfinished = unfinished.where(TournamentRow.night.is_not(None))  # as a series' next is not
    query = select(NightRow.number).filter_by(game_id=game_id).where(NightRow.ended_at.is_not(None))
    return query.where(~is_copied, NightRow.number.not_in(unfinished))


def _tournaments(
    connection: Connection, game_id: str, number: int, name_ids: dict[int, int]
) -> list[nights.Tournament]:
    """A cancelled one gives no points, and a disqualified player gets none."""
    finished = select(TournamentRow.id).filter_by(
        game_id=game_id, night=number, stage=Stage.FINISHED
    )
    found = []
    for id in connection.scalars(finished.order_by(TournamentRow.id)).all():
        scored = case((func.max(IS_DISQUALIFIED), None), else_=func.min(EntryRow.place))
        best = select(EntryRow.user_id, scored, func.count())
        best = best.filter_by(tournament_id=id, is_refunded=False).group_by(EntryRow.user_id)
        rows = connection.execute(best).all()
        places = {name_ids[user_id]: place for user_id, place, _ in rows if place}
        found.append(nights.Tournament(sum(entries for _, _, entries in rows), places))
    return found
