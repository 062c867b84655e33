"""A board as one player may see it, worked out afresh from the entries. It is a long read.

A field is counted in players, each at their best place, so that a re-entry buys no points.
"""

from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    CTE,
    ColumnElement,
    Connection,
    Integer,
    Select,
    case,
    cast,
    exists,
    func,
    literal,
    or_,
    select,
)

from poker.league.points import Formula
from poker.league.standings import ranks
from poker.services.leaderboards import opt_outs
from poker.services.leaderboards.scope import Scope
from poker.services.staff import site_settings
from poker.store.models import UserRow
from poker.store.models.leaderboards import OptOutRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.tournament.state import Stage

RESULTS_SHOWN = 50
_DIGITS = 4  # enough for the points of any place


class Line(NamedTuple):
    rank: int
    user_id: int
    name: str
    points: int
    played: int
    wins: int
    was_staff: bool  # in any of them


class Result(NamedTuple):
    tournament_id: int
    name: str
    started_at: datetime
    place: int
    players: int
    is_disqualified: bool
    is_too_small: bool
    points: int
    is_among_best: bool


class Board(NamedTuple):
    scope: Scope
    lines: list[Line]  # what everyone sees
    own: Line | None  # of someone who has opted out, where they would be
    is_opted_out: bool
    results: list[Result]  # their own, the latest first
    tournaments: int
    too_small: int
    in_play: int


def first_start(connection: Connection) -> datetime | None:
    """Of any that a board could count."""
    first = select(func.min(TournamentRow.started_at)).filter_by(game_id=None, stage=Stage.FINISHED)
    since = site_settings.money_counts_from(connection)
    return connection.scalar(first.where(TournamentRow.started_at >= since))


def read(connection: Connection, scope: Scope, viewer_id: int) -> Board:
    covered = _covered(connection, scope)
    finished = covered.filter_by(stage=Stage.FINISHED)
    fields = _fields(connection, finished)
    counted = sum(n for size, n in fields.items() if size >= scope.scoring.least_players)
    most = max(fields, default=1)
    totals = connection.execute(_totals(_scored(finished, scope, most), viewer_id)).all()
    is_out = opt_outs.is_out(connection, viewer_id)

    # They are taken out before anyone is ranked, so no gap shows where they were.
    shown = [each for each in totals if not (is_out and each[0] == viewer_id)]
    in_order = ranks([each[2] for each in shown])
    lines = [Line(rank, *each) for rank, each in zip(in_order, shown, strict=True)]
    mine = next((each for each in totals if each[0] == viewer_id), None)
    own = Line(1 + sum(each.points > mine[2] for each in lines), *mine) if mine else None

    entered = select(EntryRow.tournament_id).filter_by(user_id=viewer_id, is_refunded=False)
    theirs = _scored(finished.where(TournamentRow.id.in_(entered)), scope, most, viewer_id)
    results = [Result._make(each) for each in connection.execute(_results(theirs, scope))]
    playing = covered.where(TournamentRow.stage.in_((Stage.RUNNING, Stage.PAUSED))).subquery()
    in_play = connection.execute(select(func.count()).select_from(playing)).scalar_one()
    too_small = sum(fields.values()) - counted
    return Board(scope, lines, own, is_out, results, counted, too_small, in_play)


def _covered(connection: Connection, scope: Scope) -> Select[int]:
    row = TournamentRow
    query = select(row.id).filter_by(game_id=None)
    query = query.where(row.started_at >= site_settings.money_counts_from(connection))
    if scope.since and scope.before:
        query = query.where(row.started_at >= scope.since, row.started_at < scope.before)
    if scope.series_ids or scope.tournament_ids:
        query = query.where(row.series_id.in_(scope.series_ids) | row.id.in_(scope.tournament_ids))
    else:  # what only some could enter counts only on a board that names it
        query = query.where(row.group_id.is_(None))
    if not scope.counts_free:
        query = query.where(row.buy_in > 0)
    is_scheduled = row.starts_at.is_not(None)
    return query.where(
        is_scheduled | (row.buy_in > 0) if scope.counts_sit_and_gos else is_scheduled
    )


def _is_entry_in(tournaments: Select[int]) -> ColumnElement[bool]:
    return EntryRow.tournament_id.in_(tournaments) & ~EntryRow.is_refunded


