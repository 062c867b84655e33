"""A deal, which is stored, and the hand in play that follows from it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from poker.rules.actions import Action
from poker.rules.button import Placement
from poker.rules.cards import Cards
from poker.rules.dealing import Commitment, Shuffle, shuffle_behind
from poker.rules.games import Stakes
from poker.rules.hand import Hand, board_turns
from poker.rules.money import Cents
from poker.rules.player import Player
from poker.rules.pots import Share
from poker.rules.showdown import Outcome
from poker.rules.shuffle import NO_CLIENT_SEED, ClientSeeds, deal_out
from poker.rules.values import replace
from poker.table.seat import Person


class Entrant(NamedTuple):
    seat: int
    person: Person
    stack: Cents
    client_seed: str = NO_CLIENT_SEED


class Deal(NamedTuple):
    """With the table's secret, this fixes every card. Alone, it gives none away."""

    number: int
    table_id: str
    stakes: Stakes
    placement: Placement
    entrants: Mapping[int, Entrant]  # by seat
    commitment: Commitment

    @property
    def client_seeds(self) -> ClientSeeds:
        return {seat: entrant.client_seed for seat, entrant in self.entrants.items()}

    def seat_of(self, person_id: int) -> int | None:
        seats = (seat for seat, entrant in self.entrants.items() if entrant.person.id == person_id)
        return next(seats, None)


class Shown(Enum):
    HAND = auto()
    ONE_CARD = auto()
    RABBIT = auto()  # the board cards that would have come


class Showing(NamedTuple):
    """Cards that a player turned up by choice, once the hand was over."""

    what: Shown
    seat: int
    cards: Cards


class SevenDeuce(NamedTuple):
    """What a winner took from the others for showing those cards. It is no part of any pot."""

    seat: int
    paid: tuple[Share, ...]

    @property
    def total(self) -> Cents:
        return sum(share.amount for share in self.paid)

    @property
    def changes(self) -> dict[int, Cents]:
        return {self.seat: self.total} | {seat: -amount for seat, amount in self.paid}


def rabbit_by_board(rabbit: Cards, boards: int) -> list[Cards]:
    """The cards that would have come to the first, and then to any second."""
    each = len(rabbit) // boards
    return [rabbit[board * each : (board + 1) * each] for board in range(boards)]


@dataclass(frozen=True)
class Play:
    deal: Deal
    shuffle: Shuffle = field(repr=False)
    hand: Hand = field(repr=False)
    stub: Cards = field(repr=False)  # the deck below the hole cards
    outcome: Outcome | None = None
    showings: tuple[Showing, ...] = ()
    reclaimed: tuple[int, ...] = ()  # seats that went to another browser since the deal
    seven_deuce: SevenDeuce | None = None

    @classmethod
    def start(cls, deal: Deal, shuffle: Shuffle) -> "Play":
        seats = deal.placement.dealt_in
        deck = shuffle.deck(deal.client_seeds)
        holes, stub = deal_out(deck, len(seats), deal.stakes.game.hole_cards)
        players = [
            Player(seat, deal.entrants[seat].stack, hole)
            for seat, hole in zip(seats, holes, strict=True)
        ]
        hand = Hand.start(deal.stakes, players, deal.placement.blinds(deal.stakes))
        return cls(deal, shuffle, hand, stub)

    @classmethod
    def rebuild(
        cls, deal: Deal, secret: str, actions: Iterable[Action], runs_twice: bool = False
    ) -> "Play":
        """The hand after its stored actions, with every card that was due by then."""
        play = cls.start(deal, shuffle_behind(deal.commitment, secret, deal.stakes.game.deck))
        for action in actions:
            hand = play._dealt_up().hand.act(action.seat, action.verb, action.amount)
            if hand.actions[-1] != action:
                raise ValueError(f"hand {deal.number} does not replay as it was stored")
            play = play.with_hand(hand)
        return (play.with_hand(play.hand.run_twice()) if runs_twice else play)._dealt_up()

    @property
    def shown_by_choice(self) -> tuple[int, ...]:
        """The seats that showed all their cards."""
        return tuple(each.seat for each in self.showings if each.what is Shown.HAND)

    @property
    def rabbit(self) -> Cards:
        """Empty until it has been hunted."""
        return next((each.cards for each in self.showings if each.what is Shown.RABBIT), ())

    @property
    def cards_to_come(self) -> Cards:
        return sum(map(self._to_come, range(len(self.hand.boards))), ())

    def is_face_up(self, seat: int) -> bool:
        """Whether others see all of these hole cards."""
        if not self.outcome:
            return self.hand.turned_up and not self.hand.player(seat).folded
        return seat in self.outcome.shown or (bool(self.showings) and seat in self.shown_by_choice)

    def face_up(self, seat: int) -> Cards:
        """The one place that lets others see hole cards."""
        if self.is_face_up(seat):
            return self.hand.player(seat).hole
        if not self.showings:
            return ()
        shown = {each.cards[0] for each in self.showings if each.what is Shown.ONE_CARD}
        return tuple(card for card in self.hand.player(seat).hole if card in shown)

    def hidden_from(self, person_id: int) -> "Play":
        seat = self.deal.seat_of(person_id)
        return (
            self
            if seat is None or seat in self.reclaimed
            else replace(self, reclaimed=(*self.reclaimed, seat))
        )

    def with_hand(self, hand: Hand) -> "Play":
        return Play(self.deal, self.shuffle, hand, self.stub, reclaimed=self.reclaimed)

    def with_next_street(self) -> "Play":
        """Of both boards, if they are dealt side by side."""
        play = self
        for _ in range(self.hand.stakes.boards):
            hand = play.hand
            play = play.with_hand(hand.deal_board(play._to_come(hand.board_due)[: hand.cards_due]))
        return play

    def _to_come(self, board: int) -> Cards:
        turns = board_turns(board, self.hand.shared)[len(self.hand.boards[board]) :]
        return tuple([self.stub[turn] for turn in turns])

    def _dealt_up(self) -> "Play":
        return self.with_next_street()._dealt_up() if self.hand.cards_due else self
