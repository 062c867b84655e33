"""What the table says about a wait, a timeout or a correction is what happened."""

import pytest
from markupsafe import Markup

from poker.history.dealer_log import DealerLog
from poker.home_game import orders
from poker.rules.actions import Verb
from poker.table.commands import ComeBack, Leave, TopUp, WaitForBigBlind
from poker.table.state import Phase
from tests.home_game.felt import HOME, GameFelt
from tests.live.runners.test_tournaments import begin
from tests.table.dealing.test_blinds import under_way
from tests.table.felt import Felt, with_options
from tests.web.client import words
from tests.web.hands.past import signed_in
from tests.worked import SEATS_RANK_IN_ORDER


@pytest.mark.parametrize("start", [lambda site: site.deal_heads_up(), begin])
def test_a_timeout_is_given_as_the_reason_until_the_player_is_back(site, start):
    start(site)
    seat = site.wait_for_turn().seat
    person = site.table.seats[seat].person
    site.wait(55)
    site.restart()
    client, page = signed_in(site, person.name), f"/tables/{site.table_id}"
    assert "Your time ran out" in words(client.get(page))
    site.runner.ask(ComeBack(person.id))
    assert "Your time ran out" not in words(client.get(page))


def test_a_newcomer_is_told_the_real_cause_of_their_wait(site):
    felt = under_way(1, 3, 5).sit(4, waits=True)
    assert "By your own tick" in site.live.render(felt.seen_by(4)["standing"])
    felt.send(WaitForBigBlind(4, False))
    said = site.live.render(felt.seen_by(4)["standing"])
    assert "between the button and the small blind" in said
    assert '<data value="10">10¢</data>' in said


def test_a_tick_that_is_no_longer_offered_keeps_nobody_waiting():
    felt = GameFelt(1000, 1000, 1000, 1000, settings=with_options(HOME, entry_post=True))
    felt.order(orders.Play()).fold_round()
    felt.sit(5, waits=True).order(orders.Change(with_options(HOME, entry_post=False)))
    assert 5 in felt.fold_round().dealt_in


def test_show_cards_is_offered_only_with_the_cards_in_view():
    felt = Felt(1000, 1000).act(Verb.FOLD).send(Leave(1)).send(Leave(2))
    assert felt.seen_by(1)["show"].hand is None
    assert felt.wait(200).sit(4, person=1).seen_by(1)["show"].hand is None


def last_lines(felt, count):
    return [str(line).strip() for line in DealerLog().follow(felt.table).lines[-count:]]


def test_the_log_gives_what_a_correction_really_took():
    felt = GameFelt(20_00, 20_00, settings=HOME).order(orders.Play()).until(Phase.DECISION)
    felt.order(orders.Correct(2, -20_00, felt.table.seats[2].sitting, 0))
    felt.act(Verb.CALL).act(Verb.RAISE, 3_00).act(Verb.RAISE, 9_00).act(Verb.FOLD)
    assert felt.announced[-2:] == [
        "Player1 will take up to $20.00 from Player2's stack when this hand ends",
        "$17.00 is taken from Player2's stack",
    ]
    assert last_lines(felt, 1) == felt.announced[-1:]


def test_the_log_gives_what_went_back_of_a_top_up():
    felt = Felt(1000, 500).until(Phase.DECISION).send(TopUp(2, 500, "more"))
    felt.act(Verb.FOLD)
    assert last_lines(felt, 1) == ["$0.05 of Player2's top-up does not fit, and goes back"]


def test_every_winner_is_given_with_their_hand_and_the_rake_is_told(site):
    felt = Felt(400, 600, 1000, 1000, seed=SEATS_RANK_IN_ORDER).act(Verb.RAISE, 1000)
    drawn = site.live.render(felt.check_down().seen_by(1)["result"])
    assert Markup(drawn).striptags() == (
        "Main pot: Player1 wins $15.80 · Two pair, aces and kings (rake $0.20) "
        "Side pot 1: Player2 wins $6.00 · Pair of kings "
        "Side pot 2: Player3 wins $4.00, Player4 wins $4.00 · High card, ace"
    )
    assert '<data value="20">' in drawn
