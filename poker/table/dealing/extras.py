"""Straddles, bomb pots and running it twice."""

from poker.rules.button import Placement
from poker.rules.games import Stakes
from poker.rules.street import Street
from poker.rules.values import replace
from poker.table.dealing import entry
from poker.table.facts import Announced, RunningTwice
from poker.table.seating.sitting import own_seat
from poker.table.state import Table
from poker.text.message import Message
from poker.text.refusal import Refusal

FEWEST_FOR_A_STRADDLE = 4


def choose_to_straddle(table: Table, person_id: int, straddles: bool) -> Table:
    if straddles and not table.settings.extras.straddles:
        raise Refusal("no_straddles")
    return table.with_seat(replace(own_seat(table, person_id), straddles=straddles))


def agree_to_run_twice(table: Table, person_id: int, agrees: bool) -> Table:
    if agrees and not table.settings.extras.run_twice:
        raise Refusal("no_run_twice")
    return table.with_seat(replace(own_seat(table, person_id), runs_twice=agrees))


def hands_until_bomb_pot(table: Table) -> int | None:
    """0 if the next hand is one."""
    extras = (table.coming or table.settings).extras
    if not extras.bomb_ante:
        return None
    if table.bomb_pot_is_called:
        return 0
    return max(0, extras.bomb_every - 1 - table.hands_since_bomb_pot) if extras.bomb_every else None


def next_terms(table: Table) -> tuple[Stakes, Placement]:
    """What the next hand is played for, and who posts what."""
    settings, placement = table.settings, entry.next_placement(table)
    extras, game = settings.extras, table.announced or settings.stakes.game
    stakes = settings.stakes._replace(
        game=game, seven_deuce=extras.seven_deuce * game.deals_seven_deuce
    )
    if hands_until_bomb_pot(table) == 0:
        stakes = stakes._replace(
            ante=extras.bomb_ante,
            is_bomb_pot=True,
            big_blind_ante=False,
            boards=bomb_pot_boards(table),
        )
        return stakes, placement._replace(entry_posts=())
    return stakes, placement._replace(straddle=_straddler(table, stakes, placement))


def bomb_pot_boards(table: Table) -> int:
    """If the next hand is one."""
    settings = table.coming or table.settings
    game = table.announced or settings.stakes.game
    has_the_cards = len(table.ready) <= game.most_players(2 * Street.RIVER)
    return 2 if settings.extras.double_board and has_the_cards else 1


def count_hand(table: Table, stakes: Stakes) -> Table:
    if stakes.is_bomb_pot:
        return replace(table, bomb_pot_is_called=False, hands_since_bomb_pot=0)
    return replace(table, hands_since_bomb_pot=table.hands_since_bomb_pot + 1)


def run_twice_if_agreed(table: Table) -> Table:
    """In the command that ends the betting, so that nobody chooses having seen the cards."""
    play = table.play
    if not (table.settings.extras.run_twice and play and play.hand.could_run_twice):
        return table
    if not all(table.seats[player.seat].runs_twice for player in play.hand.still_in):
        return table
    if not play.hand.may_run_twice:
        return table.noting(Announced(Message("deck_too_short_to_run_twice")))
    table = replace(table, play=play.with_hand(play.hand.run_twice()))
    return table.noting(RunningTwice(play.deal.number))


def _straddler(table: Table, stakes: Stakes, placement: Placement) -> int | None:
    is_offered = table.settings.extras.straddles and not stakes.game.is_fixed_limit
    if not is_offered or len(placement.dealt_in) < FEWEST_FOR_A_STRADDLE:
        return None
    seat = table.seats[placement.dealt_in[2]]
    is_newcomer = table.is_under_way and not seat.in_rotation
    can_afford = seat.stack - stakes.ante_each > 2 * stakes.big_blind
    return seat.number if seat.straddles and can_afford and not is_newcomer else None
