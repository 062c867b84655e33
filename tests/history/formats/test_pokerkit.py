"""PokerKit is an independent reader and engine. It plays without rake, so that is added back."""

from decimal import Decimal

import pytest
from pokerkit import HandHistory
from pokerkit.notation import parse_action

from poker.history.formats.export_formats import PHH
from poker.history.formats.phh import read_hand
from poker.history.formats.pokerstars import hand_text
from poker.history.formats.replay_phh import replay
from poker.history.formats.write_phh import hand_phhs
from poker.history.seen import seen_by_player
from poker.rules.actions import Verb
from poker.rules.pots import Half
from tests.history.records import DEALT_AT, all_records, house_records, records_of, viewer_of
from tests.sizes import sized

# It warns of folds with nothing to call and of unknown cards, and both are meant.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")
EVERY = sized(1, quick=20)


def has_spare_cents(hand):
    """We give them out one each, pot by pot. PokerKit gives them all to one winner."""
    return any(award.amount % len(award.paid) for award in hand.payout.awards)


def has_short_big_blind(hand):
    """We keep the price at the whole big blind. PokerKit lowers it."""
    return (
        hand.player(hand.placement.big_blind).stack < hand.stakes.ante_each + hand.stakes.big_blind
    )


def has_raise_that_nobody_can_call(hand):
    """We allow a raise while an opponent has chips. PokerKit wants one with more than the price."""
    antes = {seat: amount for seat, kind, amount in hand.posts if kind.is_ante}
    reach = {player.seat: player.stack - antes.get(player.seat, 0) for player in hand.players}
    bets = {seat: amount for seat, kind, amount in hand.posts if not kind.is_ante}
    street = 0
    for seat, acted_on, verb, amount, _ in hand.actions:
        if acted_on != street:
            reach = {each: chips - bets.get(each, 0) for each, chips in reach.items()}
            street, bets = acted_on, {}
        others = (chips for each, chips in reach.items() if each != seat)
        if verb is Verb.RAISE and max(others) <= max(bets.values()):
            return True
        if verb is Verb.FOLD:
            del reach[seat]
        bets[seat] = amount + (0 if verb is Verb.RAISE else bets.get(seat, 0))
    return False


def is_bet_differently(hand):
    return has_short_big_blind(hand) or has_raise_that_nobody_can_call(hand)


def is_comparable(hand):
    return not is_bet_differently(hand) and not has_spare_cents(hand)


def is_halved_differently(hand):
    """We halve the rake apart, and pot by pot. PokerKit halves a side pot that has no low."""
    pots = [hand.payout.of(pot) for pot in range(len(hand.payout.pots))]
    return sum(awards[0].amount != awards[-1].amount for awards in pots) > 1 or any(
        awards[0].amount - awards[-1].amount > 1
        or (awards[0].half is not pots[0][0].half and len(pot.seats) > 1)
        for pot, awards in zip(hand.payout.pots, pots, strict=True)
    )


def has_short_fixed_bet(hand):
    """We complete one of under half a bet, and reopen after any other. PokerKit does neither."""
    bets = (each for each in hand.actions if each.verb in (Verb.BET, Verb.RAISE))
    return hand.stakes.game.is_fixed_limit and any(
        each.all_in and each.amount % (hand.stakes.big_blind * (2 if each.street > 3 else 1))
        for each in bets
    )


def stacks_before_rake(hand):
    stacks = {each.seat: each.finishing_stack - hand.won_by(each.seat) for each in hand.players}
    for award in hand.payout.awards:
        for seat in award.winners:
            stacks[seat] += award.amount // len(award.paid)
    return list(stacks.values())


def stepped(history):
    """PokerKit's own replay would hide a fault, by making up folds and checks to mend it."""
    state = history.create_state()
    for action in history.actions:
        if action.startswith("d db"):
            state.burn_card("??")
        elif " sm" in action and state.checking_or_calling_amount == 0:
            state.check_or_call()  # it gives a turn to the only player who has chips
        parse_action(state, action)
    assert not state.status
    return state.stacks


