"""Opening the date of a series that had to wait, and ending a game's night between two dates."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from poker.home_game.commands import EndIfEmpty
from poker.services.series import game_nights, next_date, reading
from poker.text.refusal import Refusal

if TYPE_CHECKING:
    from poker.live.site import Site


def look(site: "Site") -> None:
    """As a rule the next date opens in the transaction that starts or cancels the one before."""
    now, games = site.clock.now(), site.home_games
    with site.database.read() as connection:
        going_on = reading.going_on(connection)
        due = [each.id for each in going_on if next_date.needs_a_look(connection, each, now)]
        idle = [id for id, runner in games.runners.items() if runner.game.is_empty]
        over = [id for id in idle if game_nights.is_night_over(connection, id, now)]
        playing = game_nights.with_series_under_way(connection)
    for id in due:
        site.dispatcher.write(partial(next_date.try_to_keep_open, series_id=id, now=now))
    for game_id in over:
        with suppress(Refusal):  # the next look asks again
            games.runner_of(game_id).ask(EndIfEmpty())
    for game_id in playing:
        # Its night may have opened while the last one still had a seed to reveal.
        if (game := games.find(game_id)) is None or game.is_over:
            games.run_if_stopped(game_id)
