"""The next date of each cash night, kept in memory for open lobbies and for those who sit alone."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from poker.live.channels.channel import Channel
from poker.services.cash_nights import announcing, attendance, nights
from poker.services.cash_nights.nights import Blinds
from poker.table import matching
from poker.table.settings import Settings
from poker.text.message import Text

if TYPE_CHECKING:
    from poker.live.site import Site

GATHERS_BEFORE = timedelta(minutes=15)
MOST_NAMES = 5
GONE_IS_TOLD_FOR = timedelta(days=1)  # to a lobby that slept through it


class NightStartView(NamedTuple):
    card_id: str
    starts_at: datetime | None  # none once that date is over or off
    is_on: bool = False


class NightPeopleView(NamedTuple):
    card_id: str
    place: Text
    table: Settings | None
    how_many: int
    names: tuple[str, ...]


class NightWayInView(NamedTuple):
    card_id: str
    table_id: str  # empty until it is time to sit down


class Card(NamedTuple):
    """What is the same for every reader, so that it is drawn once for all."""

    start: NightStartView
    people: NightPeopleView
    way_in: NightWayInView


class NextDate(NamedTuple):
    night_id: int
    day: date
    starts_at: datetime
    place: Text
    how_many: int
    names: list[str]

    @property
    def card_id(self) -> str:
        return f"night-{self.night_id}-{self.day}"

    def card(self, table: Settings | None, now: datetime) -> Card:
        id, names = self.card_id, tuple(self.names[:MOST_NAMES])
        is_time = attendance.is_time_to_sit(self.starts_at, now)
        return Card(
            NightStartView(id, self.starts_at, self.starts_at <= now),
            NightPeopleView(id, self.place, table, self.how_many, names),
            NightWayInView(id, table.id if table and is_time else ""),
        )


class CashNights:
    """A lobby watches `for_players` if its reader has an account, and else `for_visitors`.

    A night at a group's table is only in that group's channel.
    """

    def __init__(self, site: "Site") -> None:
        self._site = site
        self.for_players, self.for_visitors = Channel(site.render), Channel(site.render)
        self.of_group: dict[int, Channel] = defaultdict(lambda: Channel(site.render))
        self._dates: list[tuple[NextDate, str | Blinds]] = []
        self._listed_at: dict[str, datetime] = {}  # when each card was last among the dates

    @property
    def table_ids(self) -> set[str]:
        """Of the nights that are on, or about to be."""
        now = self._site.clock.now()
        return {
            table.id
            for each, where in self._dates
            if -GATHERS_BEFORE <= now - each.starts_at < nights.LASTS
            and (table := table_for(self._site, where))
        }

    def follow(self) -> None:
        """After a change, and now and then: a date ends, or a break begins, with no event."""
        now, dates = self._site.clock.now(), []
        with self._site.database.read() as connection:
            for night in nights.upcoming(connection, now):
                if day := night.next_day(now):
                    _, when, where = night.plan
                    names = [x.name for x in attendance.by_day(connection, night, now).get(day, ())]
                    start, place = when.start_on(day), announcing.place_of(connection, where)
                    dates.append((NextDate(night.id, day, start, place, len(names), names), where))
        self._dates = dates
        self.refresh()

    def refresh(self) -> None:
        """For the clock and the tables. It reads nothing, and sends only what changed."""
        now, gone = self._site.clock.now(), dict(self._listed_at)
        for each, where in self._dates:
            id, table = each.card_id, table_for(self._site, where)
            self._listed_at[id] = now
            gone.pop(id, None)
            self._show(each, table, _group_of(self._site, where), now)
        for id, listed_at in gone.items():
            is_news = now - listed_at < GONE_IS_TOLD_FOR
            for channel in self._channels:
                channel.show_public({f"{id}-start": NightStartView(id, None)})
                for name in ("people", "way_in") if is_news else Card._fields:
                    channel.public.pop(f"{id}-{name}", None)
            if not is_news:
                del self._listed_at[id]

    @property
    def _channels(self) -> list[Channel]:
        return [self.for_players, self.for_visitors, *self.of_group.values()]

    def _show(
        self, night: NextDate, table: Settings | None, group_id: int | None, now: datetime
    ) -> None:
        parts = _parts(night.card(table, now))
        nameless = _parts(night._replace(names=[]).card(table, now))
        shown = {self.for_players: parts, self.for_visitors: nameless}
        if group_id:
            shown = {self.of_group[group_id]: parts}
        for channel in self._channels:
            if channel in shown:
                channel.show_public(shown[channel])
            else:  # its table may have been for them until now
                for key in parts:
                    channel.public.pop(key, None)


def table_for(site: "Site", where: str | Blinds) -> Settings | None:
    """Of several at the stakes, the one that Play now finds, so that everyone meets at one."""
    best = matching.best_to_sit_at(
        each
        for each in site.tables_to_offer([_group_of(site, where)])
        if where in (each.table_id, Blinds(each.stakes.small_blind, each.stakes.big_blind))
    )
    return site.tables[best.table_id].table.settings if best else None


def _group_of(site: "Site", where: str | Blinds) -> int | None:
    """A night at any table of some stakes is for everyone."""
    live = site.tables.get(where) if isinstance(where, str) else None
    return live.table.settings.group_id if live else None


def _parts(card: Card) -> dict[str, object]:
    return {f"{card.start.card_id}-{name}": part for name, part in card._asdict().items()}
