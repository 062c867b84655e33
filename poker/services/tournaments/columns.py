"""A tournament's values as they are stored."""

from dataclasses import fields
from typing import Any

from poker.rules.games import GAMES
from poker.services.tables.table_columns import unusual
from poker.table.reasons import Reason
from poker.table.seat import Advance, Person, Seat
from poker.table.settings import Timing
from poker.tournament.entry import Entry, Exit
from poker.tournament.state import Tournament
from poker.tournament.structure import ExtraTime, Level, Structure

Columns = dict[str, Any]

_OWN_COLUMNS = ("name", "buy_in", "fee", "currency")
_SEAT_STATE = (
    *("time_bank", "hands_dealt", "sitting_out", "timed_out", "leave_reason", "advance"),
    *("client_seed", "in_rotation", "was_big_blind", "is_awaited", "is_last_hand"),
)
NO_SEAT: Columns = {"table_id": None, "seat": None, "stack": 0, "seat_state": {}}


def of_structure(structure: Structure) -> Columns:
    rest = {each.name: getattr(structure, each.name) for each in fields(structure)}
    rest |= {"game": structure.game.code, "timing": unusual(structure.timing)}
    own = {name: rest.pop(name) for name in _OWN_COLUMNS}
    return own | {"structure": rest}


def to_structure(row: Any) -> Structure:
    rest = row.structure
    rebuilt = {
        "game": GAMES[rest["game"]],
        "timing": Timing(**rest["timing"]),
        "levels": tuple(Level(*level) for level in rest["levels"]),
        "payouts": tuple(rest["payouts"]),
        "extra_time": tuple(ExtraTime(*each) for each in rest.get("extra_time", ())),
    }
    return Structure(**rest | rebuilt | {name: getattr(row, name) for name in _OWN_COLUMNS})


def of_progress(tournament: Tournament) -> Columns:
    yet_to_deal = tournament.yet_to_deal
    return {
        "stage": tournament.stage.value,
        "played": tournament.played,
        "round": tournament.round,
        "yet_to_deal": None if yet_to_deal is None else sorted(yet_to_deal),
        "cancelled_because": tournament.cancelled_because,
    }


def of_seat(table_id: str, seat: Seat) -> Columns:
    state = {name: getattr(seat, name) for name in _SEAT_STATE}
    return {"table_id": table_id, "seat": seat.number, "stack": seat.stack, "seat_state": state}


def to_seat(row: Any) -> Seat:
    state = row.seat_state
    state |= {
        "leave_reason": Reason(state["leave_reason"]),
        "advance": state["advance"] and Advance(state["advance"]),
    }
    person = Person(row.user_id, row.name)
    return Seat(row.seat, person, row.key, row.stack, is_staff=row.is_staff, **state)


def of_result(entry: Entry) -> Columns:
    round, stack = entry.exit or (None, None)
    return {"exit_round": round, "exit_stack": stack, "place": entry.place, "prize": entry.prize}


def to_entry(row: Any) -> Entry:
    exit = None if row.exit_round is None else Exit(row.exit_round, row.exit_stack)
    return Entry(row.key, Person(row.user_id, row.name), row.is_staff, exit, row.place, row.prize)
