"""What the felt says once a hand of Hi-Lo or seven-deuce is paid."""

from poker.rules.actions import Verb
from poker.table.commands import Leave
from poker.table.facts import CashedOut
from poker.text.words import words
from tests.table.dealing.test_seven_deuce import arranged


def test_whoever_paid_seven_deuce_as_they_left_is_shown_with_what_they_took():
    felt = arranged("7h 2s").send(Leave(2)).check_down()
    [cashed_out] = felt.facts_of(CashedOut)
    assert felt.seen_by(1)["seat-2"].stack == cashed_out.amount == 945


def test_a_low_with_a_side_pot_to_itself_is_not_called_no_low():
    others = {2: "Ah 2h 9s 9d", 3: "Js Jd Ts Td"}
    felt = arranged("Kh Kd Qs Qd", (10, 1000, 1000), others, "3c 4d 8h Kc Qh", 0, "PO/8")
    felt.act(Verb.CALL).act(Verb.RAISE, 20).act(Verb.CALL).act(Verb.CHECK).act(Verb.FOLD)
    wins = felt.check_down().seen_by(1)["result"].wins
    assert [win.low_name and words(win.low_name) for win in wins] == [None, "Low 8-4-3-2-A", None]
