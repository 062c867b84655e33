"""A game's next night, as one of its members sees it."""

from typing import NamedTuple

from sqlalchemy import Connection

from poker.services.home_games.games import Game
from poker.services.next_nights import answers, plans
from poker.services.next_nights.answers import Answer
from poker.services.next_nights.plans import Plan
from poker.web.core.current import signed_in, site


class NextNight(NamedTuple):
    game: Game
    plan: Plan
    names: dict[Answer | None, list[str]]  # under None, who has not answered
    own: Answer | None
    is_near: bool
    may_change: bool


def next_night_in(connection: Connection, game: Game) -> NextNight | None:
    """None with no date, and for someone who may not play just now, whom nothing should tempt."""
    if (plan := plans.coming(connection, game.id)) is None:
        return None
    user_id, now = signed_in().person.id, site().clock.now()
    everyone = answers.of_game(connection, game.id, now)
    me = next((each for each in everyone if each.person.id == user_id), None)
    if not (me and me.may_play):
        return None
    # The others are listed as they answered, or the list would show who is on a break.
    names = {
        answer: [each.person.name for each in everyone if each.answer is answer]
        for answer in (*Answer, None)
    }
    return NextNight(game, plan, names, me.answer, plan.is_near(now), game.is_run_by(user_id))
