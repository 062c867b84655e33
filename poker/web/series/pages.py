"""A series' page, and skipping its dates or stopping it."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_login import current_user
from sqlalchemy import Connection

from poker.operations.tournaments import series as operations
from poker.services.home_games import games, members
from poker.services.series import changing, reading, results
from poker.services.series.reading import Coming, Series
from poker.services.staff.roles import Duty
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.state import Tournament
from poker.web.cash_nights.views import day_or_400
from poker.web.core.access import Area, NeedsAccount, Who, has_duty, require
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm
from poker.web.core.language import _, say
from poker.web.groups.access import check_may_see, may_see
from poker.web.guests.access import member_or_404
from poker.web.money.statements import ID
from poker.web.staff.pages import ask_then, done, number_in_address

blueprint = Area("series", Who.GUESTS, f"/series/<{ID}:series_id>")

Check = Callable[[Connection, Series, int, datetime], object]


class Listed(NamedTuple):
    series: Series
    next: Coming | None


@blueprint.get("")
def page(series_id: int) -> str:
    series, now = _find(series_id), site().clock.now()
    with site().database.read() as connection:
        game = games.find(connection, series.game_id) if series.game_id else None
        is_inside = game is None or bool(members.person_in(connection, game.id, _me()))
        dates = reading.coming(connection, series, now)
        held = results.held(connection, series_id, number_in_address("before"))
    return render_template(
        "series/page.html",
        series=series,
        series_id=series_id,
        game=game,
        is_inside=is_inside,  # staff may stop a private one, but not read its results
        dates=dates,
        open_ones={each.day: found for each in dates if (found := _tournament_of(each))},
        held=held,
        may_change=_may(changing.check_may_change, series),
        may_stop=_may(changing.check_may_stop, series),
    )


@blueprint.route("/skip", methods=["GET", "POST"])
def skip(series_id: int) -> ResponseReturnValue:
    series, day = _find_for(changing.check_may_change, series_id), request.args.get("day")
    with site().database.read() as connection:
        dates = reading.coming(connection, series, site().clock.now())
    if (date := next((each for each in dates if str(each.day) == day), None)) is None:
        return _back(series, Message("series_not_then"))
    if date.is_skipped:
        return _back(series, Message("date_is_skipped"))

    def leave_out() -> ResponseReturnValue:
        operations.skip(site(), _me(), series_id, date.day, request.form.get("is_open") == "yes")
        return _back(series, Message("date_is_skipped"))

    context = {"series": series, "date": date, "tournament": _tournament_of(date)}
    return ask_then(leave_out, TextForm(), "series/skip.html", **context)


@blueprint.post("/put-back")
def put_back(series_id: int) -> ResponseReturnValue:
    series = _find_for(changing.check_may_change, series_id)
    try:
        operations.put_back(site(), _me(), series_id, day_or_400(request.form.get("day", "")))
    except Refusal as refusal:
        return _back(series, refusal.message)
    return _back(series, Message("date_is_back"))


@blueprint.route("/stop", methods=["GET", "POST"])
def stop(series_id: int) -> ResponseReturnValue:
    series = _find_for(changing.check_may_stop, series_id)
    if series.is_stopped:
        return _back(series, Message("series_is_stopped"))

    def end_it() -> ResponseReturnValue:
        operations.stop(site(), _me(), series_id, cancels_open="cancel" in request.form)
        return _back(series, Message("series_is_stopped"))

    with site().database.read() as connection:
        dates = reading.coming(connection, series, site().clock.now())
    waiting = [(each, found) for each in dates if (found := _tournament_of(each))]
    return ask_then(end_it, TextForm(), "series/stop.html", series=series, waiting=waiting)


@blueprint.app_template_global()
def series_of(tournament_id: int) -> Series | None:
    with site().database.read() as connection:
        return reading.of_tournament(connection, tournament_id)


@blueprint.app_template_global()
def series_in(game_id: str) -> list[Listed]:
    with site().database.read() as connection:
        return _listed(connection, reading.of_games(connection, game_id))


@blueprint.app_template_global()
def series_to_list() -> list[Listed]:
    """The house's and the reader's games', as far as they may see them."""
    is_in = current_user.is_authenticated
    with site().database.read() as connection:
        found = [] if is_in and signed_in().is_guest else reading.of_house(connection)
        found = [each for each in found if may_see(each.structure.group_id)]
        if is_in:
            found += reading.of_games(connection, *members.game_ids(connection, _me()))
        return _listed(connection, found)


def _listed(connection: Connection, found: list[Series]) -> list[Listed]:
    dates = (reading.coming(connection, each, site().clock.now()) for each in found)
    return [
        Listed(each, next((date for date in its if date.tournament_id), None))
        for each, its in zip(found, dates, strict=True)
    ]


def _me() -> int:
    return signed_in().person.id


def _find(id: int) -> Series:
    with site().database.read() as connection:
        series = reading.find(connection, id) or abort(404)
    if series.game_id and not has_duty(Duty.TOURNAMENTS):
        member_or_404(series.game_id)
    if not series.game_id and signed_in().is_guest:
        raise NeedsAccount(_("A guest can enter only the games that they were invited to."))
    check_may_see(series.structure.group_id)
    return series


def _find_for(check: Check, id: int) -> Series:
    if not (series := _find(id)).game_id:
        require(Duty.TOURNAMENTS)
    elif not _may(check, series):
        abort(403, _("Only the host can do that."))
    return series


def _may(check: Check, series: Series) -> bool:
    try:
        with site().database.read() as connection:
            check(connection, series, _me(), site().clock.now())
    except Refusal:
        return False
    return True


def _tournament_of(date: Coming) -> Tournament | None:
    runner = site().tournaments.runners.get(date.tournament_id or 0)
    return runner.tournament if runner and may_see(runner.tournament.structure.group_id) else None


def _back(series: Series, news: Message) -> ResponseReturnValue:
    return done(say(news), series.link)
