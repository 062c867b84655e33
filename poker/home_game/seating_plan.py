"""Opening, balancing and merging a game's tables, and drawing their seats afresh."""

from collections.abc import Iterator
from math import ceil

from poker.home_game import ending, moving
from poker.home_game.facts import TableAdded
from poker.home_game.state import HomeGame
from poker.home_game.tables import MOST_TABLES, further_table
from poker.rules.sealed_deck import SealedDeck
from poker.rules.shuffle import sha256
from poker.rules.values import replace
from poker.table import managing
from poker.table.seat import Person, Seat
from poker.table.settings import Seconds, State
from poker.table.state import Table, Waiter
from poker.text.message import Message
from poker.text.refusal import Refusal


def next_number(game: HomeGame) -> int | None:
    """Of the table that would be opened. They open and close in order, so there is no gap."""
    number = len(game.open_tables) + 1
    return number if number <= MOST_TABLES and not game.is_ending else None


def is_full(game: HomeGame) -> bool:
    return not any(map(game.free_seats, game.open_tables))


def open_table(game: HomeGame, by: Person, number: int, secret: str, now: Seconds) -> HomeGame:
    """Any member may, once there is no seat left. Nothing if it is open already."""
    ending.check_is_not_ending(game)
    if number <= len(game.open_tables):
        return game
    if number != next_number(game):
        raise Refusal("most_tables", most=MOST_TABLES)
    if not (game.is_hosted_by(by.id) or is_full(game)):
        raise Refusal("game_has_free_seat")
    first = game.first_table
    settings = further_table(first.coming or first.settings, number)
    if number <= len(game.tables):
        closed = list(game.tables.values())[number - 1]
        table = managing.reconfigure(closed, replace(settings, id=closed.settings.id), None)
    else:
        table = Table(settings, SealedDeck.of(secret), site_deals=first.site_deals, dealt_at=now)
        game = game.noting(TableAdded(settings))
    game = game.with_tables(replace(table, departures=first.departures))
    return game.announcing(Message("opens_table", name=by.name, table=number))


def players_at(game: HomeGame, table: Table) -> list[Seat]:
    """Once the moves that are waiting have been made."""
    going_to = {move.person_id: move.table_id for move in game.moves}
    return [
        seat
        for at, seat in game.seats
        if going_to.get(seat.person.id, at.settings.id) == table.settings.id
    ]


def balance(game: HomeGame) -> HomeGame:
    """With the fewest moves, until no table has two more players than another that has room."""
    while game.draw is None and (with_room := list(filter(game.free_seats, game.open_tables))):
        sizes = {each.settings.id: len(players_at(game, each)) for each in game.open_tables}
        target = min(with_room, key=lambda each: sizes[each.settings.id])
        source = max(game.open_tables, key=lambda each: sizes[each.settings.id])
        if sizes[source.settings.id] - sizes[target.settings.id] < 2:
            break
        game = _send(game, _first_to_go(game, source, target), target)
    return game


def can_merge(game: HomeGame) -> bool:
    """Whether the others have room for the players of the last table."""
    if len(game.open_tables) < 2 or game.draw is not None:
        return False
    *others, last = game.open_tables
    return len(players_at(game, last)) <= sum(len(game.free_seats(each)) for each in others)


def merge(game: HomeGame) -> HomeGame:
    """Close the last table, whose players go to the others after their hand."""
    if not can_merge(game):
        raise Refusal("seats_being_drawn" if game.draw else "no_room_to_merge")
    last = game.open_tables[-1]
    # Whoever was on their way there stays where they are, unless that table is closing too.
    for seat in players_at(game, last):
        source, _ = game.own_seat(seat.person.id)
        if source.settings.id == last.settings.id or source.is_closing:
            with_room = filter(game.free_seats, game.open_tables[:-1])
            game = _send(game, seat, min(with_room, key=lambda x: len(players_at(game, x))))
        else:
            game = moving.call_off(game, seat.person.id)
    closed = replace(last.coming or last.settings, state=State.CLOSED)
    return game.with_tables(managing.reconfigure(last, closed, None))


def draw(game: HomeGame) -> HomeGame:
    """Once every felt is clear. The tables come out even, and none has a player alone."""
    if game.draw is None or game.is_ending:
        return game if game.draw is None else replace(game, draw=None)
    if any(table.play for table in game.tables.values()):
        return game
    secret, places = game.draw, list(game.seats)
    places.sort(key=lambda place: sha256(f"{secret}:{place[1].person.id}"))
    game = replace(game.with_tables(*map(_emptied, game.tables.values())), draw=None)
    for (source, seat), (target, number) in zip(places, _places(game, len(places)), strict=True):
        game = moving.arrive(game, seat, source, target, number)
    return game.announcing(Message("seats_are_drawn"))


def _send(game: HomeGame, seat: Seat, target: Table) -> HomeGame:
    if target.seat_of(seat.person.id):
        return moving.call_off(game, seat.person.id)
    return moving.plan(game, seat, target, game.free_seats(target)[0])


def _first_to_go(game: HomeGame, source: Table, target: Table) -> Seat:
    """Someone who would be of use there, and of those whoever has played least tonight."""
    return min(
        players_at(game, source),
        key=lambda seat: (
            not target.seat_of(seat.person.id),
            seat.is_last_hand or not source.is_ready(seat),
            seat.hands_dealt,
            -seat.number,
        ),
    )


def _emptied(table: Table) -> Table:
    """Its next hand starts afresh, and seats are held for its waiting list anew."""
    waiting = tuple(Waiter(each.person) for each in table.waiting_list)
    return replace(table, seats={}, last_button=None, cleared=None, waiting_list=waiting)


def _places(game: HomeGame, players: int) -> Iterator[tuple[Table, int]]:
    seats = (game.first_table.coming or game.first_table.settings).seat_count
    tables = game.open_tables[: max(ceil(players / seats), players // 2)]
    for index in range(players):
        seat, table = divmod(index, len(tables))
        yield tables[table], seat + 1