def seen(records):
    return [seen_by_player(record, viewer_of(record)) for record in records]


def test_the_simulated_hands_cover_the_hard_cases():
    hands = [hand for hand in seen(house_records()) if is_comparable(hand)]
    assert {len(hand.players) for hand in hands} == set(range(2, 10))
    assert sum(len(hand.payout.pots) > 2 for hand in hands) > 10
    assert sum(len(hand.payout.awards[0].paid) > 1 for hand in hands) > 3
    assert sum(bool(hand.placement.entry_posts) for hand in hands) > 50
    assert sum(len(hand.showdown) > len(hand.shown) for hand in hands) > 20
    assert sum(not hand.board for hand in hands) > 20


def test_pokerkit_reads_phh_and_agrees_on_the_stacks():
    records = all_records()[::EVERY]
    hands = [hand for hand in seen(records) if not PHH.why_not(hand)]
    assert len(hands) >= len(records) - 3
    histories = HandHistory.loads_all("".join(hand_phhs(hand, DEALT_AT) for hand in hands))
    compared = 0
    for hand, history in zip(hands, histories, strict=True):
        assert history.players == [player.name for player in hand.players]
        if is_comparable(hand):
            assert stepped(history) == stacks_before_rake(hand), hand.number
            compared += 1
    assert compared >= 500 // EVERY


@pytest.mark.parametrize("code", ["NS", "FO/8"])
def test_pokerkit_plays_short_deck_and_hi_lo_to_the_same_stacks(code):
    hands = [x for x in seen(records_of(code, sized(300, quick=40))) if not PHH.why_left_out(x)]
    histories = HandHistory.loads_all("".join(hand_phhs(hand, DEALT_AT) for hand in hands))
    compared = []
    for hand, history in zip(hands, histories, strict=True):
        if is_comparable(hand) and not (is_halved_differently(hand) or has_short_fixed_bet(hand)):
            assert stepped(history) == stacks_before_rake(hand), hand.number
            compared.append(hand)
    assert len(compared) >= sized(200, quick=25)
    halves = {award.half for hand in compared for award in hand.payout.awards}
    assert (Half.LOW in halves) == (code == "FO/8")


@pytest.mark.parametrize(
    ("winner", "loser", "board"),
    [
        ("AhKh", "9c9d", "9h6h6s Qh 7c"),  # a flush and a full house
        ("Ah6d", "9c9d", "9h8s7c Kd Qc"),  # the lowest straight and three of a kind
        ("Th6d", "Ah6c", "9h8s7c Kd Qc"),
    ],
)
def test_pokerkit_ranks_a_short_deck_as_we_do(winner, loser, board):
    actions = [f"d dh p1 {winner}", f"d dh p2 {loser}", "p2 cbr 9", "p1 cc"]
    actions += [f"p2 sm {loser}", f"p1 sm {winner}", *(f"d db {each}" for each in board.split())]
    fields = {"variant": "NS", "antes": [0, 0], "blinds_or_straddles": [1, 2], "min_bet": 2}
    fields |= {"starting_stacks": [9, 9], "actions": actions}
    ours = replay(read_hand(fields)).summary()["finishing_stacks"]
    assert stepped(HandHistory(**fields)) == ours == [18, 0]


def test_pokerkit_reads_the_text_and_agrees_on_the_stacks():
    """Its text reader knows only No-Limit Hold'em without antes, and plays as it reads."""
    hands = seen(house_records()[::EVERY])
    text = "".join(hand_text(hand, DEALT_AT) for hand in hands)
    histories = HandHistory.from_pokerstars(text, parse_value=lambda word: int(Decimal(word) * 100))
    read = {history.hand: history for history in histories}
    assert len(read) >= 500 // EVERY
    assert all(hand.number in read or is_bet_differently(hand) for hand in hands)

    comparable = list(filter(is_comparable, hands))
    assert len(comparable) > 0.85 * len(hands)
    for hand in comparable:
        history = read[hand.number]
        *_, state = history
        assert history.seats == list(hand.placement.dealt_in)
        assert state.stacks == stacks_before_rake(hand), hand.number
