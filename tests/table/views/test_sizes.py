"""What the buttons offer under each betting limit."""

from dataclasses import replace

from poker.rules.actions import Verb
from poker.rules.games import FIXED_LIMIT_HOLDEM, POT_LIMIT_OMAHA
from poker.table.state import Phase
from poker.text.words import words
from tests.table.felt import Felt


def dealing(game, *stacks):
    felt = Felt(*stacks)
    stakes = felt.table.settings.stakes._replace(game=game)
    felt.table = replace(felt.table, settings=replace(felt.table.settings, stakes=stakes))
    return felt


def turn(felt):
    return felt.seen_by(felt.until(Phase.DECISION).table.turn.seat)["turn"]


def test_the_browser_is_told_the_price_and_the_pot_after_a_call():
    felt = dealing(POT_LIMIT_OMAHA, 1000, 400)
    assert (turn(felt).price, turn(felt).pot, turn(felt).options.raise_to) == (10, 20, (20, 30))
    felt.act(Verb.RAISE, 30).act(Verb.RAISE, 90).act(Verb.CALL)
    assert (turn(felt).price, turn(felt).pot) == (0, 180)
    felt.act(Verb.CHECK).act(Verb.BET, 100)
    assert (turn(felt).price, turn(felt).pot, turn(felt).all_in) == (100, 380, 310)


def test_fixed_limit_counts_the_bets_up_to_the_cap():
    felt = dealing(FIXED_LIMIT_HOLDEM, 1000, 1000)
    for bets, to in (1, 20), (2, 30), (3, 40):
        offered = turn(felt)
        assert (offered.bets_made, offered.options.raise_to) == (bets, (to, to))
        felt.act(Verb.RAISE, to)
    assert "capped" in words(turn(felt).options.why_no_raise)
