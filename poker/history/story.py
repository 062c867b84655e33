"""A hand, told in lines that a person can read."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from poker.rules.actions import Action, Post, Verb
from poker.rules.best_hand import holding_name
from poker.rules.betting import ChipFormat
from poker.rules.cards import UNKNOWN, Cards, format_cards
from poker.rules.games import Game, Stakes
from poker.rules.hand import Hand
from poker.rules.pots import Award, Payout, Share
from poker.rules.showdown import Outcome
from poker.rules.street import Street
from poker.table.dealing.deal import SevenDeuce, Showing, Shown
from poker.text.message import Message
from poker.text.words import words

SeatName = Callable[[int], str]


class Line(NamedTuple):
    text: Message
    cards: Cards = ()
    hand_name: Message | None = None
    is_heading: bool = False

    def __str__(self) -> str:
        cards = f" {format_cards(self.cards)}" if self.cards else ""
        name = f": {_in_lower_case(words(self.hand_name))}" if self.hand_name else ""
        return f"{'' if self.is_heading else '  '}{words(self.text)}{cards}{name}"


def _in_lower_case(name: str) -> str:
    """But for the ace of a low."""
    return re.sub("[A-Z][a-z]", lambda start: start[0].lower(), name)


BEFORE_THE_FLOP = Line(Message("before_the_flop"), is_heading=True)
BOMB_POT = Line(Message("bomb_pot"), is_heading=True)
RUN_TWICE = Line(Message("run_twice"))
SHOWDOWN = Line(Message("showdown"), is_heading=True)
RESULT = Line(Message("result"), is_heading=True)
DEALT = {street: Message("street_dealt", street=street.text) for street in Street}


@dataclass(frozen=True)
class Wording:
    """The line for each thing that can happen, whether the hand is in play or in the history."""

    name: SeatName
    chips: ChipFormat

    def post(self, post: Post) -> Line:
        seat, kind, amount = post
        code = kind.name.lower()
        return Line(Message(f"posts.{code}", name=self.name(seat), amount=self.chips(amount)))

    def action(self, action: Action) -> Line:
        name, amount = self.name(action.seat), self.chips(action.amount) if action.amount else None
        if action.all_in and action.verb not in (Verb.FOLD, Verb.CHECK):
            return Line(Message(f"acts_all_in.{action.verb}", name=name, amount=amount))
        return Line(Message(f"acts.{action.verb}", name=name, amount=amount))

    def returned(self, bet: Share) -> Line:
        return Line(Message("takes_back", name=self.name(bet.seat), amount=self.chips(bet.amount)))

    def street(self, street: Street, boards: Sequence[Cards], board: int) -> Line:
        text = Message("second_street_dealt", street=street.text) if board else DEALT[street]
        return Line(text, boards[board][:street], is_heading=True)

    def side_by_side(self, street: Street, boards: Sequence[Cards], stakes: Stakes) -> list[Line]:
        """A street of each board that is played from the start."""
        return [self.street(street, boards, board) for board in range(stakes.boards)]

    def turns_up(self, seat: int, hole: Cards) -> Line:
        return Line(Message("turns_up", name=self.name(seat)), hole)

    def shows(self, seat: int, game: Game, hole: Cards, boards: Sequence[Cards]) -> Line:
        if UNKNOWN in hole:
            return Line(Message("cards_not_known", name=self.name(seat)))
        first, *second = (holding_name(game, hole, board) for board in boards)
        holding = Message("hands_on_two_boards", first=first, second=second[0]) if second else first
        return Line(Message("shows", name=self.name(seat)), hole, holding)

    def mucks(self, seat: int) -> Line:
        return Line(Message("mucks", name=self.name(seat)))

    def showing(self, showing: Showing) -> Line:
        what, name = showing.what, self.name(showing.seat)
        if what is Shown.RABBIT:
            return Line(Message("hunts_rabbit", name=name), showing.cards)
        if what is Shown.ONE_CARD:
            return Line(Message("shows_one_card", name=name), showing.cards)
        return Line(Message("chooses_to_show", name=name), showing.cards)

    def award(self, payout: Payout, award: Award) -> Line:
        name, chips, title = self.name, self.chips, payout.name_of(award)
        winners = tuple(Message("wins", name=name(x), amount=chips(won)) for x, won in award.paid)
        amount, rake = chips(award.amount), chips(award.rake)
        return Line(
            Message("raked_pot_paid", pot=title, amount=amount, rake=rake, winners=winners)
            if award.rake
            else Message("pot_paid", pot=title, amount=amount, winners=winners)
        )

    def seven_deuce(self, taken: SevenDeuce) -> Line:
        name, chips = self.name, self.chips
        each = (Message("pays", name=name(seat), amount=chips(paid)) for seat, paid in taken.paid)
        whole = chips(taken.total)
        return Line(
            Message("takes_seven_deuce", name=name(taken.seat), amount=whole, each=tuple(each))
        )


@dataclass(frozen=True)
class Teller:
    """Each part only grows as the hand goes on, so it serves a hand in play too."""

    hand: Hand
    name: SeatName
    chips: ChipFormat

    @property
    def wording(self) -> Wording:
        return Wording(self.name, self.chips)

    def betting(self) -> Iterator[Line]:
        hand, wording = self.hand, self.wording
        yield from map(wording.post, hand.posts)
        street = Street.PREFLOP
        for action in hand.actions:
            if action.street is not street:
                yield from wording.side_by_side(street := action.street, hand.boards, hand.stakes)
            yield wording.action(action)
        if hand.returned:
            yield wording.returned(hand.returned)

    def cards_since_betting(self) -> Iterator[Line]:
        hand, wording = self.hand, self.wording
        last = hand.actions[-1].street if hand.actions else Street.PREFLOP
        if hand.is_run_twice:
            yield RUN_TWICE
        for street in (each for each in Street if last < each <= hand.street):
            yield from wording.side_by_side(street, hand.boards, hand.stakes)
        for street in (each for each in Street if last < each <= len(hand.boards[-1])):
            if hand.is_run_twice:
                yield wording.street(street, hand.boards, 1)

    def showdown(self, outcome: Outcome) -> Iterator[Line]:
        """Clockwise from the first to show."""
        if not outcome.shown:
            return
        hand, wording = self.hand, self.wording
        yield SHOWDOWN
        seats = [player.seat for player in hand.still_in]
        first = seats.index(outcome.shown[0])
        for seat in seats[first:] + seats[:first]:
            if seat in outcome.shown:
                yield wording.shows(seat, hand.stakes.game, hand.player(seat).hole, hand.boards)
            else:
                yield wording.mucks(seat)

    def payout(self, outcome: Outcome) -> Iterator[Line]:
        return (self.wording.award(outcome.payout, award) for award in outcome.payout.awards)


def tell(hand: Hand, outcome: Outcome, name: SeatName, chips: ChipFormat) -> Iterator[str]:
    """Names every card that `hand` holds, so pass one that the reader may see in full."""
    teller = Teller(hand, name, chips)
    yield f"{words(hand.stakes.game.name)}, {len(hand.players)} players"
    for player in hand.players:
        button = ", on the button" if player is hand.players[-1] else ""
        stack = chips(player.stack + player.total)
        yield f"  {name(player.seat)} has {stack} and {format_cards(player.hole)}{button}"
    yield str(BEFORE_THE_FLOP)
    for part in (teller.betting(), teller.cards_since_betting(), teller.showdown(outcome)):
        yield from map(str, part)
    yield str(RESULT)
    yield from map(str, teller.payout(outcome))
    stacks = (f"{name(seat)} {chips(stack)}" for seat, stack in outcome.stacks.items())
    yield f"  Stacks: {', '.join(stacks)}"
