from poker.history.replay.frames import frames
from poker.history.replay.steps import steps
from poker.history.seen import seen_by_player, seen_by_public
from poker.rules.actions import Verb
from poker.text.words import words
from tests.history.records import all_records, scripted, user_id, viewer_of
from tests.sizes import sized


def felts(hand):
    """Each frame in full."""
    parts = {}
    for frame in frames(hand):
        parts = parts | frame.parts
        yield frame.lines, parts


def test_chips_are_kept_at_every_step_and_end_as_the_record_says():
    for record in all_records()[:: sized(1, quick=10)]:
        hand = seen_by_player(record, viewer_of(record))
        chips, walked = sum(player.stack for player in hand.players), steps(hand)
        for step in walked:
            seats = step.seats.values()
            assert sum(seat.stack - seat.won for seat in seats) + step.pot == chips
            assert all(seat.stack >= 0 and seat.bet >= 0 for seat in seats)
        assert walked[-1].pot == hand.pot
        assert [seat.stack for seat in walked[-1].seats.values()] == [
            player.finishing_stack for player in hand.players
        ]
        assert [step.to_act for step in walked if step.to_act] == [x.seat for x in hand.actions]


def test_the_sharers_own_cards_are_never_turned_up_for_them():
    for record in all_records()[:: sized(5, quick=50)]:
        hand = seen_by_public(record, with_cards_of=viewer_of(record))
        *_, (_, last) = felts(hand)
        for player in hand.players:
            shown = (
                player.cards if hand.has_shown(player.seat) else hand.singly_shown_by(player.seat)
            )
            assert last[f"seat-{player.seat}"].face_up == shown


def test_cards_and_side_pots_come_when_they_did():
    moves = 100, Verb.CALL, Verb.CALL, 200, Verb.CALL
    hand = seen_by_player(scripted([300, 500, 100], *moves), user_id(1))
    seen = [
        (
            words(lines[0].text),
            len(parts["board"].cards),
            parts["pot"].pots,
            bool(parts["seat-3"].face_up),
        )
        for lines, parts in felts(hand)
    ]
    assert seen[3:9] == [
        ("Bob calls $0.90", 0, (), False),
        ("Flop:", 3, (), False),
        ("Ada bets $2.00, all-in", 3, (), False),
        ("Bob calls $2.00", 3, (), False),
        ("Ada turns up", 3, (300, 400), True),
        ("Turn:", 4, (300, 400), True),
    ]
