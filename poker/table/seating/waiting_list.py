"""The line for a full table, and the seats that are held for those at its head."""

from poker.rules.values import replace
from poker.table.facts import HoldLapsed
from poker.table.seat import Person
from poker.table.settings import Seconds
from poker.table.state import Table, Waiter
from poker.text.refusal import Refusal

LONGEST = 30
HOLDS_FOR_A_MOVE = 3  # long enough to finish a hand elsewhere


def open_seats(table: Table) -> list[int]:
    """Those that are neither taken nor held."""
    held = {waiter.seat for waiter in (*table.waiting_list, *table.reserved)}
    numbers = range(1, table.seats_to_let + 1)
    return [number for number in numbers if number not in table.seats and number not in held]


def holder_of(table: Table, seat: int) -> Waiter | None:
    holders = (*table.waiting_list, *table.reserved)
    return next((waiter for waiter in holders if waiter.seat == seat), None)


def held_for(table: Table, person_id: int) -> Waiter | None:
    held = (each for each in table.waiting_list if each.seat and each.person.id == person_id)
    return next(held, None)


def place_of(table: Table, person_id: int) -> int | None:
    """0 at the head of the list."""
    ids = [waiter.person.id for waiter in table.waiting_list]
    return ids.index(person_id) if person_id in ids else None


def join(table: Table, person: Person) -> Table:
    if table.is_in_tournament:
        raise Refusal("no_waiting_list")
    if place_of(table, person.id) is not None:
        return table
    if table.seat_of(person.id):
        raise Refusal("already_seated")
    if open_seats(table):
        raise Refusal("seat_is_free")
    if len(table.waiting_list) >= LONGEST:
        raise Refusal("waiting_list_full", most=LONGEST)
    return replace(table, waiting_list=(*table.waiting_list, Waiter(person)))


def leave(table: Table, person_id: int) -> Table:
    others = tuple(waiter for waiter in table.waiting_list if waiter.person.id != person_id)
    return replace(table, waiting_list=others)


def renew_holds(table: Table, now: Seconds) -> Table:
    until = now + table.settings.timing.seat_held
    waiting = (
        each._replace(held_until=max(until, each.held_until)) if each.held_until else each
        for each in table.waiting_list
    )
    return replace(table, waiting_list=tuple(waiting))


def hold_longer(table: Table, person_id: int, now: Seconds) -> Table:
    """Once, since others are waiting too."""
    if (waiter := held_for(table, person_id)) is None or waiter.is_held_longer:
        return table
    until = now + HOLDS_FOR_A_MOVE * table.settings.timing.seat_held
    longer = waiter._replace(held_until=until, is_held_longer=True)
    waiting = (longer if each is waiter else each for each in table.waiting_list)
    return replace(table, waiting_list=tuple(waiting))


def hold_free_seats(table: Table, now: Seconds) -> Table:
    """Drop those whose time is up, and hold each open seat for the next in line."""
    if not table.waiting_list:
        return table
    for waiter in table.waiting_list:
        if waiter.held_until is not None and now >= waiter.held_until:
            table = leave(table, waiter.person.id).noting(HoldLapsed(waiter.person))
    seats, held_until = open_seats(table), now + table.settings.timing.seat_held
    waiting = tuple(
        Waiter(waiter.person, seats.pop(0), held_until) if seats and not waiter.seat else waiter
        for waiter in table.waiting_list
    )
    return replace(table, waiting_list=waiting)
