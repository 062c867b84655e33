"""Which game is being played and which comes next, as the felt names them."""

from typing import NamedTuple

from poker.rules.games import Game
from poker.table.dealing import extras
from poker.table.state import Table
from poker.text.message import Message


class Named(NamedTuple):
    """A hand's game, for someone who may not know it."""

    name: Message
    short_name: Message
    line: Message
    anchor: str  # in the house rules


class PlaqueView(NamedTuple):
    """Where the board will lie."""

    game: Named | None = None
    is_news: bool = False  # then it is explained, before the deal


def game_on_felt(table: Table) -> Game:
    """Of the hand in play, or else of the next."""
    return table.play.deal.stakes.game if table.play else next_game(table)


def next_game(table: Table) -> Game:
    return table.announced or table.settings.stakes.game


def next_boards(table: Table) -> int:
    return extras.bomb_pot_boards(table) if extras.hands_until_bomb_pot(table) == 0 else 1


def named(game: Game, boards: int = 1) -> Named:
    if boards == 1:
        return Named(game.name, game.short_name, game.difference, game.anchor)
    name = Message("on_two_boards", game=game.short_name)
    line = Message("two_boards_differ") if game.is_usual else game.difference
    return Named(name, name, line, game.anchor)


def plaque_view(table: Table, is_first_hand: bool) -> PlaqueView:
    if table.play is None:
        is_news = table.game_changes and table.can_deal
        return PlaqueView(named(next_game(table), next_boards(table)), True) if is_news else _BLANK
    stakes = table.play.deal.stakes
    is_named = is_first_hand or table.settings.extras.other_games
    return PlaqueView(named(stakes.game, stakes.boards)) if is_named else _BLANK


_BLANK = PlaqueView()
