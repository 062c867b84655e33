"""What is said at each step of the practice hand. It explains, and never advises."""

from poker.history.practice.table import BEN, CLEO, NAMES, SETTINGS, STACK, YOU
from poker.rules.actions import Action
from poker.rules.best_hand import BestHand, best_hand
from poker.rules.betting import Options
from poker.rules.hand import Hand
from poker.rules.showdown import Outcome
from poker.table.state import Table
from poker.text.message import Message, sentences

_chips = SETTINGS.unit.amount


def welcome() -> list[Message]:
    return [Message("practice_welcome"), Message("practice_aim", stack=_chips(STACK))]


def deal() -> list[Message]:
    small, big = _chips(SETTINGS.stakes.small_blind), _chips(SETTINGS.stakes.big_blind)
    return [
        Message("practice_blinds", small=small, big=big),
        Message("practice_cards", first=NAMES[CLEO]),
    ]


def news(before: Hand, hand: Hand) -> Message:
    """The action or the card that came between the two, and what it leads to."""
    said = [_action(action) for action in hand.actions[len(before.actions) :]]
    if hand.turned_up and not before.turned_up:
        said.append(Message("practice_turned_up"))
    if hand.street is not before.street:
        said.append(Message(f"practice_street.{hand.street.name.lower()}"))
        if not hand.player(YOU).folded:
            said.append(Message("practice_you_have", hand=_best(hand, YOU).name))
    elif hand.turn and hand.turn.seat == YOU:
        said.append(_choices(hand, hand.turn))
    return sentences(*said)


def result(hand: Hand, outcome: Outcome, table: Table) -> Message:
    pot = _chips(outcome.pot)
    if not outcome.shown:
        winner = table.seats[hand.still_in[0].seat].person
        return Message("practice_last_one_in", name=winner.name, pot=pot)
    won = Message("practice_showdown", pot=pot)
    return (
        won if BEN in outcome.shown else sentences(won, Message("practice_muck", name=NAMES[BEN]))
    )


def comparison(hand: Hand) -> Message:
    own, other = _best(hand, YOU).category_name, _best(hand, BEN).category_name
    return Message("practice_comparison", name=NAMES[BEN], own=own, other=other)


def farewell() -> Message:
    return Message("practice_farewell")


def _action(action: Action) -> Message:
    amount = _chips(action.amount)
    if action.seat != YOU:
        return Message(f"practice_other.{action.verb}", name=NAMES[action.seat], amount=amount)
    if action.all_in:
        return Message("practice_all_in")
    return Message(f"practice_own.{action.verb}", amount=amount)


def _choices(hand: Hand, turn: Options) -> Message:
    call = _chips(turn.call)
    if not turn.call:
        return Message("practice_may_check")
    if turn.raise_to is None:
        return Message("practice_may_only_call", call=call)
    if hand.board:
        return Message("practice_may_call", call=call)
    return Message("practice_may_open", call=call)


def _best(hand: Hand, seat: int) -> BestHand:
    return best_hand(hand.stakes.game, hand.player(seat).hole, hand.board)
