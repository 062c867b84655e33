"""What a table may not be set up to be, and why."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from poker.rules.games import GAMES, MOST_PLAYERS
from poker.rules.money import Cents
from poker.table.settings import (
    LARGEST_BLIND,
    LARGEST_BUY_IN,
    LONGEST_NAME,
    MOST_BIG_BLIND_ANTE,
    MOST_HANDS_BETWEEN_BOMB_POTS,
    MOST_HANDS_PER_GAME,
    MOST_RAKE,
    Kind,
    Settings,
)
from poker.text.message import Message
from poker.text.refusal import Refusal


class Fault(NamedTuple):
    """A form shows it at the field of that name, or shows the amounts that would do."""

    option: str
    message: Message
    bounds: tuple[Cents, Cents] | None = None


def check_settings(settings: Settings) -> None:
    for fault in faults_of(settings):
        raise Refusal(fault.message)


def faults_of(settings: Settings) -> Iterator[Fault]:
    """Every rule for a table's options, for forms, hosts and the command line alike."""
    yield from _of_names(settings)
    yield from _of_amounts(settings)
    yield from _of_games(settings)
    stakes, extras, timing = settings.stakes, settings.extras, settings.timing
    if not 2 <= settings.seat_count <= MOST_PLAYERS:
        yield Fault("seats", Message("bad_seat_count", most=MOST_PLAYERS))
    if not 0 <= stakes.rake.basis_points <= MOST_RAKE:
        yield Fault("rake", Message("bad_rake_percent", most=MOST_RAKE // 100))
    if stakes.rake.basis_points and settings.kind is not Kind.HOUSE:
        yield Fault("rake", Message("only_house_is_raked"))
    if None in (timing.decision, timing.idle_seat) and settings.kind is not Kind.HOME:
        yield Fault("clock", Message("clock_needed"))
    if extras.straddles and settings.seat_count < 4:
        yield Fault("straddles", Message("straddles_need_four"))
    if extras.straddles and all(game.is_fixed_limit for game in settings.games):
        yield Fault("straddles", Message("fixed_limit_straddles"))
    if extras.open_seed and settings.kind is not Kind.HOUSE:
        yield Fault("open_seed", Message("open_seed_house_only"))
    if not 0 <= extras.bomb_every <= (most := MOST_HANDS_BETWEEN_BOMB_POTS):
        yield Fault("bomb_every", Message("bomb_pots_too_rare", most=most))
    if extras.bomb_ante > 0 and not extras.bomb_every and settings.kind is Kind.HOUSE:
        yield Fault("bomb_every", Message("bomb_pots_need_hands"))
    if (extras.bomb_every or extras.double_board or extras.bomb_game) and not extras.bomb_ante:
        yield Fault("bomb_ante", Message("bomb_pots_need_ante"))


def _of_games(settings: Settings) -> Iterator[Fault]:
    """Another game that cannot seat everyone is passed over, so one must always do."""
    extras, games = settings.extras, settings.games
    for option, game in (("game", games[0]), ("bomb_game", GAMES.get(extras.bomb_game))):
        if game and (most := game.most_players()) < settings.seat_count <= MOST_PLAYERS:
            yield Fault(option, Message("too_many_for_game", game=game.name, most=most))
    if len(set(games)) < len(games):
        yield Fault("other_games", Message("games_repeat"))
    if (extras.dealers_choice or extras.hands_per_game) and not extras.other_games:
        yield Fault("other_games", Message("mix_needs_games"))
    if extras.other_games and extras.bomb_game and extras.bomb_every == 1:
        yield Fault("bomb_every", Message("mix_never_dealt"))
    if not 0 <= extras.hands_per_game <= (most := MOST_HANDS_PER_GAME):
        yield Fault("hands_per_game", Message("bad_hands_per_game", most=most))
    if extras.seven_deuce > 0 and settings.kind is not Kind.HOME:
        yield Fault("seven_deuce", Message("seven_deuce_home_only"))
    if extras.seven_deuce > 0 and not any(game.deals_seven_deuce for game in games):
        yield Fault("seven_deuce", Message("seven_deuce_needs_holdem"))


def _of_names(settings: Settings) -> Iterator[Fault]:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,23}", settings.id):
        yield Fault("id", Message("bad_table_id"))
    if settings.id == "new":
        yield Fault("id", Message("table_id_new"))
    if settings.id.startswith("tourney-"):
        yield Fault("id", Message("table_id_tourney"))
    if not (
        len(settings.name) <= LONGEST_NAME and settings.name.isprintable() and settings.name.strip()
    ):
        of_game = Message("bad_game_name", most=LONGEST_NAME)
        yield Fault("name", of_game if settings.kind is Kind.HOME else Message("bad_table_name"))


def _of_amounts(settings: Settings) -> list[Fault]:
    stakes, found = settings.stakes, []

    def bounded(option: str, amount: Cents, least: Cents, most: Cents, why: Message) -> Cents:
        """0 for one that is at fault, so that it puts no other in the wrong."""
        if least <= amount <= most:
            return amount
        found.append(Fault(option, why, (least, most)))
        return 0

    blinds = Message("bad_blinds", most=settings.unit.amount(LARGEST_BLIND))
    buy_ins = Message("bad_buy_ins", most=settings.unit.amount(LARGEST_BUY_IN))
    big = bounded("big_blind", stakes.big_blind, 1, LARGEST_BLIND, blinds)
    bounded("small_blind", stakes.small_blind, 1, big or LARGEST_BLIND, blinds)
    most_ante, why = big or LARGEST_BLIND, Message("ante_too_large")
    if stakes.big_blind_ante and settings.kind is Kind.TOURNAMENT:
        most_ante, why = MOST_BIG_BLIND_ANTE * most_ante, Message("big_blind_ante_too_large")
    bounded("ante", stakes.ante, 0, most_ante, why)
    least = bounded("least_buy_in", settings.least_buy_in, big or 1, LARGEST_BUY_IN, buy_ins)
    most = bounded("most_buy_in", settings.most_buy_in, least or big or 1, LARGEST_BUY_IN, buy_ins)
    most = most or LARGEST_BUY_IN
    bounded("cap", stakes.rake.cap or 0, 0, most, Message("rake_cap_too_large"))
    bounded("bomb_ante", settings.extras.bomb_ante, 0, most, Message("bomb_ante_too_large"))
    bounded("seven_deuce", settings.extras.seven_deuce, 0, most, Message("seven_deuce_too_large"))
    return found
