import pytest

from poker.history.practice.steps import Move, steps
from poker.history.practice.table import BEN, STACK, YOU
from poker.rules.actions import Verb
from poker.text.refusal import Refusal
from poker.text.words import words

ROOM = 180  # characters, in the four lines that a phone has for a lesson
WORDS_A_MINUTE = 180
SECONDS_A_DECISION = 8


def endings(moves=()):
    """Every way to play it, with the sizes at and next to each limit."""
    so_far = steps(moves, "Visitor")
    if so_far[-1].is_last:
        yield so_far
        return
    assert so_far[-1].is_own_turn
    turn = so_far[-1].table.turn
    choices = [Move(Verb.FOLD), Move(turn.call_verb)]
    if turn.raise_to:
        least, most = turn.raise_to
        sizes = {least, (least + most) // 2, max(least, most - 1), most}
        choices += [Move(turn.raise_verb, to) for to in sorted(sizes)]
    for choice in choices:
        yield from endings((*moves, choice))


def test_whatever_the_visitor_does_it_ends_with_every_chip_paid_and_every_step_explained():
    every = list(endings())
    assert len(every) > 100
    for hand in every:
        table, lessons = hand[-1].table, [words(step.lesson) for step in hand]
        assert sum(table.play.outcome.stacks.values()) == 4 * STACK
        assert [lesson for lesson in lessons if not 0 < len(lesson) <= ROOM] == []
        assert [step.is_own_turn for step in hand] == ["Your turn" in each for each in lessons]
        # The lessons say who won, and that the winner of a showdown has a flush.
        has_folded = table.play.hand.player(YOU).folded
        assert table.play.outcome.won_by(BEN if has_folded else YOU) == table.play.outcome.pot
        assert ("Your flush" in lessons[-2]) is not has_folded
        assert table.play.is_face_up(BEN) is not has_folded


def test_played_to_the_showdown_it_takes_about_three_minutes():
    moves = Move(Verb.RAISE, 30), Move(Verb.BET, 40), Move(Verb.CALL), Move(Verb.BET, 100)
    said = " ".join(words(step.lesson) for step in steps(moves, "Visitor"))
    seconds = 60 * len(said.split()) / WORDS_A_MINUTE + SECONDS_A_DECISION * len(moves)
    assert 150 < seconds < 210
    for phrase in ("follow a script", "(UTG)", "“2.5 BB”", "“Muck”", "“Pair of queens”", "win 489"):
        assert phrase in said


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([Move(Verb.CHECK)], "You may call 10"),
        ([Move(Verb.RAISE, 1001)], "between 20 and 1,000"),
        ([Move(Verb.FOLD)] * 2, "already over"),
    ],
)
def test_a_move_is_refused_as_at_a_real_table(moves, why):
    with pytest.raises(Refusal, match=why):
        steps(moves, "Visitor")
