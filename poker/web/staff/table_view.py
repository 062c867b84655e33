"""A running table as staff may see it. Templates get this, and never the hand with its cards."""

from typing import NamedTuple

from poker.home_game.state import Stage
from poker.live.channels.table import Trouble
from poker.live.runners.cash_table import LiveTable
from poker.rules.money import Cents
from poker.table.changes import Change, differences, terms
from poker.table.seat import Person, Seat
from poker.table.settings import Settings, State
from poker.table.state import Table
from poker.text.message import Text
from poker.web.core.current import site
from poker.web.core.language import _


class Sitter(NamedTuple):
    seat: int
    person: Person
    stack: Cents  # without what they have bet in this hand
    status: str


class TableView(NamedTuple):
    settings: Settings
    coming: Settings | None  # if it differs
    terms: dict[str, Text]
    changes: list[Change]  # that are coming
    is_halted: bool
    cannot_save: bool
    hand: int | None  # in play
    pot: Cents
    sitters: list[Sitter]
    waiting: list[Person]
    chips: Cents
    host: Person | None  # of a home game
    status: Stage | State  # a home game's, or else the table's own


def view_of(runner: LiveTable) -> TableView:
    table, play = runner.table, runner.table.running
    coming = None if table.is_in_tournament else table.coming  # its next level is no change
    game = site().home_games.find(table.settings.game_id)
    return TableView(
        table.settings,
        None if coming == table.settings else coming,
        _terms(table.settings),
        differences(table.settings, coming) if coming else [],
        runner.trouble is Trouble.HALTED,
        runner.trouble is Trouble.CANNOT_SAVE,
        play.deal.number if play else None,
        play.hand.pot if play else 0,
        [_sitter(table, seat) for _number, seat in sorted(table.seats.items())],
        [waiter.person for waiter in table.waiting_list],
        table.chips,
        game.host if game else None,
        game.stage if game else table.settings.state,
    )


def _terms(settings: Settings) -> dict[str, Text]:
    each = terms(settings)
    if settings.event is None:
        return each
    level = str(settings.event.level)
    return {"game": each["game"], "level": level, "blinds": each["blinds"], "ante": each["ante"]}


def _sitter(table: Table, seat: Seat) -> Sitter:
    statuses = (
        (_("Leaving"), seat.leaving or (seat.is_last_hand and not table.is_in_tournament)),
        (_("To act"), table.turn and table.turn.seat == seat.number),
        (_("Sitting out"), seat.sitting_out),
        (_("Away"), seat.person.id not in table.present),
    )
    status = " · ".join(words for words, holds in statuses if holds)
    return Sitter(seat.number, seat.person, table.stack_behind(seat), status)
