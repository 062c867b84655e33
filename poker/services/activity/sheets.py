"""The columns and rows of a report's CSV files."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sqlalchemy import Connection

from poker.services.activity import lists, periods
from poker.services.activity.day_range import DayRange
from poker.services.money.spreadsheets import Cell, Line, Sheet, decimal

T = TypeVar("T")
_Columns = dict[str, Callable[[T], Cell]]

_DAYS: _Columns[periods.Period] = {
    "Day (UTC)": lambda day: day.first.isoformat(),
    "Active players": lambda day: day.active_players,
    "New players": lambda day: day.new_players,
    "Hands": lambda day: day.hands,
    "Cash hands": lambda day: day.cash_hands,
    "Tournament hands": lambda day: day.tournament_hands,
    "Home game hands": lambda day: day.home_hands,
    "Rake": lambda day: decimal(day.rake),
    "Entries": lambda day: day.entries,
    "Fees": lambda day: decimal(day.fees),
    "Overlay": lambda day: decimal(day.overlay),
}
_PLAYERS: _Columns[lists.PlayerLine] = {
    "Player": lambda player: player.id,
    "Name": lambda player: player.name,
    "Closed": lambda player: "yes" if player.is_closed else "no",
    "Days played": lambda player: player.days_played,
    "Hands": lambda player: player.hands,
    "Cash hands": lambda player: player.cash_hands,
    "Tournament hands": lambda player: player.tournament_hands,
    "Rake": lambda player: decimal(player.rake),
    "Cash net": lambda player: decimal(player.cash_net),
    "Entries": lambda player: player.entries,
    "Fees": lambda player: decimal(player.fees),
}
_TABLES: _Columns[lists.TableLine] = {
    "Table": lambda table: table.id,
    "Name": lambda table: table.name,
    "Days played": lambda table: table.days_played,
    "Hands": lambda table: table.hands,
    "Rake": lambda table: decimal(table.rake),
}
_EVENTS: _Columns[lists.EventLine] = {
    "Tournament": lambda event: event.id,
    "Name": lambda event: event.name,
    "Stage": lambda event: event.stage,
    "Started (UTC)": lambda event: event.started_at,
    "Hands": lambda event: event.hands,
    "Entries": lambda event: event.entries,
    "Buy-ins": lambda event: decimal(event.buy_ins),
    "Rebuys and add-ons": lambda event: decimal(event.rebuys),
    "Fees": lambda event: decimal(event.fees),
    "Overlay": lambda event: decimal(event.overlay),
}


def sheet(name: str, days: DayRange) -> Sheet:
    title = f"{name}-from-{days.first}-to-{days.last}"
    match name:
        case "days":
            return _sheet(title, _DAYS, lambda db: periods.by_day(db, days))
        case "players":
            return _sheet(title, _PLAYERS, lambda db: lists.by_player(db, days))
        case "tables":
            return _sheet(title, _TABLES, lambda db: lists.by_table(db, days))
        case "tournaments":
            return _sheet(title, _EVENTS, lambda db: lists.by_event(db, days))
    raise KeyError(name)


def _sheet(title: str, columns: _Columns[T], count: Callable[[Connection], Sequence[T]]) -> Sheet:
    """It is counted once, so that it adds up although hands end while it is sent."""
    counted: Sequence[T] = ()

    def read(connection: Connection, after: int, most: int) -> list[Line]:
        nonlocal counted
        if not after:
            counted = count(connection)
        return [
            Line(number, [cell(each) for cell in columns.values()])
            for number, each in enumerate(counted[after : after + most], after + 1)
        ]

    return Sheet(title, list(columns), read, shows_ids=False)
