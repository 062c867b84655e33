"""A table as the lobby lists it."""

from typing import NamedTuple

from poker.rules.games import NO_LIMIT_HOLDEM, Stakes
from poker.rules.money import Cents
from poker.table import changes
from poker.table.pace import Averages, averages
from poker.table.seating import waiting_list
from poker.table.settings import Settings, State
from poker.table.state import Table
from poker.table.views.terms import options
from poker.text.message import Message


class Played(NamedTuple):
    """A table's game or its mix, for those who are not at it."""

    kind: str  # by which the lobby groups tables: a game's code, or the kind of mix
    name: Message
    short_name: Message
    codes: frozenset[str]
    mix: Message | None  # its games, and how they take turns
    dues: tuple[Message, ...]  # the options that take chips from everyone, unasked

    @property
    def is_usual(self) -> bool:
        return self.kind == NO_LIMIT_HOLDEM.code


class ListingView(NamedTuple):
    table_id: str
    name: str
    stakes: Stakes
    least_buy_in: Cents
    most_buy_in: Cents
    seat_count: int
    players: int  # who are there to play
    away: int  # who hold a seat, but are offline, sitting out or out of chips
    has_room: bool
    waiting: int
    averages: Averages | None  # of the game that is going on
    state: State
    options: tuple[Message, ...]
    has_open_seed: bool
    played: Played
    group_id: int | None = None


_DUES = "with_ante", "with_big_blind_ante", "with_bomb_pots", "with_seven_deuce"


def played(settings: Settings) -> Played:
    name, codes = settings.game_name, frozenset(game.code for game in settings.games)
    dues = tuple(each for each in options(settings) if each.code in _DUES)
    if not settings.extras.other_games:
        game = settings.stakes.game
        return Played(game.code, name, game.short_name, codes, None, dues)
    kind = "choice" if settings.extras.dealers_choice else "rotation"
    return Played(kind, name, name, codes, changes.games(settings, in_short=True), dues)


def listed_options(settings: Settings) -> tuple[Message, ...]:
    """Fixed bets would be true of only a part of a mix."""
    is_mixed = bool(settings.extras.other_games)
    return tuple(x for x in options(settings) if not (is_mixed and x.code == "with_fixed_bets"))


def listing(table: Table) -> ListingView:
    settings = table.settings
    players = sum(
        (seat.is_ready or table.player_at(seat) is not None) and not table.is_offline(seat)
        for seat in table.seats.values()
    )
    return ListingView(
        settings.id,
        settings.name,
        settings.stakes,
        settings.least_buy_in,
        settings.most_buy_in,
        settings.seat_count,
        players,
        away=len(table.seats) - players,
        has_room=bool(waiting_list.open_seats(table)),
        waiting=len(table.waiting_list),
        averages=averages(table.recent_hands) if players > 1 and not table.is_paused else None,
        state=settings.state,
        options=listed_options(settings),
        has_open_seed=settings.extras.open_seed,
        played=played(settings),
        group_id=settings.group_id,
    )
