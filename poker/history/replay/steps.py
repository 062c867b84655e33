"""A finished hand as the steps of its replay: what is said, and how things then stand.

It only adds up what the record says. No betting rule is asked, so an old hand replays the same.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from poker.history.seen import SeenHand
from poker.history.story import (
    BEFORE_THE_FLOP,
    BOMB_POT,
    RESULT,
    RUN_TWICE,
    SHOWDOWN,
    Line,
    Wording,
)
from poker.rules.actions import Action, Verb
from poker.rules.betting import ChipFormat
from poker.rules.cards import Cards
from poker.rules.money import Cents
from poker.rules.pots import Award
from poker.rules.street import Street
from poker.table.dealing.deal import SevenDeuce, Showing, Shown


class Standing(NamedTuple):
    stack: Cents
    bet: Cents = 0
    verb: Verb | None = None  # the last in this round, or a fold
    is_face_up: bool = False
    has_mucked: bool = False
    won: Cents = 0
    shown_singly: Cards = ()


class Step(NamedTuple):
    lines: tuple[Line, ...]
    seats: dict[int, Standing]
    boards: tuple[Cards, ...]  # so far
    pot: Cents  # with this round's bets
    to_act: int | None
    paid: tuple[Award, ...]  # so far
    opening_pot: Cents | None = None  # if a street begins here
    rabbit: Cards = ()
    seven_deuce: SevenDeuce | None = None


def steps(hand: SeenHand, chips: ChipFormat | None = None) -> list[Step]:
    return list(_Walk(hand, chips or hand.unit.amount).steps())


class _Walk:
    def __init__(self, hand: SeenHand, chips: ChipFormat) -> None:
        self.hand = hand
        self.wording = Wording(lambda seat: hand.player(seat).name, chips)
        self.seats = {player.seat: Standing(player.stack) for player in hand.players}
        self.street, self.pot, self.acted = Street.PREFLOP, 0, 0
        self.paid: tuple[Award, ...] = ()
        self.boards: tuple[Cards, ...] = ((),) * hand.stakes.boards

    def steps(self) -> Iterator[Step]:
        hand = self.hand
        for seat, kind, amount in hand.posts:
            self._put_in(seat, amount, is_bet=not kind.is_ante)
        heading = BOMB_POT if hand.stakes.is_bomb_pot else BEFORE_THE_FLOP
        yield self._open_street(heading, *map(self.wording.post, hand.posts))
        for street in Street:
            if 0 < street <= len(hand.board):
                self._end_round()
                self.street = street
                dealt = (board[:street] for board in hand.boards[: hand.stakes.boards])
                self.boards = (*dealt, *self.boards[hand.stakes.boards :])
                yield self._open_street(
                    *self.wording.side_by_side(street, hand.boards, hand.stakes)
                )
            while action := self._next_action():
                yield self._act(action)
            if street is hand.last_betting:
                yield from self._end_betting()
        for street in Street:
            if hand.is_run_twice and street > hand.shared:
                self.boards = hand.board, hand.boards[1][:street]
                yield self._step(self.wording.street(street, hand.boards, 1))
        yield from self._showdown()
        yield from self._payout()
        yield from map(self._show, hand.showings)
        if taken := hand.seven_deuce:
            for seat, change in taken.changes.items():
                self._change(seat, stack=self.seats[seat].stack + change)
            step = self._step(self.wording.seven_deuce(taken))
            yield step._replace(rabbit=hand.rabbit_cards, seven_deuce=taken)

    def _show(self, showing: Showing) -> Step:
        what, seat, cards = showing
        if what is Shown.HAND:
            self._change(seat, is_face_up=True)
        elif what is Shown.ONE_CARD:
            self._change(seat, shown_singly=self.seats[seat].shown_singly + cards)
        step = self._step(self.wording.showing(showing))
        return step._replace(rabbit=cards) if what is Shown.RABBIT else step

    def _act(self, action: Action) -> Step:
        seat, _, verb, amount, _ = action
        self._put_in(
            seat, amount - self.seats[seat].bet if verb in (Verb.BET, Verb.RAISE) else amount
        )
        self._change(seat, verb=verb)
        self.acted += 1
        return self._step(self.wording.action(action))

    def _end_betting(self) -> Iterator[Step]:
        hand = self.hand
        self._end_round()
        if returned := hand.returned:
            self._put_in(returned.seat, -returned.amount, is_bet=False)
            yield self._step(self.wording.returned(returned))
        # Betting that stopped before the river with hands still to show was an all-in.
        if hand.shown and hand.last_betting is not Street.RIVER:
            turned_up = [player for player in hand.players if player.seat in hand.shown]
            for player in turned_up:
                self._change(player.seat, is_face_up=True)
            yield self._step(*(self.wording.turns_up(each.seat, each.cards) for each in turned_up))
        if hand.is_run_twice:
            self.boards *= 2
            yield self._step(RUN_TWICE)

    def _showdown(self) -> Iterator[Step]:
        hand = self.hand
        for index, seat in enumerate(hand.showdown):
            if seat in hand.shown:
                self._change(seat, is_face_up=True)
                line = self.wording.shows(
                    seat, hand.stakes.game, hand.player(seat).cards, hand.boards
                )
            else:
                self._change(seat, has_mucked=True)
                line = self.wording.mucks(seat)
            yield self._step(line) if index else self._step(SHOWDOWN, line)

    def _payout(self) -> Iterator[Step]:
        for award in self.hand.payout.awards:
            for seat, amount in award.paid:
                was = self.seats[seat]
                self.seats[seat] = was._replace(stack=was.stack + amount, won=was.won + amount)
            line = self.wording.award(self.hand.payout, award)
            lines = [line] if self.paid else [RESULT, line]
            self.paid += (award,)
            yield self._step(*lines)

    def _next_action(self) -> Action | None:
        """In this round."""
        coming = self.hand.actions[self.acted : self.acted + 1]
        return coming[0] if coming and coming[0].street is self.street else None

    def _put_in(self, seat: int, amount: Cents, is_bet: bool = True) -> None:
        was = self.seats[seat]
        self.seats[seat] = was._replace(stack=was.stack - amount, bet=was.bet + amount * is_bet)
        self.pot += amount

    def _end_round(self) -> None:
        for seat, was in self.seats.items():
            self.seats[seat] = was._replace(bet=0, verb=was.verb if was.verb is Verb.FOLD else None)

    def _change(self, seat: int, **changes: Any) -> None:
        self.seats[seat] = self.seats[seat]._replace(**changes)

    def _open_street(self, *lines: Line) -> Step:
        return self._step(*lines)._replace(opening_pot=self.pot)

    def _step(self, *lines: Line) -> Step:
        action = self._next_action()
        to_act = action.seat if action else None
        return Step(lines, dict(self.seats), self.boards, self.pot, to_act, self.paid)
