"""Rotation and dealer's choice: which game comes next."""

from poker.rules.button import clockwise
from poker.rules.games import Game
from poker.rules.values import replace
from poker.table.dealing.deal import Deal
from poker.table.facts import Announced
from poker.table.mix import Mix
from poker.table.seat import Seat
from poker.table.seating.sitting import own_seat
from poker.table.settings import Settings
from poker.table.state import Table
from poker.text.message import Message
from poker.text.refusal import Refusal


def game_due(table: Table) -> Game:
    """For the next hand, unless that is a bomb pot with a game of its own."""
    settings = table.coming or table.settings
    return _first_that_seats(table, table.mix.game) if table.mix.game else settings.stakes.game


def hands_left(table: Table) -> int:
    """Of the game that is due, the next hand included, if nobody comes or goes."""
    return max(1, _length(table.coming or table.settings, len(table.ready)) - table.mix.hands)


def game_after(table: Table) -> Game:
    """In a rotation: after the game that is due."""
    games = (table.coming or table.settings).games
    return _first_that_seats(table, games[(games.index(game_due(table)) + 1) % len(games)])


def next_picker(table: Table) -> Seat | None:
    """Their pick is taken as the last hand of the game that is due is dealt."""
    if not (table.coming or table.settings).extras.dealers_choice:
        return None
    in_turn = clockwise((seat.number for seat in table.ready), after=table.mix.picker)
    return table.seats[in_turn[0]] if in_turn else None


def can_seat(table: Table, game: Game) -> bool:
    return len(table.ready) <= game.most_players()


def pick(table: Table, person_id: int, game: Game | None) -> Table:
    """At any time. It waits for this player's turn, and None takes it back."""
    settings = table.coming or table.settings
    own_seat(table, person_id)
    if not settings.extras.dealers_choice:
        raise Refusal("no_dealers_choice")
    if game and game not in settings.games:
        raise Refusal("game_not_offered")
    if game and not can_seat(table, game):
        raise Refusal("too_many_for_game", game=game.name, most=game.most_players())
    picks = _picks_without(table, person_id) | ({person_id: game} if game else {})
    return replace(table, mix=table.mix._replace(picks=picks))


def count_hand(table: Table, deal: Deal) -> Table:
    """As it is dealt."""
    settings, mix, game = table.settings, table.mix, game_due(table)
    if not settings.extras.other_games or deal.stakes.game is not game:
        return table
    if mix.game and mix.game is not game:
        table, mix = _passing_over(table, mix.game), mix._replace(hands=0)
    table = replace(table, mix=mix._replace(game=game, hands=mix.hands + 1))
    if table.mix.hands < _length(settings, len(deal.entrants)):
        return table
    if picker := next_picker(table):
        return _take_pick(table, picker)
    after = game_after(table)
    table = replace(table, mix=Mix(after))
    if after is game:
        return table
    return table.noting(Announced(Message("game_comes_next", game=after.name)))


def fitted(mix: Mix, before: Settings, after: Settings) -> Mix:
    """To new settings. It starts again with another first game, or without the one that is due."""
    picks = {id: game for id, game in mix.picks.items() if game in after.games}
    picks = picks if after.extras.dealers_choice else {}
    goes_on = after.stakes.game is before.stakes.game and mix.game in after.games
    if goes_on and after.extras.other_games:
        return mix._replace(picks=picks)
    return Mix(picker=mix.picker, picks=picks)


def _take_pick(table: Table, picker: Seat) -> Table:
    name, picked = picker.person.name, table.mix.picks.get(picker.person.id)
    mix = Mix(table.mix.game, 0, picker.number, _picks_without(table, picker.person.id))
    if picked is None:
        return replace(table, mix=mix).noting(Announced(Message("picks_no_game", name=name)))
    if not can_seat(table, picked):
        return _passing_over(replace(table, mix=mix), picked)
    news = Announced(Message("picks_game", name=name, game=picked.name))
    return replace(table, mix=mix._replace(game=picked)).noting(news)


def _first_that_seats(table: Table, game: Game) -> Game:
    """From this one on. The table's first game seats everyone."""
    if game.most_players() >= table.settings.seat_count:
        return game
    games = (table.coming or table.settings).games
    in_turn = (*games[games.index(game) :], games[0])
    return next(each for each in in_turn if each is games[0] or can_seat(table, each))


def _length(settings: Settings, players: int) -> int:
    return settings.extras.hands_per_game or players


def _passing_over(table: Table, game: Game) -> Table:
    return table.noting(Announced(Message("game_passed_over", game=game.name)))


def _picks_without(table: Table, person_id: int) -> dict[int, Game]:
    """Or those of anyone who has left."""
    picks = table.mix.picks.items()
    return {id: game for id, game in picks if id != person_id and table.seat_of(id)}
