"""PokerKit is an independent reader and engine. It plays without rake, so that is added back."""

from decimal import Decimal

import pytest
from pokerkit import HandHistory
from pokerkit.notation import parse_action

from poker.history.formats.export_formats import PHH
from poker.history.formats.pokerstars import hand_text
from poker.history.formats.write_phh import hand_phhs
from poker.history.seen import seen_by_player
from poker.rules.actions import Verb
from tests.history.records import DEALT_AT, all_records, house_records, viewer_of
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
