"""The whole site's figures: for a range, and for each of its days, weeks or months."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, func, select

from poker.rules.money import Cents
from poker.services.activity import counted
from poker.services.activity.day_range import DayRange, Step
from poker.services.staff.roles import STAFF_ROLES, Role
from poker.store.models import UserRow
from poker.store.models.club.activity import PlayerDayRow, TableDayRow
from poker.store.models.tournaments import EntryRow, TournamentRow


class Period(NamedTuple):
    """Void hands, refunded entries and the money from before a change to real money are out."""

    first: date
    last: date
    active_players: int = 0  # dealt in at the site's tables or tournaments, each counted once
    new_players: int = 0  # accounts made, by sign-up or by staff, whether or not they were used
    hands: int = 0  # as on the overview: the next two, and those of home games
    cash_hands: int = 0
    tournament_hands: int = 0
    rake: Cents = 0
    entries: int = 0
    fees: Cents = 0
    overlay: Cents = 0  # what the house put into prize pools

    @property
    def home_hands(self) -> int:
        return self.hands - self.cash_hands - self.tournament_hands

    @property
    def income(self) -> Cents:
        return self.rake + self.fees


def summary(connection: Connection, days: DayRange) -> Period:
    return _periods(connection, days, [days])[0]


def by_day(connection: Connection, days: DayRange, step: Step = Step.DAY) -> list[Period]:
    """Oldest first, with the empty ones. To page through them, ask for a shorter range."""
    return _periods(connection, days, days.split(step))


_ACTIVE = select(func.count(PlayerDayRow.user_id.distinct())).where(
    PlayerDayRow.day.between(bindparam("first"), bindparam("last"))
)


def _periods(connection: Connection, days: DayRange, parts: list[DayRange]) -> list[Period]:
    part_of = {day.first.isoformat(): part for part in parts for day in part.split(Step.DAY)}
    sums: dict[DayRange, dict[str, int]] = {part: defaultdict(int) for part in parts}
    for query in _daily_sums(connection, days):
        for row in connection.execute(query).mappings():
            for name in row.keys() - {"day"}:
                sums[part_of[row["day"]]][name] += row[name] or 0
    # A player who comes on two days is one player, so these do not add up from the days.
    for part in parts:
        ends = {"first": part.first.isoformat(), "last": part.last.isoformat()}
        sums[part]["active_players"] = connection.execute(_ACTIVE, ends).scalar_one()
    return [Period(part.first, part.last, **sums[part]) for part in parts]


def _daily_sums(connection: Connection, days: DayRange) -> Iterator[Select[*tuple[Any, ...]]]:
    row, hands = TableDayRow, func.sum(TableDayRow.hands)
    yield _each(
        row.day,
        hands=hands,
        cash_hands=hands.filter(row.table_id.in_(counted.CASH_TABLES)),
        tournament_hands=hands.filter(row.table_id.in_(counted.TOURNAMENT_TABLES)),
        rake=func.sum(row.rake),
    ).where(days.has_day(row.day))
    yield _each(
        func.date(EntryRow.entered_at), entries=func.count(), fees=func.sum(EntryRow.fee)
    ).where(counted.entries(connection, days))
    yield _each(
        func.date(TournamentRow.started_at), overlay=func.sum(TournamentRow.house_money)
    ).where(counted.overlays(connection, days))
    yield _each(func.date(UserRow.created_at), new_players=func.count()).where(
        days.has_moment(UserRow.created_at), UserRow.role.in_((Role.PLAYER, *STAFF_ROLES))
    )


def _each(day: Any, **figures: Any) -> Select[*tuple[Any, ...]]:
    named = (figure.label(name) for name, figure in figures.items())
    return select(day.label("day"), *named).group_by(day)
