"""Rebuys and the add-on."""

from poker.rules.money import Cents, Chips
from poker.rules.values import replace
from poker.table.facts import Announced
from poker.table.seat import Seat
from poker.table.state import Table
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament import tables
from poker.tournament.commands import Rebuy
from poker.tournament.entry import Entry
from poker.tournament.facts import BoughtChips
from poker.tournament.state import Tournament

TIME_TO_DECIDE = 30.0


def made_by(tournament: Tournament, person_id: int) -> int:
    """A re-entry brings no more of them."""
    return sum(entry.rebuys for entry in tournament.entries_of(person_id))


def is_offered_after(tournament: Tournament, table: Table, seat: Seat) -> bool:
    """To one who has just lost their chips. What counts is the level that the hand was dealt in."""
    has_one_left = made_by(tournament, seat.person.id) < tournament.structure.rebuys
    return has_one_left and tournament.was_dealt_in_rebuy_period(table)


def why_no_rebuy(tournament: Tournament, seat: Seat) -> Message | None:
    structure = tournament.structure
    if not (structure.rebuys and (tournament.is_rebuy_period or seat.sitting in tournament.busts)):
        return Message("rebuys_closed")
    if made_by(tournament, seat.person.id) >= structure.rebuys:
        return Message("no_rebuy_left")
    if seat.stack + tournament.waiting_chips.get(seat.sitting, 0) > structure.starting_chips:
        return Message("too_many_chips_to_rebuy", most=structure.starting_chips)
    return None


def why_no_add_on(tournament: Tournament, seat: Seat) -> Message | None:
    if not tournament.is_add_on_break:
        return Message("add_on_closed")
    if any(entry.has_add_on for entry in tournament.entries_of(seat.person.id)):
        return Message("add_on_taken")
    return Message("rebuy_before_add_on") if seat.sitting in tournament.busts else None


def rebuy(tournament: Tournament, command: Rebuy) -> Tournament:
    (table, seat), structure = tournament.own_seat(command.person_id), tournament.structure
    if command.number != made_by(tournament, command.person_id) + 1:
        raise Refusal("rebuy_made_already")
    if why_not := why_no_rebuy(tournament, seat):
        raise Refusal(why_not)
    entry = tournament.entries[seat.sitting]
    entry = replace(entry, rebuys=entry.rebuys + 1)
    tournament = _announce(tournament, table, Message("rebuys", name=seat.person.name))
    return _buy(tournament, entry, structure.starting_chips, structure.rebuy_price, is_add_on=False)


def add_on(tournament: Tournament, person_id: int) -> Tournament:
    (table, seat), structure = tournament.own_seat(person_id), tournament.structure
    if why_not := why_no_add_on(tournament, seat):
        raise Refusal(why_not)
    entry = replace(tournament.entries[seat.sitting], has_add_on=True)
    tournament = _announce(tournament, table, Message("takes_add_on", name=seat.person.name))
    return _buy(tournament, entry, structure.add_on_chips, structure.add_on_price, is_add_on=True)


def decline(tournament: Tournament, person_id: int, number: int) -> Tournament:
    """Their time to decide ends now."""
    _, seat = tournament.own_seat(person_id)
    bust = tournament.busts.get(seat.sitting)
    if bust is None or number != made_by(tournament, person_id) + 1:
        raise Refusal("no_rebuy_to_decline")
    ended = bust._replace(until=tournament.played)
    return replace(tournament, busts={**tournament.busts, seat.sitting: ended})


def hand_out_chips(tournament: Tournament) -> Tournament:
    """Those bought during a hand come when it ends, in time to keep their buyer in."""
    if not tournament.waiting_chips:
        return tournament
    waiting = dict(tournament.waiting_chips)
    for table, seat in tournament.seats:
        if seat.sitting in waiting and not table.player_at(seat):
            seat = replace(seat, stack=seat.stack + waiting.pop(seat.sitting))
            now_seated = tables.get(tournament, table.settings.id).with_seat(seat)
            tournament = tables.put(tournament, now_seated)
    return replace(tournament, waiting_chips=waiting)


def _buy(
    tournament: Tournament, entry: Entry, chips: Chips, price: Cents, *, is_add_on: bool
) -> Tournament:
    entry, waiting = replace(entry, extras=entry.extras + price), dict(tournament.waiting_chips)
    waiting[entry.key] = waiting.get(entry.key, 0) + chips
    busts = {key: bust for key, bust in tournament.busts.items() if key != entry.key}
    tournament = replace(tournament.with_entry(entry), waiting_chips=waiting, busts=busts)
    return tournament.noting(BoughtChips(entry, price, is_add_on))


def _announce(tournament: Tournament, table: Table, news: Message) -> Tournament:
    return tables.put(tournament, tables.get(tournament, table.settings.id).noting(Announced(news)))
