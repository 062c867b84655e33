"""What a home game's tables are set to."""

from collections.abc import Iterator

from poker.home_game.state import HomeGame, Stage
from poker.rules.games import USUAL_SEATS, Stakes
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.rules.values import replace
from poker.table.seat import Person
from poker.table.settings import LARGEST_BUY_IN, LONGEST_NAME, Extras, Kind, Settings, Timing
from poker.table.state import Freeze, Table, Waiter
from poker.text.language import ENGLISH, Language

MOST_TABLES = 4

_FREEZES = {Stage.NOT_STARTED: Freeze.UNTIL_THE_START, Stage.PAUSED: Freeze.FOR_NOW}


def home_table(id: str, name: str, blinds: tuple[Cents, Cents] = (25, 50)) -> Settings:
    """As suits friends: any buy-in, a slow clock, and nobody is cashed out for being away.

    It is a game's first table, which shares the game's id.
    """
    timing = Timing(decision=30, idle_seat=None, least_buy_in_lasts=0)
    stakes, extras = Stakes(*blinds), Extras(entry_post=False, rabbit_hunt=True)
    buy_ins = stakes.big_blind, LARGEST_BUY_IN
    return Settings(
        id, name, USUAL_SEATS, stakes, *buy_ins, timing, extras=extras, kind=Kind.HOME, game_id=id
    )


def first_table_of(host: Person, currency: Unit, language: Language = ENGLISH) -> Settings:
    """For a game that has no id yet. Its name is one that its host could have typed."""
    name = language.template("hosts_game").format(name=host.name)
    table = home_table("", name if len(name) <= LONGEST_NAME else host.name)
    return replace(table, currency=currency)


def further_table(first: Settings, number: int) -> Settings:
    return replace(first, id=f"{first.id}-{number}", name=table_name(first.name, number))


def table_name(game: str, number: int) -> str:
    """It is stored, so it has no word that would need translating."""
    mark = f" ({number})" if number > 1 else ""
    return game[: LONGEST_NAME - len(mark)] + mark


def table_for(game: HomeGame, person_id: int) -> Table:
    """Where they sit, wait or have asked to sit; or else the one that needs a player most."""
    asked = game.request_of(person_id)
    for table in game.tables.values():
        if table.seat_of(person_id):
            return table
    for table in game.open_tables:
        if table.is_waiting(person_id) or (asked and asked.table_id == table.settings.id):
            return table
    with_room = filter(game.free_seats, game.open_tables)
    return min(with_room, key=lambda x: (not x.seats, len(x.seats)), default=game.first_table)


def as_set_by(game: HomeGame) -> Iterator[Table]:
    """Each table, with all that it needs to know of the game."""
    asking = frozenset(each.person.id for each in game.requests if each.is_approved is None)
    for table in game.tables.values():
        freeze, reserved = _freeze(game, table), _reserved(game, table)
        if (table.freeze, table.asking, table.reserved) != (freeze, asking, reserved):
            table = replace(table, freeze=freeze, asking=asking, reserved=reserved)
        yield table


def _freeze(game: HomeGame, table: Table) -> Freeze | None:
    if table.play is None and table.is_closing and not game.is_ending:
        return Freeze.MERGED
    waits_for_draw = game.draw is not None and table.play is None
    return _FREEZES.get(game.stage) or (Freeze.FOR_THE_DRAW if waits_for_draw else None)


def _reserved(game: HomeGame, table: Table) -> tuple[Waiter, ...]:
    return tuple(
        Waiter(place[1].person, move.seat)
        for move in game.moves
        if move.table_id == table.settings.id and (place := game.seat_of(move.person_id))
    )
