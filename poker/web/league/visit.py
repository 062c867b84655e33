"""Who is reading which league, and the fields that its forms share."""

from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from flask import abort, g, redirect, request, url_for
from werkzeug import Response

from poker.rules.units import PLAIN_CHIPS, Unit, check_symbol
from poker.services.home_games import games
from poker.services.home_games.games import Game
from poker.services.league.seasons import Season
from poker.services.money.statement import NEWEST
from poker.table.seat import Person
from poker.text.refusal import Refusal
from poker.web.core.current import site
from poker.web.core.language import _
from poker.web.core.zone import viewers_zone
from poker.web.guests.access import member_or_404

ALL_TIME = "all"
_YEARS = range(1990, 2100)


class Visit(NamedTuple):
    game: Game
    me: Person
    zone: ZoneInfo

    @property
    def is_host(self) -> bool:
        return self.game.league_is_kept_by(self.me.id)

    @property
    def today(self) -> date:
        return self.day_of(site().clock.now())

    @property
    def symbol(self) -> str:
        """What a currency's field starts with."""
        return self.game.currency.symbol

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def url(self, page: str, /, **values: str | int | None) -> str:
        return url_for(f"league.{page}", **dict(values, game_id=self.game.id))  # type: ignore[arg-type]

    def go_to(self, page: str, /, **values: str | int | None) -> Response:
        return redirect(self.url(page, **values), 303)


def to(game_id: str) -> Visit:
    me = member_or_404(game_id)
    with site().database.read() as connection:
        return Visit(games.find(connection, game_id) or abort(404), me, viewers_zone())


def current() -> Visit:
    found: Visit = g.league_visit
    return found


def as_host() -> Visit:
    """For a page that only they need. Each operation checks again."""
    if not current().is_host:
        abort(403, _("Only the host can do that."))
    return current()


def chosen_season(every: list[Season]) -> Season | None:
    """The one in the address, or else the one that is on. None is all time."""
    if (wanted := request.args.get("season")) == ALL_TIME:
        return None
    now = site().clock.now()
    named = (each for each in every if str(each.id) == wanted)
    return next(named, None) or next((each for each in every if each.has(now)), None)


def typed_id(field: str) -> int:
    """Of a row. 0 is that of none."""
    id = request.form.get(field, 0, type=int)
    return id if 0 < id <= NEWEST else 0


def typed_day(field: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(request.form.get(field, "").strip())).year in _YEARS:
            return day
    raise Refusal("league_bad_date", first=_YEARS[0], last=_YEARS[-1])


def typed_currency() -> Unit:
    """No symbol means plain chips."""
    if not (symbol := request.form.get("currency", current().symbol).strip()):
        return PLAIN_CHIPS
    check_symbol(symbol)
    return Unit(symbol)
