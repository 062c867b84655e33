"""The game that a table deals, and its options."""

from functools import cache
from typing import NamedTuple

from poker.rules.games import NO_LIMIT_HOLDEM, Game
from poker.rules.money import Chips
from poker.table.changes import bomb_pots
from poker.table.settings import Extras, Settings
from poker.table.state import Table
from poker.table.views.games import game_on_felt
from poker.text.message import Message


class HandRules(NamedTuple):
    """How a hand is made and ranked, for static/js/help/best-five.js."""

    plays_two: bool
    has_low: bool
    lowest_rank: int  # in the deck, from 0 for a two
    kinds: tuple[str, ...]  # from the best down


def hand_rules(game: Game) -> HandRules:
    return HandRules(game.plays_two, bool(game.low), game.deck[0].rank, game.high.categories)


_USUAL = hand_rules(NO_LIMIT_HOLDEM)


class TermsView(NamedTuple):
    game: Message
    small_blind: Chips
    big_blind: Chips
    ante: Chips
    options: tuple[Message, ...]
    big_blind_ante: bool = False
    rules: HandRules | None = None  # unless they are Hold'em's
    is_plain: bool = True  # then the page can do without the styles of other games and options


def terms_view(table: Table) -> TermsView:
    stakes, play = table.settings.stakes, table.play
    # After a restart, a hand can be in play under settings that were meant for the next.
    if play and not play.deal.stakes.is_bomb_pot:
        stakes = play.deal.stakes
    blinds = stakes.small_blind, stakes.big_blind
    game, extras = game_on_felt(table), table.settings.extras
    has_more = extras != _plain(extras.entry_post, extras.open_seed)
    return TermsView(
        game.short_name,
        *blinds,
        stakes.ante,
        _extras(table.settings, game),
        stakes.big_blind_ante,
        rules=None if (rules := hand_rules(game)) == _USUAL else rules,
        is_plain=game.is_usual and not has_more,
    )


@cache
def _plain(entry_post: bool, open_seed: bool) -> Extras:
    """These two put nothing on the felt."""
    return Extras(entry_post=entry_post, open_seed=open_seed)


def options(settings: Settings, game: Game | None = None) -> tuple[Message, ...]:
    """`ante 10¢`, `straddles` and so on, in this game, or else in any of the table's."""
    stakes, extras = settings.stakes, _extras(settings, game)
    if not stakes.ante:
        return extras
    ante = settings.unit.amount(stakes.ante)
    if stakes.big_blind_ante:
        return Message("with_big_blind_ante", ante=ante), *extras
    return Message("with_ante", ante=ante), *extras


def _extras(settings: Settings, game: Game | None) -> tuple[Message, ...]:
    stakes, extras, unit = settings.stakes, settings.extras, settings.unit
    games = (game,) if game else settings.games
    named = []
    if games[0].is_fixed_limit:
        named.append(
            Message(
                "with_fixed_bets",
                small=unit.amount(stakes.big_blind),
                big=unit.amount(2 * stakes.big_blind),
            )
        )
    if extras.straddles and not all(each.is_fixed_limit for each in games):
        named.append(Message("with_straddles"))
    if extras.run_twice:
        named.append(Message("with_run_twice"))
    if extras.rabbit_hunt:
        named.append(Message("with_rabbit_hunt"))
    if extras.bomb_ante:
        named.append(Message("with_bomb_pots", terms=bomb_pots(settings)))
    if extras.seven_deuce and any(each.deals_seven_deuce for each in games):
        named.append(Message("with_seven_deuce", amount=unit.amount(extras.seven_deuce)))
    if extras.open_seed:
        named.append(Message("with_open_seed"))
    return tuple(named)
