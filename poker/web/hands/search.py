"""The filters in a page's address, as the player typed them and as they are meant."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar

from flask import abort, request

from poker.history.holdings import parse_holdings
from poker.rules.games import GAMES
from poker.rules.units import Unit
from poker.services.hands import history, past_sittings
from poker.services.hands.hand_filter import HandFilter
from poker.services.hands.hand_order import Listing, Sort, amounts_compare
from poker.services.hands.past_sittings import Sitting
from poker.services.hands.results import POSITIONS
from poker.services.home_games import game_book, games, members, night_hands
from poker.table.settings import Kind
from poker.text.refusal import Refusal
from poker.web.core.current import currency, signed_in, site
from poker.web.core.language import _, lazy_, say
from poker.web.core.zone import viewers_zone
from poker.web.hands import pot_sizes
from poker.web.hands.amounts import prefers_big_blinds

T = TypeVar("T")

FIELDS = (
    *("at", "table", "currency", "sitting", "period", "from", "to", "result", "showdown"),
    *("min_pot", "max_pot", "position", "cards", "opponent", "put_in", "bookmarked", "sort"),
    *("night", "game"),
)
PERIODS = {
    "today": lazy_("Today"),
    "week": lazy_("7 days"),
    "month": lazy_("30 days"),
    "year": lazy_("This year"),
}
KINDS = {
    Kind.HOUSE: lazy_("The site’s tables"),
    Kind.HOME: lazy_("Home games"),
    Kind.TOURNAMENT: lazy_("Tournaments"),
}
YEARS = range(1970, 3000)
LONGEST_NAME = 200  # code points

_YES_OR_NO = {"yes": True, "no": False}


class GameNight(NamedTuple):
    game_id: str
    game: str
    number: int
    hands: tuple[night_hands.Hands, ...]


class Search:
    """If there are `errors`, then `wanted` lacks those filters and must not be used."""

    def __init__(self, fields: tuple[str, ...] = FIELDS) -> None:
        user_id, self.zone = signed_in().person.id, viewers_zone()
        with site().database.read() as connection:
            self.tables = history.tables_played(connection, user_id)
        played = {table.kind for table in self.tables.values()}
        self.kinds = {kind: name for kind, name in KINDS.items() if kind in played}
        typed = {field: request.args.get(field, "").strip() for field in fields}
        self.typed = {field: text for field, text in typed.items() if text}
        self.errors: dict[str, str] = {}

        first, last = self._read("from", _day), self._read("to", _day)
        if first and last and last < first:
            self.errors["to"] = _("The last day is before the first.")
        # The form has dates and no periods, so a period stands in for a first day not given.
        if (start := self._read("period", self._period_start)) and not first:
            first = start
        self.first_day, self.last_day = first, last
        self.sitting = self._read("sitting", self._sitting)
        self.night = self._read("night", _night)
        self.sort = self._read("sort", partial(_choice, "order", {x.value: x for x in Sort}))
        self.wanted = HandFilter(
            user_id,
            self._read("table", self._table),
            self._midnight(first) if first else None,
            self._midnight(last + timedelta(days=1)) if last else None,
            self._read("result", partial(_choice, "result", {"won": True, "lost": False})),
            self._read("showdown", partial(_choice, "showdown", _YES_OR_NO)),
            kind=self._read("at", partial(_choice, "kind", {kind.value: kind for kind in Kind})),
            currency=self._read("currency", self._currency),
            position=self._read("position", _position),
            holdings=self._read("cards", parse_holdings),
            opponent=self._read("opponent", _name),
            put_money_in=self._read("put_in", partial(_ticked, "put_in")),
            is_bookmarked=self._read("bookmarked", partial(_ticked, "bookmarked")),
            stay=self.sitting.stay if self.sitting else None,
            night=self.night.hands if self.night else None,
            game=self._read("game", _game),
            **self._pot_sizes(),
        )

    @property
    def filters(self) -> dict[str, str]:
        return {field: text for field, text in self.typed.items() if field != "sort"}

    @cached_property
    def listing(self) -> Listing:
        if (sort := self.sort or Sort.NEWEST) is Sort.NEWEST:
            return Listing(self.wanted)
        with site().database.read() as connection:
            in_blinds = prefers_big_blinds() or not amounts_compare(connection, self.wanted)
        return Listing(self.wanted, sort, in_blinds)

    @property
    def positions(self) -> list[str]:
        """Those worth offering."""
        with site().database.read() as connection:
            played = history.positions_played(connection, self.wanted)
        return [each for each in POSITIONS if each in played or each == self.wanted.position]

    @cached_property
    def game_names(self) -> dict[str, str]:
        """Those worth offering, by their codes: none to someone who has played only one."""
        return self._game_names(HandFilter(self.wanted.user_id))

    @cached_property
    def cash_game_names(self) -> dict[str, str]:
        """The same for a page of results."""
        table, money = self.wanted.table_id, self.cash_currency.code
        return self._game_names(
            HandFilter(self.wanted.user_id, table, kind=self.cash_kind, currency=money)
        )

    def _game_names(self, among: HandFilter) -> dict[str, str]:
        with site().database.read() as connection:
            played = history.games_played(connection, among)
        if len(played) < 2 and "game" not in self.typed:
            return {}
        offered = played | {self.wanted.game}
        return {code: say(game.short_name) for code, game in GAMES.items() if code in offered}

    @cached_property
    def currency_names(self) -> dict[str, str]:
        """Those that a page of results could add up, by their codes."""
        wanted = self.wanted._replace(kind=self.cash_kind)
        with site().database.read() as connection:
            played = history.currencies_played(connection, wanted)
        return {code: say(Unit.from_code(code).text) for code in played}

    @property
    def cash_currency(self) -> Unit:
        """The one currency that a page of results adds up: today's, if they have played in it."""
        played, today = list(self.currency_names), currency().symbol
        usual = today if today in played or not played else played[0]
        return Unit.from_code(self.wanted.currency or usual)

    def changed(self, **changes: str | None) -> dict[str, str]:
        """The arguments of an address for the same search but for these. None takes one out."""
        return {field: text for field, text in (self.typed | changes).items() if text}

    @property
    def cash_kind(self) -> Kind:
        """The one kind of table whose money a page of results adds up."""
        table = self.tables.get(self.wanted.table_id or "")
        choices = (table and table.kind, self.wanted.kind, *self.kinds)
        return next((Kind(each) for each in choices if each in (Kind.HOUSE, Kind.HOME)), Kind.HOUSE)

    def table_names(self, kind: Kind | None = None) -> dict[str, str]:
        return {id: each.name for id, each in self.tables.items() if kind in (None, each.kind)}

    def _read(self, field: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(self.typed[field]) if field in self.typed else None
        except Refusal as refusal:
            self.errors[field] = say(refusal.message)
            return None

    def _table(self, text: str) -> str:
        with site().database.read() as connection:
            is_known = text in self.tables or members.can_see(
                connection, text, signed_in().person.id
            )
        if not is_known:
            raise Refusal("search_no_table")
        return text

    def _sitting(self, key: str) -> Sitting:
        with site().database.read() as connection:
            if sitting := past_sittings.find(connection, signed_in().person.id, key):
                return sitting
        raise Refusal("search_no_sitting")

    def _currency(self, symbol: str) -> str:
        with site().database.read() as connection:
            if symbol in history.currencies_played(connection, HandFilter(signed_in().person.id)):
                return symbol
        raise Refusal("search_no_currency")

    def _pot_sizes(self) -> dict[str, Any]:
        """A bare number in an address is money for everyone, unless the form says otherwise."""
        from_blinds_form = request.args.get("pots_in") == "bb"
        unit = Unit.from_code(self._read("currency", self._currency) or currency().code)
        read = partial(pot_sizes.parse, currency=unit, bare_is_blinds=from_blinds_form)
        least, most = self._read("min_pot", read), self._read("max_pot", read)
        if least and most and least.in_blinds == most.in_blinds and most.size < least.size:
            self.errors["max_pot"] = _("The largest pot is less than the smallest.")
        sizes = {}
        for field, end, pot in (("min_pot", "least", least), ("max_pot", "most", most)):
            if pot:
                sizes[f"{end}_blinds" if pot.in_blinds else f"{end}_pot"] = pot.size
                if from_blinds_form or prefers_big_blinds():  # so that it means the same again
                    self.typed[field] = pot.written(unit)
        return sizes

    def _period_start(self, text: str) -> date:
        today = site().clock.now().astimezone(self.zone).date()
        starts = {
            "today": today,
            "week": today - timedelta(days=6),
            "month": today - timedelta(days=29),
            "year": today.replace(month=1, day=1),
        }
        return _choice("period", starts, text)

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.zone).astimezone(UTC)


