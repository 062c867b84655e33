"""Copying the nights that were played here into the league, so that it need not add up sittings.

The copy cannot go stale: nothing changes a night once it and its tournaments are over. Only a
house table's finished hand can be voided, and a restore takes the copy back with the night.
"""

from sqlalchemy import Connection, Select, exists, func, select

from poker.services.home_games import results
from poker.services.league import arrivals, names, nights
from poker.store.models.games import NightRow
from poker.store.models.league import LeagueNightRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.tournament.state import Stage


def to_copy(connection: Connection, game_id: str) -> list[int]:
    """Their numbers, the earliest first."""
    return list(connection.scalars(_over_and_not_copied(game_id).order_by(NightRow.number)))


def copy(connection: Connection, game_id: str, number: int) -> None:
    """Nothing if another request has just done so."""
    if not connection.scalar(_over_and_not_copied(game_id).where(NightRow.number == number)):
        return
    night = connection.execute(select(NightRow).filter_by(game_id=game_id, number=number)).one()
    unit, nets = results.of_night(connection, game_id, number)
    name_ids = names.of_members(connection, game_id, nets)
    starts = arrivals.starts_of_night(connection, game_id, number)
    new = nights.New(
        # A game can be opened days before it is played.
        min((each.played_at for each in starts if each.played_at), default=night.opened_at),
        unit,
        {name_ids[person.id]: net for person, net in nets.items()},
        tournaments=_tournaments(connection, game_id, number, name_ids),
        is_for_fun=not night.is_settled,
        number=number,
        arrivals=arrivals.in_book(starts),
    )
    nights.add(connection, game_id, new)


def _over_and_not_copied(game_id: str) -> Select[int]:
    is_copied = exists().where(
        LeagueNightRow.game_id == game_id, LeagueNightRow.number == NightRow.number
    )
    # One that had not started is cancelled just after its game has ended.
    unfinished = select(TournamentRow.night).filter_by(game_id=game_id, ended_at=None)
    query = select(NightRow.number).filter_by(game_id=game_id).where(NightRow.ended_at.is_not(None))
    return query.where(~is_copied, NightRow.number.not_in(unfinished))


def _tournaments(
    connection: Connection, game_id: str, number: int, name_ids: dict[int, int]
) -> list[nights.Tournament]:
    """A cancelled one gives no points."""
    finished = select(TournamentRow.id).filter_by(
        game_id=game_id, night=number, stage=Stage.FINISHED
    )
    found = []
    for id in connection.scalars(finished.order_by(TournamentRow.id)).all():
        best = select(EntryRow.user_id, func.min(EntryRow.place), func.count())
        best = best.filter_by(tournament_id=id, is_refunded=False).group_by(EntryRow.user_id)
        rows = connection.execute(best).all()
        places = {name_ids[user_id]: place for user_id, place, _ in rows if place}
        found.append(nights.Tournament(sum(entries for _, _, entries in rows), places))
    return found
