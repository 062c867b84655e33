"""Playing a made-up hand through the engine."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.rules.actions import Action, Verb
from poker.rules.best_hand import BestHand, best_hand, best_low
from poker.rules.betting import Options
from poker.rules.button import place_button, positions
from poker.rules.cards import parse_cards
from poker.rules.games import Stakes
from poker.rules.hand import Hand
from poker.rules.money import Cents
from poker.rules.player import Player
from poker.rules.pots import Half, Rake, pot_name
from poker.rules.showdown import Outcome, settle
from poker.rules.street import Street
from poker.text.message import Message

# Not a real table's: the scripted bets must stay legal whatever an operator sets.
STAKES = Stakes(5, 10, rake=Rake(basis_points=300, cap=20))

# What whoever is next does. A number bets or raises to that amount.
Move = Verb | Cents


class Role(NamedTuple):
    name: str
    stack: Cents
    hole: str


class Scene(NamedTuple):
    """A scripted hand, up to some moment."""

    names: dict[int, str]  # by seat
    positions: dict[int, str]
    full_board: str  # with two, the second follows the first
    hand: Hand
    choices: tuple[Options, ...] = ()  # what was open to the player at each action

    @classmethod
    def start(cls, roles: Sequence[Role], board: str, stakes: Stakes = STAKES) -> "Scene":
        """`roles` run clockwise from the small blind, and take the seats from 1 up."""
        seats = dict(enumerate(roles, start=1))
        placement = place_button(last_button=len(seats) - 1, rotation=seats)
        players = [Player(seat, role.stack, parse_cards(role.hole)) for seat, role in seats.items()]
        hand = Hand.start(stakes, players, placement.blinds(stakes))
        names = {seat: role.name for seat, role in seats.items()}
        return cls(names, positions(placement), board, hand)

    def play(self, *moves: Move) -> "Scene":
        hand, choices = self.hand, self.choices
        for move in moves:
            if (turn := hand.turn) is None:
                raise ValueError(f"it is nobody's turn to play {move}")
            verb, to = (move, 0) if isinstance(move, Verb) else (turn.raise_verb, move)
            hand, choices = hand.act(turn.seat, verb, to), (*choices, turn)
        return self._replace(hand=hand, choices=choices)

    def deal(self) -> "Scene":
        due = self.hand.board_due
        to_come = parse_cards(self.full_board)[due * Street.RIVER + len(self.hand.boards[due]) :]
        return self._replace(hand=self.hand.deal_board(to_come[: self.hand.cards_due]))

    def check_down(self) -> "Scene":
        """On to the showdown, with no more bets."""
        scene = self
        while not scene.hand.is_over:
            scene = scene.play(Verb.CHECK) if scene.hand.turn else scene.deal()
        return scene

    @property
    def outcome(self) -> Outcome:
        return settle(self.hand)

    @property
    def pot_names(self) -> list[Message]:
        count = len(self.outcome.payout.pots)
        return [pot_name(index, count) for index in range(count)]

    @property
    def this_round(self) -> list[tuple[Action, Options]]:
        """Each action on this street, with what the player could have done."""
        every = zip(self.hand.actions, self.choices, strict=True)
        return [(action, options) for action, options in every if action.street is self.hand.street]

    def last_action(self, seat: int) -> Action | None:
        """On this street."""
        return {action.seat: action for action, _ in self.this_round}.get(seat)

    def best(self, seat: int, board: int = 0, half: Half = Half.HIGH) -> BestHand:
        hand = self.hand
        return best_hand(hand.stakes.game, hand.player(seat).hole, hand.boards[board], half)

    def low(self, seat: int) -> BestHand | None:
        return best_low(self.hand.stakes.game, self.hand.player(seat).hole, self.hand.board)
