"""Who shows, in what order, and showing by choice."""

import pytest

from poker.history.dealer_log import hand_lines
from poker.rules.actions import Verb
from poker.rules.units import DOLLARS
from poker.table.commands import Leave, ShowCards, SitOut
from poker.table.facts import Showed
from poker.table.state import Phase
from poker.text.refusal import Refusal
from poker.text.words import words
from tests.table.felt import Felt
from tests.table.views.test_views import WATCHER, board, cards_in, holes
from tests.worked import SEAT_2_WINS


def on_the_river():
    felt = Felt(1000, 1000, seed=SEAT_2_WINS)
    while felt.until(Phase.DECISION).table.play.hand.street < 5:
        felt.act(felt.table.turn.call_verb)
    return felt


def showdown(felt):
    lines = [str(line).strip() for line in hand_lines(felt.table.play, DOLLARS.amount)]
    return [line for line in lines if "shows" in line or "mucks" in line]


def test_the_rivers_last_bettor_shows_first_and_so_does_each_winner():
    felt = on_the_river().act(Verb.CHECK).act(Verb.BET, 10).act(Verb.CALL)
    assert showdown(felt) == [
        "Player1 shows Qh 7s: two pair, fours and twos",
        "Player2 shows 9d As: two pair, fours and twos",
    ]
    assert [felt.seen_by(WATCHER)[f"seat-{seat}"].shows_after for seat in (1, 2)] == [0, 1]


def test_a_raiser_shows_before_the_bettor_who_then_mucks():
    felt = on_the_river().act(Verb.CHECK).act(Verb.BET, 10).act(Verb.RAISE, 30).act(Verb.CALL)
    assert showdown(felt) == ["Player2 shows 9d As: two pair, fours and twos", "Player1 mucks"]


def test_after_a_checked_river_the_hand_left_of_the_button_shows_first_all_in_or_not():
    felt = Felt(1000, 400, 1000).act(Verb.RAISE, 400).check_down()
    assert (felt.table.play.outcome.shown[0], felt.table.play.hand.turned_up) == (2, False)


def test_all_other_hands_are_mucked_unseen():
    felt = on_the_river().check_down()
    assert cards_in(felt.seen_by(WATCHER)) == board(felt) | holes(felt, 2)


def test_hands_that_were_turned_up_are_all_shown():
    felt = Felt(1000, 1000, 1000).act(Verb.RAISE, 1000).check_down()
    assert cards_in(felt.seen_by(WATCHER)) == board(felt) | holes(felt, 1, 2, 3)


@pytest.mark.parametrize("seat", [1, 2])
def test_after_the_hand_anyone_dealt_in_may_show_folded_or_not(seat):
    felt = Felt(1000, 1000).act(Verb.FOLD)
    assert felt.seen_by(seat)["show"].hand == 1
    felt.send(ShowCards(seat, 1))
    assert cards_in(felt.seen_by(WATCHER)) == holes(felt, seat)
    assert felt.seen_by(seat)["show"].hand is None


def test_cards_can_be_shown_until_the_next_deal_however_long_that_is():
    felt = on_the_river().check_down().send(SitOut(2))
    mucked = holes(felt, 1)
    felt.wait(200).send(ShowCards(1, 1))
    assert cards_in(felt.seen_by(WATCHER)) == mucked


def test_cards_cannot_be_shown_during_the_hand():
    felt = Felt(1000, 1000, 1000).act(Verb.FOLD)
    assert felt.seen_by(1)["show"].hand is None
    with pytest.raises(Refusal, match="only from the end of their hand"):
        felt.send(ShowCards(1, 1))


def test_a_late_tap_on_show_never_shows_the_next_hand():
    felt = Felt(1000, 1000).act(Verb.FOLD).until(Phase.DECISION)
    with pytest.raises(Refusal, match="until the next deal"):
        felt.send(ShowCards(1, 1))
    with pytest.raises(Refusal, match="until the next deal"):
        felt.act(Verb.FOLD).send(ShowCards(1, 1))


def test_a_player_who_left_may_show_and_whoever_took_the_seat_may_not():
    felt = Felt(1000, 1000).until(Phase.DECISION).send(Leave(1)).sit(1, person=5)
    with pytest.raises(Refusal, match="not dealt that hand"):
        felt.send(ShowCards(5, 1))
    felt.send(ShowCards(1, 1)).send(ShowCards(1, 1))
    assert [(each.hand, each.showing.seat) for each in felt.facts_of(Showed)] == [(1, 1)]
    assert felt.seen_by(WATCHER)["seat-1"].face_up == ()
    assert (
        words(list(hand_lines(felt.table.play, DOLLARS.amount))[-1].text)
        == "Player1 chooses to show"
    )
