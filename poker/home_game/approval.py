"""Seats and rebuys that wait for the host's word."""

from poker.home_game import tables
from poker.home_game.facts import ApprovedWhileAway, Declined, Requested
from poker.home_game.orders import Answer
from poker.home_game.state import HomeGame, Request
from poker.rules.values import replace
from poker.table.commands import SitDown, TopUp
from poker.table.handle import obey
from poker.table.seating import sitting, waiting_list
from poker.table.settings import Seconds
from poker.table.state import Table
from poker.text.message import Message
from poker.text.refusal import Refusal

MOST_REQUESTS = 30


def bring_chips(game: HomeGame, table: Table, command: SitDown | TopUp, now: Seconds) -> HomeGame:
    """Or ask to, in place of any earlier request. What could not be granted is refused at once."""
    granted, asked = obey(table, command, now), _as_request(table, command)
    if asked.seat and (place := game.seat_of(asked.person.id)):
        raise Refusal("seated_elsewhere", table=place[0].settings.name)
    if not _needs_the_host(game, asked):
        return _with(drop(game, asked.person.id), granted, asked)
    game = drop(game, asked.person.id)
    if sum(each.is_approved is None for each in game.requests) >= MOST_REQUESTS:
        raise Refusal("too_many_requests")
    return replace(game, requests=(*game.requests, asked)).noting(Requested(asked.person))


def drop(game: HomeGame, person_id: int) -> HomeGame:
    others = tuple(each for each in game.requests if each.person.id != person_id)
    return replace(game, requests=others)


def answer(game: HomeGame, host: str, order: Answer, now: Seconds) -> HomeGame:
    """Nobody is seated whose page is not open. The answer is kept for when they come back."""
    asked = next((each for each in game.requests if each.key == order.key), None)
    if asked is None or asked.is_approved in (False, order.is_approved):
        raise Refusal("request_gone")
    person, game = asked.person, drop(game, asked.person.id)
    is_here = person.id in game.present
    kept = (*game.requests, asked._replace(is_approved=order.is_approved))
    kind = "rebuy" if asked.seat is None else "buy_in"
    name, amount = person.name, game.first_table.settings.unit.amount(asked.amount)
    if not order.is_approved:
        game = game.noting(Declined(person)) if is_here else replace(game, requests=kept)
        return game.announcing(
            Message(f"host_declines.{kind}", host=host, name=name, amount=amount)
        )
    game = game.announcing(Message(f"host_approves.{kind}", host=host, name=name, amount=amount))
    try:
        granted = _grant(game, asked, now)
    except Refusal as refusal:
        raise Refusal("request_no_longer_fits", name=person.name, why=refusal.message) from None
    if is_here or asked.seat is None:
        return granted
    return replace(game, requests=kept).noting(ApprovedWhileAway(person))


def release(game: HomeGame) -> HomeGame:
    """Approve what no longer needs the host's word: all with approval off, and the host's own."""
    requests = (
        each._replace(is_approved=True)
        if each.is_approved is None and not game.must_ask(each.person.id)
        else each
        for each in game.requests
    )
    return replace(game, requests=tuple(requests))


def just_released(before: HomeGame, after: HomeGame) -> list[int]:
    """Whose requests can be granted at once. Each may yet be refused, as by its asker's limit."""
    return [
        each.person.id
        for each in after.requests
        if each.is_approved and each._replace(is_approved=None) in before.requests
        if each.seat is None or each.person.id in after.present
    ]


def take_seat(game: HomeGame, person_id: int, now: Seconds) -> HomeGame:
    if (asked := game.request_of(person_id)) is None or not asked.is_approved:
        raise Refusal("nothing_approved")
    return _grant(drop(game, person_id), asked, now)


def _as_request(table: Table, command: SitDown | TopUp) -> Request:
    id = table.settings.id
    if isinstance(command, TopUp):
        person = sitting.own_seat(table, command.person_id).person
        return Request(person, id, command.amount, command.request)
    return Request(
        command.person, id, command.buy_in, command.request, command.seat, command.is_staff
    )


def _needs_the_host(game: HomeGame, asked: Request) -> bool:
    """Not for a seat with the very amount that they have approved."""
    earlier = game.request_of(asked.person.id)
    is_approved = earlier and earlier.is_approved and earlier.amount == asked.amount
    return game.must_ask(asked.person.id) and not (is_approved and asked.seat is not None)


def _grant(game: HomeGame, asked: Request, now: Seconds) -> HomeGame:
    person, table = asked.person, game.tables[asked.table_id]
    has_room = not table.is_closing and (game.free_seats(table) or table.is_waiting(person.id))
    if game.seat_of(person.id) or not has_room:  # the tables have changed since they asked
        table = tables.table_for(game, person.id)
    if asked.seat is None:
        return game.with_tables(sitting.top_up(table, TopUp(person.id, asked.amount, asked.key)))
    # Two may have asked for one seat, and the second would rather have another than none.
    held = [
        waiter.seat
        for waiter in table.waiting_list
        if waiter.person.id == person.id and waiter.seat
    ]
    free = [*held, *waiting_list.open_seats(table)]
    seat = asked.seat if asked.seat in free or not free else free[0]
    sit_down = SitDown(person, seat, asked.amount, asked.key, is_staff=asked.is_staff)
    return _with(game, sitting.sit_down(table, sit_down, now), asked)


def _with(game: HomeGame, granted: Table, asked: Request) -> HomeGame:
    """Whoever takes a seat stops waiting for one at the game's other tables."""
    if asked.seat is not None:
        game = game.with_tables(*(waiting_list.leave(x, asked.person.id) for x in game.open_tables))
    return game.with_tables(granted)
