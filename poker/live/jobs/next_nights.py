"""Reminding a home game of its next night, and keeping the game open until then."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from poker.home_game.commands import KeepWaiting
from poker.home_game.state import Stage
from poker.live.notifications import notes
from poker.services.next_nights import plans, reminders
from poker.services.next_nights.planning import News
from poker.text.refusal import Refusal

if TYPE_CHECKING:
    from poker.live.site import Site

KEPT_OPEN_WITH = 24 * 3600  # seconds to spare


def look(site: "Site") -> None:
    now = site.clock.now()
    with site.database.read() as connection:
        near = plans.near(connection, now)
        over = [plan for plan in near if reminders.is_over(connection, plan, now)]
    for plan in over:
        site.dispatcher.write(partial(reminders.put_away_if_over, game_id=plan.game_id, now=now))
    if site.settings.is_open and site.settings.allows_home_games:
        for id in (plan.game_id for plan in near if reminders.needs_reminder(plan, now)):
            notify(site, id, site.dispatcher.write(partial(reminders.remind, game_id=id, now=now)))
    _keep_games_waiting(site)


def notify(site: "Site", game_id: str, news: News | None) -> None:
    if news:
        for user_id in news.user_ids:
            site.notifier.notify(user_id, notes.next_night(game_id, news.game, news.text))


def _keep_games_waiting(site: "Site") -> None:
    """Only those that have not started. One that was left in play must end, to be settled."""
    soon = site.clock.seconds() + KEPT_OPEN_WITH
    for id, runner in list(site.home_games.runners.items()):
        game = runner.game
        if game.stage is Stage.NOT_STARTED and game.abandoned_at and game.abandoned_at < soon:
            with site.database.read() as connection:
                is_planned = plans.coming(connection, id) is not None
            if is_planned:
                with suppress(Refusal):  # the next look asks again
                    runner.ask(KeepWaiting())
