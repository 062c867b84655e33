"""What a home game's tables are set to."""

from collections.abc import Iterator

from poker.home_game.state import HomeGame, Stage
from poker.rules.games import USUAL_SEATS, Stakes
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.rules.values import replace
from poker.table.seat import Person
from poker.table.settings import LARGEST_BUY_IN, LONGEST_NAME, Extras, Kind, Settings, Timing
from poker.table.state import Freeze, Table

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


def first_table_of(host: Person, currency: Unit) -> Settings:
    """For a game that has no id yet."""
    name = f"{host.name}’s game"
    table = home_table("", name if len(name) <= LONGEST_NAME else host.name)
    return replace(table, currency=currency)


def as_set_by(game: HomeGame) -> Iterator[Table]:
    """Each table, with all that it needs to know of the game."""
    freeze = _FREEZES.get(game.stage)
    asking = frozenset(each.person.id for each in game.requests if each.is_approved is None)
    for table in game.tables.values():
        is_set = table.freeze is freeze and table.asking == asking
        yield table if is_set else replace(table, freeze=freeze, asking=asking)
