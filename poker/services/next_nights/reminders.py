"""What happens by itself as a next night comes near, begins and passes."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, update

from poker.home_game.state import Stage
from poker.services.home_games import games
from poker.services.messages import inbox
from poker.services.next_nights import answers, plans
from poker.services.next_nights.answers import Answer
from poker.services.next_nights.planning import News
from poker.services.next_nights.plans import Plan, State
from poker.store.models.next_nights import NextNightRow
from poker.text.message import Message

REMINDED_UNTIL = timedelta(minutes=30)  # after the start, if the site was down


def needs_reminder(plan: Plan, now: datetime) -> bool:
    return not plan.is_reminded and plan.is_near(now) and now < plan.starts_at + REMINDED_UNTIL


def remind(connection: Connection, game_id: str, now: datetime) -> News | None:
    """Everyone but those who said no. It is marked with their notices, so it happens once."""
    plan, game = plans.coming(connection, game_id), games.find(connection, game_id)
    if not (plan and game and needs_reminder(plan, now)):
        return None
    connection.execute(update(NextNightRow).filter_by(game_id=game_id).values(is_reminded=True))
    plans.take_back_news(connection, game_id)
    everyone = answers.of_game(connection, game_id, now)
    ids = [each.person.id for each in everyone if each.may_play and each.answer is not Answer.NO]
    text = Message("next_night_soon", game=game.name, when=plan.in_words)
    for_host = Message("next_night_soon_for_host", game=game.name, when=plan.in_words)
    for id in ids:
        own = for_host if game.may_be_reopened_by(id) else text
        plans.tell(connection, plan, id, own, now, inbox.Kind.PASSING)
    return News(game.name, text, ids)


def is_over(connection: Connection, plan: Plan, now: datetime) -> bool:
    """Reopening the game ends a plan too. This is for one that was open already, or never is."""
    game = games.find(connection, plan.game_id)
    is_played = game is not None and game.stage in (Stage.PLAYING, Stage.PAUSED)
    return now >= plan.starts_at + (timedelta() if is_played else plans.LASTS)


def put_away_if_over(connection: Connection, game_id: str, now: datetime) -> None:
    if (plan := plans.coming(connection, game_id)) and is_over(connection, plan, now):
        plans.put_away(connection, game_id, State.OVER)
