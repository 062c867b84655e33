"""Playing a written hand through the engine that the tables use."""

from dataclasses import dataclass
from typing import Any

from poker.history.formats.phh import WrittenHand
from poker.rules.actions import Verb
from poker.rules.betting import IllegalAction, Options
from poker.rules.cards import UNKNOWN, parse_cards
from poker.rules.hand import Hand
from poker.rules.player import Player
from poker.rules.showdown import Outcome, settle
from poker.rules.street import Street
from poker.text.message import Message
from poker.text.refusal import Refusal


class RefusedAction(Refusal):
    def __init__(self, reason: Message, number: int) -> None:
        super().__init__(reason)
        self.number = number  # counted from 1


@dataclass(frozen=True)
class Replay:
    written: WrittenHand
    hand: Hand
    outcome: Outcome
    decisions: tuple[Options, ...]

    def summary(self) -> dict[str, Any]:
        """The result as `fairfelt replay --json` prints it, in the file's own unit."""
        number, payout = self.written.unit.number, self.outcome.payout
        return {
            "finishing_stacks": [number(stack) for stack in self.outcome.stacks.values()],
            "rake": number(self.outcome.rake),
            "pots": [
                {
                    "amount": number(pot.amount),
                    "rake": number(pot.rake),
                    "players": list(pot.seats),
                    "paid": [[seat, number(amount)] for seat, amount in payout.paid_from(index)],
                }
                for index, pot in enumerate(payout.pots)
            ],
            "shown": sorted(self.outcome.shown),
            "decisions": [
                [turn.seat, number(turn.call)]
                + (list(map(number, turn.raise_to)) if turn.raise_to else [None, None])
                for turn in self.decisions
            ],
        }


def replay(written: WrittenHand) -> Replay:
    """Raises `RefusedAction` for a wrong action, and `Refusal` for a hand that cannot be paid."""
    dealer = _Dealer(written)
    for number, action in enumerate(written.actions, start=1):
        try:
            dealer.follow(action.split())
        except IllegalAction as illegal:
            allowed = illegal.options.describe(written.unit.text)
            reason = Message(
                "phh_illegal_action", seat=illegal.options.seat, choices=allowed, why=illegal.reason
            )
            raise RefusedAction(reason, number) from None
        except Refusal as refusal:
            raise RefusedAction(refusal.message, number) from None
    if dealer.undealt or not dealer.hand.is_over:
        raise Refusal("phh_unfinished", next=dealer.what_is_next())
    return Replay(written, dealer.hand, settle(dealer.hand), tuple(dealer.decisions))


class _Dealer:
    """Turns PHH actions into calls on a hand."""

    def __init__(self, written: WrittenHand) -> None:
        face_down = (UNKNOWN,) * written.stakes.game.hole_cards
        players = [Player(seat, stack, face_down) for seat, stack in enumerate(written.stacks, 1)]
        self.hand = Hand.start(written.stakes, players, written.blinds)
        self.undealt = [player.seat for player in players]
        self.decisions: list[Options] = []
        self._seats = {f"p{seat}": seat for seat in self.undealt}
        self._unit = written.unit

    def follow(self, words: list[str]) -> None:
        match words:
            case []:
                pass
            case ["d", "dh", player, *cards]:
                self._deal_hole(self._seat(player), "".join(cards))
            case ["d", "db", *cards]:
                if self.undealt or not self.hand.cards_due:
                    raise Refusal("phh_no_cards_due", next=self.what_is_next())
                self.hand = self.hand.deal_board(parse_cards("".join(cards)))
            case [player, "sm", *cards]:
                shown = () if cards == ["-"] else parse_cards("".join(cards))
                self.hand = self.hand.knowing(self._seat(player), shown)
            case [player, "f"]:
                self._decide(self._turn_of(player), Verb.FOLD)
            case [player, "cc"]:
                turn = self._turn_of(player)
                self._decide(turn, turn.call_verb)
            case [player, "cbr", amount]:
                self._decide(self._turn_of(player), Verb.RAISE, self._unit.read_word(amount))
            case _:
                raise Refusal("phh_not_an_action", action=" ".join(words))

    def what_is_next(self) -> Message:
        hand = self.hand
        if self.undealt:
            return Message("phh_next_deal", seat=self.undealt[0])
        if hand.turn:
            return Message("phh_next_turn", seat=hand.turn.seat)
        if hand.cards_due:
            return Message("phh_next_street", street=Street(hand.street + hand.cards_due).text)
        return Message("phh_next_nothing")

    def _seat(self, player: str) -> int:
        if player not in self._seats:
            raise Refusal("phh_not_a_player", player=player, count=len(self._seats))
        return self._seats[player]

    def _deal_hole(self, seat: int, text: str) -> None:
        cards, size = parse_cards(text), self.hand.stakes.game.hole_cards
        if seat not in self.undealt:
            raise Refusal("phh_dealt_twice", seat=seat)
        if len(cards) != size:
            raise Refusal("phh_hole_cards", size=size, count=len(cards))
        self.hand = self.hand.knowing(seat, cards)
        self.undealt.remove(seat)

    def _turn_of(self, player: str) -> Options:
        seat, turn = self._seat(player), self.hand.turn
        if self.undealt or turn is None or turn.seat != seat:
            raise Refusal("phh_out_of_turn", player=player, next=self.what_is_next())
        return turn

    def _decide(self, turn: Options, verb: Verb, to: int = 0) -> None:
        self.hand = self.hand.act(turn.seat, verb, to)
        self.decisions.append(turn)
