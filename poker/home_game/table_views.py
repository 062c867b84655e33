"""What members see of a game's several tables. With one that has room, it is nothing."""

from typing import NamedTuple

from poker.home_game import moving, seating_plan
from poker.home_game.state import HomeGame
from poker.home_game.tables import table_for
from poker.table.state import Table


class TableLine(NamedTuple):
    number: int
    id: str
    players: int  # counting those who are on their way
    seats: int
    has_room: bool


class GameTablesView(NamedTuple):
    lines: tuple[TableLine, ...] = ()
    here: int = 0  # the number of the table whose page this is
    own: int | None = None  # and of the one where the viewer sits, or is going to


class OwnMove(NamedTuple):
    table: int
    can_stay: bool


class OtherTable(NamedTuple):
    """For someone who finds this one full, or closed."""

    number: int
    id: str | None  # None if it has yet to be opened
    is_only_way: bool = False


class LonePlayer(NamedTuple):
    """For the host."""

    name: str
    table: int
    merges: int | None  # the table that could close, or else balancing would help


def lines(game: HomeGame) -> tuple[TableLine, ...]:
    return tuple(
        TableLine(
            number,
            table.settings.id,
            len(seating_plan.players_at(game, table)),
            table.seats_to_let,
            bool(game.free_seats(table)),
        )
        for number, table in enumerate(game.open_tables, 1)
    )


def tables_view(game: HomeGame, table: Table, person_id: int) -> GameTablesView:
    if len(game.open_tables) < 2:
        return GameTablesView()
    move, place = own_move(game, person_id), game.seat_of(person_id)
    own = move.table if move else place and game.number_of(place[0])
    return GameTablesView(lines(game), game.number_of(table), own)


def own_move(game: HomeGame, person_id: int) -> OwnMove | None:
    if (move := game.move_of(person_id)) is None:
        return None
    number = game.number_of(game.tables[move.table_id])
    return OwnMove(number, moving.can_be_called_off(game, person_id))


def arrived_at(game: HomeGame, table: Table, person_id: int) -> int | None:
    seat = table.seat_of(person_id)
    is_new_here = seat and seat.moves and not (seat.in_rotation or seat.sitting_out)
    return game.number_of(table) if is_new_here else None


def other_table(game: HomeGame, table: Table, person_id: int) -> OtherTable | None:
    if game.is_ending or table.seat_of(person_id):
        return None
    if table.is_closing:
        to = table_for(game, person_id)
        return OtherTable(game.number_of(to), to.settings.id, is_only_way=True)
    is_held = any(each.seat and each.person.id == person_id for each in table.waiting_list)
    if is_held or game.seat_of(person_id) or game.free_seats(table):
        return None
    if with_room := [each for each in lines(game) if each.has_room]:
        shortest = min(with_room, key=lambda each: (not each.players, each.players))
        return OtherTable(shortest.number, shortest.id)
    number = seating_plan.next_number(game)
    return OtherTable(number, None) if number else None


def lone_player(game: HomeGame) -> LonePlayer | None:
    if len(game.open_tables) < 2 or game.moves or game.draw:
        return None
    for table in game.open_tables:
        if len(table.seats) == 1:
            (seat,), number = table.seats.values(), game.number_of(table)
            if seating_plan.can_merge(game):
                return LonePlayer(seat.person.name, number, len(game.open_tables))
            if any(len(each.seats) > 2 for each in game.open_tables):
                return LonePlayer(seat.person.name, number, None)
    return None


def is_alone(game: HomeGame, table: Table, person_id: int) -> bool:
    if len(table.seats) != 1 or not table.seat_of(person_id) or table.reserved:
        return False
    return any(each is not table for each, _ in game.seats)
