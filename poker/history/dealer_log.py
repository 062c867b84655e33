"""What the dealer says aloud: the hand so far, and who comes and goes."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from poker.history.story import Line, Teller, Wording
from poker.rules.betting import ChipFormat
from poker.rules.street import Street
from poker.table.dealing.deal import Play, Shown
from poker.table.facts import (
    Announced,
    BoughtIn,
    CashedOut,
    Finished,
    TimedOut,
    TopUpReturned,
    Voided,
)
from poker.table.state import Table
from poker.text.message import Message

LINES_KEPT = 150

Aside = Announced | BoughtIn | TimedOut | TopUpReturned | Voided


class LogView(NamedTuple):
    lines: tuple[Line, ...]


class LogNewsView(NamedTuple):
    """For those who have the log up to here."""

    lines: tuple[Line, ...]


class DealerLog:
    def __init__(self) -> None:
        self.view = LogView(())
        self._play: Play | None = None
        self._told = 0  # lines of that hand

    def follow(self, table: Table) -> LogNewsView:
        """Note what the table's last command did."""
        facts, chips = table.facts, table.settings.unit.amount
        # What the end of a hand led to is told after it.
        end = next((n for n, fact in enumerate(facts) if isinstance(fact, Finished)), len(facts))
        news = [_aside(fact, chips) for fact in facts[:end] if isinstance(fact, Aside)]
        news += self._hand_news(table.play or table.cleared, chips)
        news += [_aside(fact, chips) for fact in facts[end:] if isinstance(fact, Aside)]
        news += [_aside(fact, chips) for fact in facts if isinstance(fact, CashedOut)]
        if news:
            self.view = LogView((*self.view.lines, *news)[-LINES_KEPT:])
        return LogNewsView(tuple(news))

    def _hand_news(self, play: Play | None, chips: ChipFormat) -> list[Line]:
        if play is None or play is self._play:
            return []
        if self._play is None or self._play.deal.number != play.deal.number:
            self._told = 0
        news = self._actions_since(play, chips) or list(
            islice(hand_lines(play, chips), self._told, None)
        )
        self._play, self._told = play, self._told + len(news)
        return news

    def _actions_since(self, play: Play, chips: ChipFormat) -> list[Line]:
        """If that is all the news, which saves wording the whole hand again."""
        hand, told = play.hand, self._play.hand if self._play and self._told else None
        if told is None or hand.turn is None or hand.street is not told.street:
            return []
        wording = Wording(lambda seat: play.deal.entrants[seat].person.name, chips)
        return [wording.action(action) for action in hand.actions[len(told.actions) :]]


def hand_lines(play: Play, chips: ChipFormat) -> Iterator[Line]:
    """Only what the whole table has seen. Later lines never change earlier ones."""
    hand, entrants = play.hand, play.deal.entrants
    teller = Teller(hand, lambda seat: entrants[seat].person.name, chips)
    number = play.deal.number
    heading = (
        Message("bomb_pot_begins", number=number)
        if hand.stakes.is_bomb_pot
        else Message("hand_begins", number=number)
    )
    yield Line(heading, is_heading=True)
    yield from teller.betting()
    if hand.turned_up and not (hand.actions and hand.actions[-1].street is Street.RIVER):
        for player in hand.still_in:
            yield teller.wording.turns_up(player.seat, player.hole)
    yield from teller.cards_since_betting()
    if play.outcome:
        yield from teller.showdown(play.outcome)
        yield from teller.payout(play.outcome)
    # Seven-deuce is paid as soon as the cards are up, and more can be shown afterward.
    taken, showings = play.seven_deuce, play.showings
    own = (n for n, x in enumerate(showings, 1) if taken and x[:2] == (Shown.HAND, taken.seat))
    paid_after = next(own, 0)
    yield from map(teller.wording.showing, showings[:paid_after])
    if taken:
        yield teller.wording.seven_deuce(taken)
    yield from map(teller.wording.showing, showings[paid_after:])


def _aside(fact: Aside | CashedOut, chips: ChipFormat) -> Line:
    match fact:
        case BoughtIn(seat, amount):
            return Line(Message("brings_chips", name=seat.person.name, amount=chips(amount)))
        case TopUpReturned(seat, amount):
            name = seat.person.name
            return Line(Message("top_up_goes_back", amount=chips(amount), name=name))
        case CashedOut(seat):
            return Line(Message("leaves_table", name=seat.person.name))
        case Voided(deal, reason):
            return Line(Message("hand_is_void", number=deal.number, reason=reason), is_heading=True)
        case Announced(text):
            return Line(text, is_heading=True)
        case TimedOut(person):
            return Line(Message("runs_out_of_time", name=person.name))
