from datetime import UTC, datetime

import pytest

from poker.rules.counting import Counting
from poker.rules.units import DOLLARS
from poker.text.amount import Amount
from poker.text.message import Message, sentences
from poker.text.refusal import Refusal
from poker.text.words import words

CHECK, FOLD = Message("may_check"), Message("may_fold")
RANGE = Message("from_to", least=Amount(50, "$"), most=Amount(1000_00, "$"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (None, ""),
        ("typed {0}", "typed {0}"),
        (Message("you_won", name="{name}"), "You won {name}!"),
        (Message("seconds", count=1), "1 second"),
        (Message("seconds", count=2.5), "2.5 seconds"),
        (RANGE, "from 50¢ to $1,000"),
        (Message("may_call", amount=Amount(-1250, "CHF")), "call −CHF\xa012.50"),
        (Message("may_call", amount=Amount(1250, "")), "call 1,250"),
        (Message("choices", each=(CHECK, FOLD)), "check or fold"),
        (Message("choices", each=(CHECK, "bet", FOLD)), "check, bet, or fold"),
        (Message("about_players", names=("A", "B", "C")), "A, B and C"),
        (Message("you_finished", place=12, entries=21, name="X"), "You finished 12th of 21 in X."),
        (Message("until", date=datetime(2030, 1, 9, tzinfo=UTC)), "until 09 Jan 2030, 00:00 UTC"),
        (sentences(Message("no_seat"), None, "", "Sorry."), f"{Refusal('no_seat')} Sorry."),
    ],
)
def test_words(text, said):
    assert words(text) == said


def test_a_player_who_counts_in_big_blinds_reads_even_nested_amounts_so():
    refusal = Refusal("out_of_range.buy_in", range=RANGE)
    said = Counting(DOLLARS, 100, in_blinds=True).say(refusal.message)
    assert said == "The buy-in must be from 0.5 BB to 1,000 BB."


def test_messages_are_equal_by_code_and_values_in_any_order():
    both = {Message("a", x=1, y=RANGE), Message("a", y=RANGE, x=1)}
    assert both == {Message("a", x=1, y=RANGE)} != {Message("a", x=2, y=RANGE)}
