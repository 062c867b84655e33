"""A tournament's values as they are stored."""

from dataclasses import fields
from typing import Any

from poker.rules.games import GAMES
from poker.services.tables.table_columns import unusual
from poker.table.reasons import Reason
from poker.table.seat import Advance, Person, Seat
from poker.table.settings import Timing
from poker.tournament.deals.talks import Method, Proposal, Talks
from poker.tournament.entry import Bust, Entry, Exit
from poker.tournament.state import Tournament
from poker.tournament.structure import ExtraTime, Level, Structure

Columns = dict[str, Any]

_OWN_COLUMNS = ("name", "buy_in", "fee", "currency", "group_id")
_SEAT_STATE = (
    *("time_bank", "hands_dealt", "sitting_out", "timed_out", "leave_reason", "advance"),
    *("client_seed", "in_rotation", "was_big_blind", "is_awaited", "is_last_hand"),
)
_ENTRY_COLUMNS = (
    *("is_staff", "fee", "place", "prize", "deal", "rebuys", "has_add_on", "extras"),
    *("head", "bounties", "knockouts", "disqualified_because", "forfeited"),
)
NO_SEAT: Columns = {"table_id": None, "seat": None, "stack": 0, "seat_state": {}}


def of_structure(structure: Structure) -> Columns:
    rest = {each.name: getattr(structure, each.name) for each in fields(structure)}
    rest |= {"game": structure.game.code, "timing": unusual(structure.timing)}
    rest["other_games"] = [game.code for game in structure.other_games]
    own = {name: rest.pop(name) for name in _OWN_COLUMNS}
    return own | {"structure": rest}


def to_structure(row: Any) -> Structure:
    rest = row.structure
    rebuilt = {
        "game": GAMES[rest["game"]],
        "other_games": tuple(GAMES[code] for code in rest.get("other_games", ())),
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
        "house_money": tournament.house_money,
        "set_aside": tournament.set_aside,
        "pending": _of_pending(tournament),
    }


def _of_pending(tournament: Tournament) -> Columns:
    pending: Columns = {
        "busts": dict(tournament.busts),
        "waiting_chips": dict(tournament.waiting_chips),
        "to_disqualify": sorted(tournament.to_disqualify),
    }
    if talks := tournament.talks:
        offer = talks.proposal
        proposal = offer and offer._asdict() | {"agreed": sorted(offer.agreed)}
        pending["talks"] = {"asker": talks.asker, "proposal": proposal, "made": talks.proposals}
    return {name: value for name, value in pending.items() if value}


def to_pending(stored: Columns) -> dict[str, Any]:
    """By the tournament's fields."""
    talks = stored.get("talks")
    return {
        "busts": {
            key: Bust(Exit(*exit), tuple(takers), until)
            for key, (exit, takers, until) in stored.get("busts", {}).items()
        },
        "waiting_chips": stored.get("waiting_chips", {}),
        "to_disqualify": frozenset(stored.get("to_disqualify", ())),
        "talks": talks and Talks(talks["asker"], _to_proposal(talks["proposal"]), talks["made"]),
    }


def _to_proposal(stored: Columns | None) -> Proposal | None:
    if stored is None:
        return None
    rebuilt: Columns = {"method": Method(stored["method"]), "agreed": frozenset(stored["agreed"])}
    return Proposal(**stored | rebuilt)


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
    return Seat(
        row.seat, person, row.key, row.stack, is_staff=row.is_staff, bounty=row.head, **state
    )


def of_entry(entry: Entry) -> Columns:
    round, stack = entry.exit or (None, None)
    same = {name: getattr(entry, name) for name in _ENTRY_COLUMNS}
    return same | {"cost": entry.cost, "exit_round": round, "exit_stack": stack}


def to_entry(row: Any) -> Entry:
    exit = None if row.exit_round is None else Exit(row.exit_round, row.exit_stack)
    same = {name: getattr(row, name) for name in _ENTRY_COLUMNS}
    return Entry(
        row.key, Person(row.user_id, row.name), buy_in=row.cost - row.fee, exit=exit, **same
    )
