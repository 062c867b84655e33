"""Which game is being played, which comes next, and whose pick it is."""

from typing import NamedTuple

from poker.rules.games import Game
from poker.table.dealing import extras, mixing
from poker.table.seat import Seat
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


class Ahead(NamedTuple):
    hands_left: int  # of the game that is due, from the next hand on
    then: Message | None = None  # in a rotation
    picker: str = ""
    is_own_pick: bool = False
    picked: Message | None = None  # only ever the viewer's own


class GameStripView(NamedTuple):
    game: Named | None = None
    is_next: bool = False  # and not that of the hand in play
    is_new: bool = False
    next: Named | None = None  # when `game` is too new to make way for it
    ahead: Ahead | None = None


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


class FirstHands:
    """Remembers what a table does not: whether its last deal changed the game."""

    def __init__(self) -> None:
        self._number, self._is_first = 0, False
        self._game: Game | None = None

    def follow(self, table: Table) -> bool:
        """Whether the hand on the felt is the first of its game."""
        if table.play is None:
            return False
        if (deal := table.play.deal).number != self._number:
            self._is_first = self._game not in (None, deal.stakes.game)
            self._number, self._game = deal.number, deal.stakes.game
        return self._is_first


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


def game_parts(table: Table, person_id: int, is_first_hand: bool) -> dict[str, object]:
    seat = table.seat_of(person_id)
    ahead = _ahead(table, seat)
    return {
        "game-strip": _strip(table, seat, is_first_hand, ahead),
        "mix": _mix(table, seat, ahead) if ahead else MixView(),
    }


def _strip(table: Table, seat: Seat | None, is_first: bool, ahead: Ahead | None) -> GameStripView:
    coming = next_game(table), next_boards(table)
    now = (table.play.deal.stakes.game, table.play.deal.stakes.boards) if table.play else coming
    is_new = now[1] > 1 or (is_first if table.play else table.game_changes)
    is_newcomer = seat is None or seat.hands_dealt <= (1 if table.play else 0)
    is_strange = is_newcomer and not now[0].is_usual
    # The end of a bomb pot's second board is no news.
    if coming != now and (coming[0] is not now[0] or coming[1] > 1):
        if is_new or is_strange:
            return GameStripView(named(*now), False, is_new, named(*coming), ahead)
        return GameStripView(named(*coming), True, ahead=ahead)
    if is_new or is_strange or ahead:
        return GameStripView(named(*now), False, is_new, ahead=ahead)
    return GameStripView()


def _ahead(table: Table, seat: Seat | None) -> Ahead | None:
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


def _mix(table: Table, seat: Seat | None, ahead: Ahead) -> MixView:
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
