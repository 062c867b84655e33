"""What a host does about the next night. The members are told in the same transaction."""

import uuid
from datetime import datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, delete, update
from sqlalchemy.dialects.sqlite import insert

from poker.home_game.state import Stage
from poker.services.home_games import games
from poker.services.home_games.games import Game
from poker.services.next_nights import answers, plans
from poker.services.next_nights.answers import Answer, Invited
from poker.services.next_nights.plans import Plan, State
from poker.services.protection import admission
from poker.services.recurrence import DAY, Recurrence
from poker.services.staff import site_settings
from poker.store.models.next_nights import AnswerRow, NextNightRow
from poker.text.message import Message
from poker.text.refusal import Refusal

FIRST_NIGHT_AT = time(20)
_HALF_HOUR = timedelta(minutes=30)


class News(NamedTuple):
    """What is worth a notification, and for whom."""

    game: str
    text: Message
    user_ids: list[int]


def suggestion(game: Game, last: Plan | None, zone: str, now: datetime) -> Recurrence:
    """The same time next week, by the clocks of the last plan or else of `zone`."""
    if last and last.starts_at > game.opened_at - DAY:
        start, zone = last.starts_at, last.zone
    elif game.stage is Stage.NOT_STARTED:
        return Recurrence(now.astimezone(ZoneInfo(zone)).date() + DAY, FIRST_NIGHT_AT, zone)
    else:
        wall = (game.opened_at + _HALF_HOUR / 2).astimezone(ZoneInfo(zone))
        start = wall.replace(minute=wall.minute // 30 * 30, second=0, microsecond=0)
    weekly = Recurrence.starting(start, zone, is_weekly=True)
    return Recurrence(next(weekly.days_after(max(start, now))), weekly.at, zone)


def set_date(
    connection: Connection,
    game_id: str,
    by: int,
    when: Recurrence,
    seen: str,
    now: datetime,
) -> News | None:
    """`seen` is the edition of the plan that the host was shown, or empty for none."""
    name, old = _name_if_run_by(connection, game_id, by), plans.coming(connection, game_id)
    if not site_settings.load(connection).allows_home_games:
        raise Refusal("home_games_off")
    admission.check_not_stopped(connection, by, now)
    starts_at = when.start_on(when.first_day)
    if old and old.starts_at == starts_at:  # as when a form is sent twice
        return None
    _check_seen(old, seen)
    uid, revision = (old.uid, old.revision + 1) if old else (str(uuid.uuid4()), 0)
    new = Plan(game_id, uid, starts_at, when.zone, State.PLANNED, False, revision, now)
    # What they are told now will do as the reminder of a night that is so near.
    row = new._replace(is_reminded=new.is_near(now))._asdict()
    connection.execute(insert(NextNightRow).values(row).on_conflict_do_update(set_=row))

    others = _others(connection, game_id, by, now)
    if old is None:
        text = Message("next_night_set", game=name, when=new.in_words)
    elif old.starts_at.astimezone(ZoneInfo(when.zone)).date() == when.first_day:
        text = Message("next_night_shifted", game=name, when=new.in_words)
    else:
        text = Message("next_night_moved", game=name, when=new.in_words)
        connection.execute(delete(AnswerRow).filter_by(game_id=game_id))
    answers.store(connection, game_id, by, Answer.YES, now)
    plans.take_back_news(connection, game_id)
    first_news = Message("next_night_set", game=name, when=new.in_words)
    for each in others:
        plans.tell(connection, new, each.person.id, text if each.answer else first_news, now)
    return News(name, text, _counting_on_it(others))


def call_off(
    connection: Connection, game_id: str, by: int, seen: str, now: datetime
) -> News | None:
    name, plan = _name_if_run_by(connection, game_id, by), plans.coming(connection, game_id)
    if plan is None:
        return None
    _check_seen(plan, seen)
    others = _others(connection, game_id, by, now)
    plans.put_away(connection, game_id, State.CALLED_OFF)
    revised = update(NextNightRow).filter_by(game_id=game_id)
    connection.execute(revised.values(revision=plan.revision + 1, changed_at=now))
    text = Message("next_night_called_off", game=name, when=plan.in_words)
    for each in others:  # who may have read the date and not answered
        plans.tell(connection, plan, each.person.id, text, now)
    return News(name, text, _counting_on_it(others))


def _name_if_run_by(connection: Connection, game_id: str, user_id: int) -> str:
    games.check_runs(connection, game_id, user_id)
    if (game := games.find(connection, game_id)) is None:
        raise Refusal("host_only")
    return game.name


def _check_seen(plan: Plan | None, seen: str) -> None:
    if plan and plan.edition != seen:
        raise Refusal("next_night_changed_meanwhile", when=plan.in_words)


def _others(connection: Connection, game_id: str, by: int, now: datetime) -> list[Invited]:
    everyone = answers.of_game(connection, game_id, now)
    return [each for each in everyone if each.may_play and each.person.id != by]


def _counting_on_it(invited: list[Invited]) -> list[int]:
    return [each.person.id for each in invited if each.answer in (Answer.YES, Answer.MAYBE)]
