"""Seats that go to another of a game's tables, with their stacks, between hands."""

from poker.home_game import ending
from poker.home_game.state import HomeGame, Move
from poker.home_game.tables import as_set_by
from poker.rules.shuffle import NO_CLIENT_SEED
from poker.rules.values import replace
from poker.table.facts import Announced, MovedIn, MovedOut
from poker.table.seat import Seat
from poker.table.seating import waiting_list
from poker.table.state import Table
from poker.text.message import Message
from poker.text.refusal import Refusal


def ask(game: HomeGame, person_id: int, number: int, wanted: int | None = None) -> HomeGame:
    """To table `number`: to the seat that they want if it is free, or else to any."""
    ending.check_is_not_ending(game)
    (source, seat), target = game.own_seat(person_id), game.open_table(number)
    planned = game.move_of(person_id)
    if target is source or (planned and planned.table_id == target.settings.id):
        return game
    if game.draw is not None:
        raise Refusal("seats_being_drawn")
    held = waiting_list.held_for(target, person_id)
    free = [*([held.seat] if held and held.seat else []), *game.free_seats(target)]
    if not free:
        raise Refusal("other_table_full", table=number)
    game = game.with_tables(waiting_list.leave(target, person_id))
    return plan(game, seat, target, wanted if wanted and wanted in free else free[0])


def plan(game: HomeGame, seat: Seat, target: Table, number: int) -> HomeGame:
    others = (each for each in game.moves if each.person_id != seat.person.id)
    return replace(game, moves=(*others, Move(seat.person.id, target.settings.id, number)))


def call_off(game: HomeGame, person_id: int) -> HomeGame:
    if not can_be_called_off(game, person_id):
        raise Refusal("table_is_merging")
    return replace(game, moves=tuple(x for x in game.moves if x.person_id != person_id))


def can_be_called_off(game: HomeGame, person_id: int) -> bool:
    place = game.seat_of(person_id)
    return place is None or not place[0].is_closing


def carry_out(game: HomeGame) -> HomeGame:
    """The moves whose hands are off the felt, so that each has seen how theirs ended."""
    if not game.moves:
        return game
    waiting = []
    for move in game.moves:
        if game.is_ending or (place := game.seat_of(move.person_id)) is None:
            continue
        source, seat = place
        if source.play and source.play.deal.seat_of(move.person_id) == seat.number:
            waiting.append(move)
        elif not seat.is_last_hand:
            staying = {x: other for x, other in source.seats.items() if x != seat.number}
            game = game.with_tables(replace(source, seats=staying))
            game = arrive(game, seat, source, game.tables[move.table_id], move.seat)
    return replace(game, moves=tuple(waiting))


def arrive(game: HomeGame, seat: Seat, source: Table, target: Table, number: int) -> HomeGame:
    """Put down a seat that has been taken from `source`. It enters as a newcomer, with no post."""
    source, target = game.tables[source.settings.id], game.tables[target.settings.id]
    seat = replace(seat, number=number, in_rotation=False, advance=None)
    if target is source:
        return game.with_tables(target.with_seat(seat))
    seat = replace(
        seat,
        moves=seat.moves + 1,
        waits_for_big_blind=target.settings.extras.entry_post,
        client_seed=NO_CLIENT_SEED,  # a seed counts only if it is chosen after the seal is seen
        is_awaited=True,
    )
    name, left, joined = seat.person.name, game.number_of(source), game.number_of(target)
    going = Announced(Message("moves_to_table", name=name, table=joined))
    coming = Announced(Message("comes_from_table", name=name, table=left))
    return game.with_tables(
        source.noting(MovedOut(seat)).noting(going),
        waiting_list.leave(target, seat.person.id)
        .with_seat(seat)
        .noting(MovedIn(seat))
        .noting(coming),
    )


def notice_arrivals(game: HomeGame) -> HomeGame:
    """Until then, every other page of theirs leads to the new table."""
    for table, seat in game.seats:
        if seat.is_awaited and seat.person.id in table.present:
            arrived = replace(seat, is_awaited=False)
            game = game.with_tables(game.tables[table.settings.id].with_seat(arrived))
    return game


def note_departure(game: HomeGame, table: Table, person_id: int) -> HomeGame:
    """Their move lapses, and the least that they may bring back holds at every table."""
    game = replace(game, moves=tuple(x for x in game.moves if x.person_id != person_id))
    departure = {id: each for id, each in table.departures.items() if id == person_id}
    told = (replace(x, departures={**x.departures, **departure}) for x in as_set_by(game))
    return game.with_tables(*told)
