"""The board of each month, and staff's rules for it. A month is named by its first day."""

from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, insert, select

from poker.league.points import Formula
from poker.services.leaderboards.scope import Scope, Scoring, midnight
from poker.services.staff import staff_log
from poker.store.models.leaderboards import MonthRulesRow
from poker.text.message import Message


class Rules(NamedTuple):
    zone: str = "UTC"
    scoring: Scoring = Scoring()
    counts_free: bool = True
    counts_sit_and_gos: bool = False


class Month(NamedTuple):
    first_day: date
    rules: Rules
    # That in which the month before ended. So a change of zone leaves no gap and no overlap.
    opening_zone: str

    @property
    def ends_at(self) -> datetime:
        return midnight(after(self.first_day), self.rules.zone)

    @property
    def scope(self) -> Scope:
        _, scoring, free, sit_and_gos = self.rules
        since = midnight(self.first_day, self.opening_zone)
        return Scope(scoring, since, self.ends_at, counts_free=free, counts_sit_and_gos=sit_and_gos)


def before(month: date) -> date:
    return (month - timedelta(days=1)).replace(day=1)


def after(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)


def of(connection: Connection, first_day: date) -> Month:
    opening_zone = _rules(connection, before(first_day)).zone
    return Month(first_day, _rules(connection, first_day), opening_zone)


def at(connection: Connection, moment: datetime) -> Month:
    """No zone is more than a day from UTC, so it is one of three."""
    in_utc = moment.astimezone(ZoneInfo("UTC")).date().replace(day=1)
    near = (of(connection, each) for each in (before(in_utc), in_utc, after(in_utc)))
    return next(each for each in near if moment < each.ends_at)


def set_rules(connection: Connection, staff_id: int, rules: Rules, now: datetime) -> None:
    """For this month and those to come."""
    month = at(connection, now)
    if rules == month.rules:
        return
    row = rules._asdict() | rules.scoring._asdict() | {"first_day": month.first_day}
    del row["scoring"]
    connection.execute(insert(MonthRulesRow).prefix_with("OR REPLACE"), row)
    detail = Message(
        "log_month_rules_detail",
        zone=rules.zone,
        scoring=in_words(rules.scoring),
        free=Message("on" if rules.counts_free else "off"),
        sit_and_gos=Message("on" if rules.counts_sit_and_gos else "off"),
    )
    staff_log.record(connection, staff_id, Message("log_month_rules"), now, detail=detail)


def in_words(scoring: Scoring) -> Message:
    formula, least = Message(f"board_formula.{scoring.formula}"), scoring.least_players
    if scoring.best_of:
        return Message("log_scoring_best", formula=formula, least=least, best=scoring.best_of)
    return Message("log_scoring", formula=formula, least=least)


def _rules(connection: Connection, month: date) -> Rules:
    in_force = select(MonthRulesRow).where(MonthRulesRow.first_day <= month)
    row = connection.execute(in_force.order_by(MonthRulesRow.first_day.desc()).limit(1)).first()
    if row is None:
        return Rules()
    scoring = Scoring(Formula(row.formula), row.least_players, row.best_of)
    return Rules(row.zone, scoring, row.counts_free, row.counts_sit_and_gos)
