"""A table's several games: what comes next, and whose pick it is."""

from typing import NamedTuple

from poker.table.dealing import mixing
from poker.table.seat import Seat
from poker.table.state import Table
from poker.table.views.games import Named, game_on_felt, named
from poker.text.message import Message


class Ahead(NamedTuple):
    hands_left: int  # of the game that is due, from the next hand on
    then: Message | None = None  # in a rotation
    picker: str = ""
    is_own_pick: bool = False
    picked: Message | None = None  # only ever the viewer's own


class Listed(NamedTuple):
    code: str
    game: Named
    seats_only: int  # 0 if it can seat everyone
    is_now: bool
    is_next: bool
    is_picked: bool


class MixView(NamedTuple):
    games: tuple[Listed, ...] = ()
    due: Message | None = None
    ahead: Ahead | None = None
    is_choice: bool = False
    can_pick: bool = False
    hands_per_game: int = 0
    has_begun: bool = True  # the game that is due


def way_ahead(table: Table, seat: Seat | None) -> Ahead | None:
    options = (table.coming or table.settings).extras
    if not options.other_games:
        return None
    hands_left = mixing.hands_left(table)
    if not options.hands_per_game:  # no round is dealt to fewer than two
        hands_left = max(hands_left, 2 - table.mix.hands)
    if not options.dealers_choice:
        return Ahead(hands_left, mixing.game_after(table).short_name)
    picker = mixing.next_picker(table)
    picked = table.mix.picks.get(seat.person.id) if seat else None
    return Ahead(
        hands_left,
        picker=picker.person.name if picker else "",
        is_own_pick=bool(picker and seat and picker.number == seat.number),
        picked=picked.short_name if picked else None,
    )


def mix_view(table: Table, seat: Seat | None, ahead: Ahead) -> MixView:
    settings, now, due = table.coming or table.settings, game_on_felt(table), mixing.game_due(table)
    is_choice = settings.extras.dealers_choice
    picked = table.mix.picks.get(seat.person.id) if seat else None
    after = due if due is not now else None if is_choice else mixing.game_after(table)
    games = tuple(
        Listed(
            game.code,
            named(game),
            seats_only=0 if mixing.can_seat(table, game) else game.most_players(),
            is_now=game is now,
            is_next=game is after,
            is_picked=game is picked,
        )
        for game in settings.games
    )
    can_pick = is_choice and seat is not None
    each = settings.extras.hands_per_game
    return MixView(games, due.name, ahead, is_choice, can_pick, each, has_begun=due is now)