def _fields(connection: Connection, tournaments: Select[int]) -> dict[int, int]:
    """How many tournaments had each number of players."""
    players = select(func.count(EntryRow.user_id.distinct()).label("players"))
    each = players.where(_is_entry_in(tournaments)).group_by(EntryRow.tournament_id).subquery()
    query = select(each.c.players, func.count()).group_by(each.c.players)
    return dict(connection.execute(query).all())


@cache
def _ladder(formula: Formula, players: int) -> bytes:
    places = range(1, players + 1)
    return b"".join(b"%*d" % (_DIGITS, formula.points(place, players)) for place in places)


def _points(formula: Formula, most: int, players: Any, place: Any) -> ColumnElement[int]:
    """Looked up in every field's ladder, laid end to end, so that Python has no loop to run."""
    ladders = b"".join(_ladder(formula, size) for size in range(1, most + 1))
    before = players * (players - 1) // 2 + place - 1
    return cast(func.substr(literal(ladders), 1 + _DIGITS * before, _DIGITS), Integer)


def _scored(
    tournaments: Select[int], scope: Scope, most_players: int, only: int | None = None
) -> CTE:
    """A row for each player in each tournament. In one that is too small, `points` is null."""
    entry = EntryRow
    best = (
        select(entry.tournament_id, entry.user_id, func.min(entry.place).label("place"))
        .add_columns(func.max(entry.is_staff).label("was_staff"))
        .add_columns((func.count(entry.disqualified_because) > 0).label("is_disqualified"))
        .where(_is_entry_in(tournaments))
        .group_by(entry.tournament_id, entry.user_id)
        .subquery()
    )
    within: dict[str, Any] = {"partition_by": best.c.tournament_id, "order_by": best.c.place}
    placed = select(
        *(best.c.tournament_id, best.c.user_id, best.c.was_staff, best.c.is_disqualified),
        func.rank().over(**within).label("place"),
        func.count().over(**within, rows=(None, None)).label("players"),
    ).subquery()

    formula, least_players, best_of = scope.scoring
    points = case(
        (placed.c.players < least_players, None),
        (placed.c.is_disqualified, 0),
        else_=_points(formula, most_players, placed.c.players, placed.c.place),
    )
    is_among_best: Any = True
    if best_of:
        order = points.desc().nulls_last(), placed.c.tournament_id
        nth = func.row_number().over(partition_by=placed.c.user_id, order_by=order)
        is_among_best = nth <= best_of
    query = select(placed, points.label("points"), func.coalesce(is_among_best, 0).label("is_best"))
    return (query if only is None else query.where(placed.c.user_id == only)).cte()


def _totals(scored: CTE, viewer_id: int) -> Select[*tuple[Any, ...]]:
    """The most points first. Equal points share a rank, and are listed by wins."""
    sums = (
        select(scored.c.user_id, func.count().label("played"))
        .add_columns(func.sum(scored.c.points * scored.c.is_best).label("points"))
        .add_columns(func.count().filter(scored.c.place == 1).label("wins"))
        .add_columns(func.max(scored.c.was_staff).label("was_staff"))
        .where(scored.c.points.is_not(None), ~scored.c.is_disqualified)
        .group_by(scored.c.user_id)
        .subquery()
    )
    has_opted_out = exists().where(OptOutRow.user_id == UserRow.id)
    return (
        select(UserRow.id, UserRow.name, sums.c.points, sums.c.played, sums.c.wins)
        .add_columns(sums.c.was_staff)
        .join_from(sums, UserRow, UserRow.id == sums.c.user_id)
        .where(UserRow.closed_at.is_(None), or_(UserRow.id == viewer_id, ~has_opted_out))
        .order_by(sums.c.points.desc(), sums.c.wins.desc(), UserRow.folded_name)
    )


def _results(scored: CTE, scope: Scope) -> Select[*tuple[Any, ...]]:
    row, is_too_small = TournamentRow, scored.c.players < scope.scoring.least_players
    return (
        select(row.id, row.name, row.started_at, scored.c.place, scored.c.players)
        .add_columns(scored.c.is_disqualified, is_too_small)
        .add_columns(func.coalesce(scored.c.points, 0), scored.c.is_best)
        .join_from(scored, row, row.id == scored.c.tournament_id)
        .order_by(row.started_at.desc(), row.id.desc())
        .limit(RESULTS_SHOWN)
    )
