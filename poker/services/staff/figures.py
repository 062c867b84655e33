"""The console's totals. They belong on the reader's thread."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, Select, func, select

from poker.rules.money import Cents
from poker.services.integrity import review
from poker.services.money.cash_requests import OPEN
from poker.services.money.ledger import SITE_BOOK, Holder
from poker.services.staff import site_settings
from poker.services.staff.roles import ACCOUNT_ROLES
from poker.store.models import AccountRow, CashRequestRow, HandRow, UserRow, VoidRow
from poker.store.models.tournaments import EntryRow, TournamentRow

DAYS = 30
# Days that are over are counted again only this often, in case a hand straddled midnight.
PAST_LASTS = timedelta(minutes=10)

_IS_FINISHED = HandRow.rake.is_not(None)  # not so of a hand that was voided in play


class Day(NamedTuple):
    day: date
    hands: int
    rake: Cents
    fees: Cents = 0  # of tournaments, by when each entry was made
    overlay: Cents = 0  # what the house put into prize pools, by when each started

    @property
    def income(self) -> Cents:
        return self.rake + self.fees


class Past(NamedTuple):
    """What came before today, void hands included."""

    counted_at: datetime
    days: list[Day]
    hands: int


class Figures(NamedTuple):
    players: int
    money: Counter[str]  # by kind of holder
    pending_requests: int
    open_cases: dict[str, int]  # reports and flags
    days: list[Day]  # in UTC, up to today, without void hands
    hands: int
    past: Past  # to hand back next time

    @property
    def money_held(self) -> Cents:
        """All that is the players'."""
        holders = Holder.PLAYER, Holder.TABLE, Holder.POOL, Holder.HELD
        return sum(self.money[each] for each in holders)


def figures(connection: Connection, now: datetime, past: Past | None) -> Figures:
    """Given a recent `past`, it reads only today's hands and the void ones."""
    if not (past and past.counted_at.date() == now.date() and now < past.counted_at + PAST_LASTS):
        past = _past(connection, now)
    today, void = _day(connection, now.date()), _void_days(connection)
    days, fees = [], _fees(connection, past.days[0].day)
    overlays = _overlays(connection, past.days[0].day)
    for day, hands, rake, *_ in (*past.days, today):
        undone, events = void.get(day, Day(day, 0, 0)), (fees.get(day, 0), overlays.get(day, 0))
        days.append(Day(day, hands - undone.hands, rake - undone.rake, *events))
    by_holder = select(AccountRow.kind, func.sum(AccountRow.balance)).filter_by(book=SITE_BOOK)
    return Figures(
        _count(
            connection,
            select(UserRow.id).filter_by(closed_at=None).where(UserRow.role.in_(ACCOUNT_ROLES)),
        ),
        Counter(dict(connection.execute(by_holder.group_by(AccountRow.kind)).all())),
        _count(connection, select(CashRequestRow.id).where(CashRequestRow.state.in_(OPEN))),
        review.open_counts(connection),
        days,
        past.hands + today.hands - sum(each.hands for each in void.values()),
        past,
    )


def _past(connection: Connection, now: datetime) -> Past:
    dates = [now.date() - timedelta(days=back) for back in range(DAYS - 1, 0, -1)]
    days = [_day(connection, each) for each in dates]
    before = select(HandRow.number).where(_IS_FINISHED, HandRow.ended_at < _midnight(dates[0]))
    return Past(now, days, _count(connection, before) + sum(day.hands for day in days))


def _day(connection: Connection, day: date) -> Day:
    start, end = _midnight(day), _midnight(day + timedelta(days=1))
    query = select(func.count(), func.coalesce(func.sum(HandRow.rake), 0))
    query = query.where(_IS_FINISHED, HandRow.ended_at >= start, HandRow.ended_at < end)
    return Day(day, *connection.execute(query).one())


def _void_days(connection: Connection) -> dict[date, Day]:
    ended_on = func.date(HandRow.ended_at)
    query = select(ended_on, func.count(), func.sum(HandRow.rake))
    query = query.where(_IS_FINISHED, HandRow.number.in_(select(VoidRow.hand_number)))
    rows = connection.execute(query.group_by(ended_on))
    days = (Day(date.fromisoformat(day), hands, rake or 0) for day, hands, rake in rows)
    return {each.day: each for each in days}


def _fees(connection: Connection, since: date) -> dict[date, Cents]:
    """A refund can come days later, so no day's are final."""
    is_recent = TournamentRow.ended_at.is_(None) | (TournamentRow.ended_at >= _midnight(since))
    entered_on = func.date(EntryRow.entered_at)
    query = select(entered_on, func.sum(EntryRow.fee)).join_from(EntryRow, TournamentRow)
    recent = EntryRow.tournament_id.in_(select(TournamentRow.id).where(is_recent).correlate(None))
    query = query.where(EntryRow.entered_at > site_settings.money_counts_from(connection))
    rows = connection.execute(query.where(recent, ~EntryRow.is_refunded).group_by(entered_on))
    return {date.fromisoformat(day): fees for day, fees in rows}


def _overlays(connection: Connection, since: date) -> dict[date, Cents]:
    started_on = func.date(TournamentRow.started_at)
    query = select(started_on, func.sum(TournamentRow.house_money)).where(
        TournamentRow.house_money > 0,
        TournamentRow.started_at >= _midnight(since),
        TournamentRow.started_at > site_settings.money_counts_from(connection),
    )
    rows = connection.execute(query.group_by(started_on))
    return {date.fromisoformat(day): amount or 0 for day, amount in rows}


def _count(connection: Connection, rows: Select[int]) -> int:
    return connection.execute(select(func.count()).select_from(rows.subquery())).scalar_one()


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
