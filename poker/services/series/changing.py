"""What staff do with the house's series, and hosts with their game's. Staff's doings are logged."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime

from sqlalchemy import Connection, update

from poker.services import stored_dates
from poker.services.groups import membership
from poker.services.messages import inbox
from poker.services.recurrence import Recurrence
from poker.services.series import game_nights, next_date, reading
from poker.services.series.reading import SKIPS, Coming, Series
from poker.services.staff import site_settings, staff_log
from poker.services.staff.roles import Duty, check_duty, duties_of
from poker.services.tournaments import columns
from poker.store.models.series import SeriesRow
from poker.store.models.tournaments import TournamentRow
from poker.text.message import Message, Text
from poker.text.refusal import Refusal
from poker.tournament.structure import Structure


def check_may_change(connection: Connection, series: Series, by: int, now: datetime) -> int | None:
    """Returns their id if they act as staff, and None for a host."""
    if series.game_id is None:
        check_duty(connection, by, Duty.TOURNAMENTS, now)
        return by
    if not game_nights.is_host(connection, series.game_id, by):
        raise Refusal("host_only")
    return None


def check_may_stop(connection: Connection, series: Series, by: int, now: datetime) -> int | None:
    """Staff may stop a private one too, as they may cancel its tournaments."""
    is_host = series.game_id and game_nights.is_host(connection, series.game_id, by)
    if not is_host and Duty.TOURNAMENTS in duties_of(connection, by):
        check_duty(connection, by, Duty.TOURNAMENTS, now)
        return by
    return check_may_change(connection, series, by, now)


def check_may_fund(connection: Connection, by: int, structures: Iterable[Structure | None]) -> None:
    """Or a director could hand the house's money to friends, by a low buy-in or an early start."""
    is_funded = any(each and each.has_house_money for each in structures)
    if is_funded and Duty.MONEY not in duties_of(connection, by):
        raise Refusal("house_money_needs_duty")


def skip(connection: Connection, id: int, day: date, by: int, now: datetime) -> None:
    """A date that has yet to open."""
    series = reading.one(connection, id)
    staff_id = check_may_change(connection, series, by, now)
    if (found := _coming(connection, series, day, now)).tournament_id:
        raise Refusal("date_opened_since")
    if not found.is_skipped:
        SKIPS.add(connection, id, day)
        action = Message("log_skipped_series_date", name=series.structure.name)
        _log(connection, staff_id, action, series.when.in_words(day), now)


def put_back(connection: Connection, id: int, day: date, by: int, now: datetime) -> None:
    """If a later one is open already, this opens beside it."""
    series = reading.one(connection, id)
    staff_id = check_may_change(connection, series, by, now)
    if _coming(connection, series, day, now).is_skipped:
        _free(connection, id, day)
        next_date.keep_open(connection, id, now)
        action = Message("log_put_back_series_date", name=series.structure.name)
        _log(connection, staff_id, action, series.when.in_words(day), now)


def stop(connection: Connection, id: int, by: int, now: datetime) -> int | None:
    """What is open stays open. Returns their id if they acted as staff."""
    series = reading.one(connection, id)
    staff_id = check_may_stop(connection, series, by, now)
    if not series.is_stopped:
        connection.execute(update(SeriesRow).filter_by(id=id).values(stopped_at=now))
        next_date.keep_open(connection, id, now)  # which takes back any word that it is held
        action = Message("log_stopped_series", name=series.structure.name)
        _log(connection, staff_id, action, series.when.rule_in_words, now)
        if staff_id and series.game_id:
            _tell_hosts_of_stop(connection, series, series.game_id, now)
    return staff_id


def check_day_is_free(
    connection: Connection, series_id: int, tournament_id: int, day: date, now: datetime
) -> None:
    other = reading.opened(connection, series_id, now).get(day)
    if other and other.id != tournament_id and (other.is_waiting or other.has_started):
        raise Refusal("series_has_that_day")


def revise(
    connection: Connection,
    series: Series,
    tournament_id: int,
    structure: Structure,
    when: Recurrence,
    staff_id: int | None,
    now: datetime,
) -> None:
    """From that tournament on, whose date is now the first day of `when`."""
    day = reading.day_of(connection, tournament_id)
    for each in reading.coming(connection, series, now):
        # One that was put back before this keeps the old terms, which only its own row can hold.
        is_earlier = day and each.day < min(day, when.first_day)
        if is_earlier and not (each.is_skipped or each.tournament_id):
            next_date.open_on(connection, series, each.day, now)
    if day != when.first_day:
        check_day_is_free(connection, series.id, tournament_id, when.first_day, now)
        _free(connection, series.id, when.first_day)
        own = update(TournamentRow).filter_by(id=tournament_id)
        connection.execute(own.values(series_day=when.first_day))
    elif replace(when, first_day=series.when.first_day) == series.when:
        when = series.when  # so that an earlier date that is skipped can still be put back
    if (structure, when) == (series.structure, series.when):
        return
    row = columns.of_structure(structure) | stored_dates.columns_of(when)
    connection.execute(update(SeriesRow).filter_by(id=series.id), row)
    SKIPS.follow(connection, series.id, when)
    next_date.keep_open(connection, series.id, now)
    action = Message("log_changed_series", name=series.structure.name)
    _log(connection, staff_id, action, terms(connection, structure, when.rule_in_words), now)


def terms(connection: Connection, structure: Structure, when: Message) -> Message:
    """For the staff log, with what it can cost the house."""
    amount = site_settings.currency(connection).amount
    buy_in, fee = amount(structure.buy_in), amount(structure.fee)
    said = Message("tournament_terms", name=structure.name, when=when, buy_in=buy_in, fee=fee)
    if structure.group_id:
        group = membership.names(connection)[structure.group_id]
        said = Message("terms_for_group", terms=said, group=group)
    if structure.guarantee:
        return Message("terms_with_guarantee", terms=said, amount=amount(structure.guarantee))
    if structure.added:
        return Message("terms_with_added", terms=said, amount=amount(structure.added))
    return said


def start_in_words(starts_at: datetime | None, repeats: bool = False) -> Message:
    if starts_at:
        return Message("starts_at", date=starts_at)
    return Message("repeating_sit_and_go") if repeats else Message("sit_and_go")


def _coming(connection: Connection, series: Series, day: date, now: datetime) -> Coming:
    for each in reading.coming(connection, series, now):
        if each.day == day:
            return each
    raise Refusal("series_not_then")


def _free(connection: Connection, id: int, day: date) -> None:
    """A tournament that was cancelled beforehand gives up its date."""
    SKIPS.remove(connection, id, day)
    cancelled = update(TournamentRow).filter_by(series_id=id, series_day=day, started_at=None)
    cancelled = cancelled.where(TournamentRow.ended_at.is_not(None))
    connection.execute(cancelled.values(series_day=None))


def _tell_hosts_of_stop(
    connection: Connection, series: Series, game_id: str, now: datetime
) -> None:
    news = Message("staff_stopped_series", name=series.structure.name)
    for each in game_nights.hosts(connection, game_id):
        inbox.tell(connection, each.person.id, news, now)


def _log(
    connection: Connection, staff_id: int | None, action: Message, detail: Text, now: datetime
) -> None:
    if staff_id is not None:
        staff_log.record(connection, staff_id, action, now, detail=detail)