def page_mark(argument: str) -> int | None:
    """The hand number that a page comes `before` or `after`."""
    text = request.args.get(argument, "")
    if text and not re.fullmatch(r"[1-9][0-9]{0,17}", text):
        abort(400, _("In this address, “%(field)s” must be a hand number.", field=argument))
    return int(text) if text else None


def _night(text: str) -> GameNight:
    """As in `game-1a2b.3`."""
    user_id = signed_in().person.id
    if named := re.fullmatch(r"([a-z0-9-]+)\.([1-9][0-9]{0,8})", text):
        id, number = named[1], int(named[2])
        with site().database.read() as connection:
            game = games.find(connection, id)
            is_member = members.person_in(connection, id, user_id)
            may_read = is_member or number in game_book.nights_kept(connection, id, user_id)
            if game and may_read and number <= game.night:
                return GameNight(id, game.name, number, night_hands.every(connection, id, number))
    raise Refusal("search_no_night")


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Refusal("search_not_a_date") from None
    if day.year not in YEARS:
        raise Refusal("search_year", first=YEARS[0], last=YEARS[-1])
    return day


def _position(text: str) -> str:
    # In an address that was written by hand, the + of UTG+1 arrives as a space.
    return _choice("position", {each: each for each in POSITIONS}, text.upper().replace(" ", "+"))


def _game(text: str) -> str:
    return _choice("game", {code: code for code in GAMES}, text.upper())


def _name(text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise Refusal("search_name_too_long")
    return text


def _ticked(field: str, text: str) -> bool:
    if text != "yes":
        raise Refusal("search_tick", field=field)
    return True


def _choice(field: str, meanings: Mapping[str, T], text: str) -> T:
    if text not in meanings:
        *others, last = meanings
        raise Refusal("search_choice", field=field, others=tuple(others), last=last)
    return meanings[text]
