"""Drawing seats, and keeping the tables within one player of each other."""

from math import ceil

from poker.rules.shuffle import NO_CLIENT_SEED
from poker.rules.values import replace
from poker.table.dealing.entry import foresee, next_placement
from poker.table.facts import Announced
from poker.table.seat import Seat
from poker.table.state import Table
from poker.text.message import Message
from poker.tournament import tables
from poker.tournament.entry import Entry
from poker.tournament.state import Fresh, Tournament


def draw(tournament: Tournament, fresh: Fresh) -> Tournament:
    for _ in range(ceil(len(tournament.entries) / tournament.structure.seats)):
        tournament = tables.open_one(tournament, fresh)
    for entry in sorted(tournament.entries.values(), key=lambda _: fresh()):
        tournament = seat_entry(tournament, entry, fresh)
    return tournament


def seat_entry(tournament: Tournament, entry: Entry, fresh: Fresh) -> Tournament:
    structure = tournament.structure
    if tournament.players_left == structure.seats * len(tournament.open_tables):
        tournament = tables.open_one(tournament, fresh)
    seat = Seat(
        0,
        entry.person,
        entry.key,
        structure.starting_chips,
        structure.timing.bank_at_first,
        is_staff=entry.is_staff,
        bounty=entry.head,
        is_elsewhere=entry.person.id in tournament.elsewhere,
    )
    return _seat_at_random(tournament, seat, fresh)


def balance(tournament: Tournament, fresh: Fresh) -> Tournament:
    """Players leave only a clear felt, so a table that must give some up does before it deals."""
    while clear := _clear_tables(tournament):
        smallest, largest = min(clear, key=_size), max(clear, key=_size)
        others = len(tournament.open_tables) - 1
        if tournament.players_left <= tournament.structure.seats * others:
            tournament = _break_up(tournament, smallest, fresh)
        elif _size(largest) > _size(_shortest(tournament)) + 1:
            tournament = _move_one(tournament, largest)
        else:
            break
    return tournament


def _clear_tables(tournament: Tournament) -> list[Table]:
    between_hands = (each for each in tournament.open_tables if each.play is None)
    return [each for each in between_hands if not tournament.awaits_a_rebuy(each)]


def _break_up(tournament: Tournament, table: Table, fresh: Fresh) -> Tournament:
    closing = tables.get(tournament, table.settings.id).noting(
        Announced(Message("table_broken_up"))
    )
    tournament = tables.close(tables.put(tournament, closing), table.settings.id)
    for seat in sorted(table.seats.values(), key=lambda _: fresh()):
        tournament = _seat_at_random(tournament, seat, fresh)
    if len(tournament.open_tables) == 1:
        return tables.announce(tournament, Message("final_table"))
    return tournament


def _move_one(tournament: Tournament, largest: Table) -> Tournament:
    """Whoever is next for the big blind, to the seat where it comes soonest."""
    source, target = tables.get(tournament, largest.settings.id), _shortest(tournament)
    seat = source.seats[next_placement(source).big_blind]
    number = min(_free_seats(target), key=lambda number: _hands_to_big_blind(target, seat, number))
    staying = {each: other for each, other in source.seats.items() if each != seat.number}
    moved = Announced(
        Message("moves_to_table", name=seat.person.name, table=tables.number_of(target.settings.id))
    )
    tournament = tables.put(tournament, replace(source, seats=staying).noting(moved))
    return _seat(tournament, target, seat, number)


def _hands_to_big_blind(table: Table, seat: Seat, number: int) -> int:
    """Any seat that would wait for the button to pass comes last."""
    seat = replace(seat, number=number, in_rotation=False)
    if not (table := table.with_seat(seat)).is_under_way:
        return 0
    if foresee(table, seat).hands_missed:
        return table.settings.seat_count
    dealt_in = next_placement(table).dealt_in
    return (dealt_in.index(number) - 1) % len(dealt_in)


def _seat_at_random(tournament: Tournament, seat: Seat, fresh: Fresh) -> Tournament:
    table = _shortest(tournament)
    return _seat(tournament, table, seat, min(_free_seats(table), key=lambda _: fresh()))


def _seat(tournament: Tournament, target: Table, seat: Seat, number: int) -> Tournament:
    seat = replace(
        seat,
        number=number,
        in_rotation=False,
        client_seed=NO_CLIENT_SEED,
        is_awaited=not (seat.sitting_out and seat.leave_reason.bars_play),
    )
    table = tables.get(tournament, target.settings.id).with_seat(seat)
    if tournament.played >= 0:
        table = table.noting(Announced(Message("joins_table", name=seat.person.name)))
    return tables.put(tournament, table)


def _free_seats(table: Table) -> list[int]:
    return [each for each in range(1, table.settings.seat_count + 1) if each not in table.seats]


def _shortest(tournament: Tournament) -> Table:
    return min(tournament.open_tables, key=_size)


def _size(table: Table) -> int:
    return len(table.seats)
