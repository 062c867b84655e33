"""A series that staff put together, such as a Winter Series."""

from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, delete, func, insert, select, update

from poker.league.points import Formula
from poker.services.leaderboards import months, recurring
from poker.services.leaderboards.scope import Scope, Scoring, midnight
from poker.services.staff import staff_log
from poker.store.models.leaderboards import NamedSeriesRow
from poker.store.models.tournaments import TournamentRow
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.state import Stage

MOST_KEPT = 200
SINGLES_OFFERED = 150  # more than can be open at once


class Plan(NamedTuple):
    name: str
    first_day: date
    last_day: date
    zone: str
    scoring: Scoring
    series_ids: tuple[int, ...] = ()
    tournament_ids: tuple[int, ...] = ()

    @property
    def begins_at(self) -> datetime:
        return midnight(self.first_day, self.zone)

    @property
    def ends_at(self) -> datetime:
        return midnight(self.last_day + timedelta(days=1), self.zone)

    @property
    def scope(self) -> Scope:
        chosen = self.series_ids, self.tournament_ids
        return Scope(self.scoring, self.begins_at, self.ends_at, *chosen)


class Named(NamedTuple):
    id: int
    plan: Plan


class Single(NamedTuple):
    """A scheduled tournament of the house that does not recur."""

    id: int
    name: str
    starts_at: datetime
    is_cancelled: bool


_START = func.coalesce(TournamentRow.started_at, TournamentRow.starts_at)
_SINGLES: Select[*tuple[Any, ...]] = (
    select(TournamentRow.id, TournamentRow.name, _START, TournamentRow.stage == Stage.CANCELLED)
    .filter_by(game_id=None, series_id=None)
    .where(TournamentRow.starts_at.is_not(None))
)


def find(connection: Connection, id: int) -> Named | None:
    row = connection.execute(select(NamedSeriesRow).filter_by(id=id)).first()
    return _named(row) if row else None


def every(connection: Connection) -> list[Named]:
    """The last to end first."""
    query = select(NamedSeriesRow).order_by(NamedSeriesRow.last_day.desc(), NamedSeriesRow.id)
    return [_named(row) for row in connection.execute(query)]


def singles(connection: Connection, ids: tuple[int, ...]) -> list[Single]:
    """The soonest first."""
    query = _SINGLES.where(TournamentRow.id.in_(ids)).order_by(_START)
    return [Single._make(row) for row in connection.execute(query)]


def singles_to_offer(connection: Connection, chosen: tuple[int, ...]) -> list[Single]:
    """The latest first. It may go through every sit-and-go, so it is a long read."""
    newest = _SINGLES.where(TournamentRow.stage != Stage.CANCELLED).order_by(_START.desc())
    ids = connection.scalars(newest.limit(SINGLES_OFFERED)).all()
    return singles(connection, (*ids, *chosen))[::-1]


def create(connection: Connection, staff_id: int, plan: Plan, now: datetime) -> int:
    if len(every(connection)) >= MOST_KEPT:
        raise Refusal("board_too_many", most=MOST_KEPT)
    _check(connection, plan, None)
    made = insert(NamedSeriesRow).values(_columns(plan)).returning(NamedSeriesRow.id)
    _log(connection, staff_id, Message("log_board_created", name=plan.name), plan, now)
    return connection.execute(made).scalar_one()


def edit(connection: Connection, staff_id: int, seen: Named, plan: Plan, now: datetime) -> None:
    if find(connection, seen.id) != seen:
        raise Refusal("board_changed_meanwhile")
    if plan != seen.plan:
        _check(connection, plan, seen.id)
        connection.execute(update(NamedSeriesRow).filter_by(id=seen.id), _columns(plan))
        _log(connection, staff_id, Message("log_board_edited", name=plan.name), plan, now)


def remove(connection: Connection, staff_id: int, id: int, now: datetime) -> None:
    if gone := find(connection, id):
        connection.execute(delete(NamedSeriesRow).filter_by(id=id))
        _log(
            connection, staff_id, Message("log_board_deleted", name=gone.plan.name), gone.plan, now
        )


def _check(connection: Connection, plan: Plan, id: int | None) -> None:
    if plan.last_day < plan.first_day:
        raise Refusal("board_ends_first")
    for other in every(connection):
        if other.id != id and other.plan.name.casefold() == plan.name.casefold():
            raise Refusal("board_name_taken", name=other.plan.name)
    chosen = singles(connection, plan.tournament_ids)
    of_house = {each.id for each in recurring.of_house(connection)}
    if len(chosen) != len(plan.tournament_ids) or not of_house.issuperset(plan.series_ids):
        raise Refusal("board_event_unknown")
    for each in chosen:
        if not plan.begins_at <= each.starts_at < plan.ends_at:
            raise Refusal("board_event_outside", name=each.name)


def _log(connection: Connection, staff_id: int, action: Message, plan: Plan, at: datetime) -> None:
    first, last, scoring = str(plan.first_day), str(plan.last_day), months.in_words(plan.scoring)
    events = len(plan.series_ids) + len(plan.tournament_ids)
    chosen = Message("log_board_events", count=events) if events else Message("log_board_all")
    detail = Message(
        "log_board_detail", first=first, last=last, zone=plan.zone, events=chosen, scoring=scoring
    )
    staff_log.record(connection, staff_id, action, at, detail=detail)


def _columns(plan: Plan) -> dict[str, Any]:
    row = plan._asdict() | plan.scoring._asdict()
    del row["scoring"]
    return row


def _named(row: Any) -> Named:
    scoring = Scoring(Formula(row.formula), row.least_players, row.best_of)
    chosen = tuple(row.series_ids), tuple(row.tournament_ids)
    return Named(row.id, Plan(row.name, row.first_day, row.last_day, row.zone, scoring, *chosen))
