"""Writing a hand as the PokerStars text that trackers import. They match it word for word."""

from collections.abc import Iterator

from poker.history.formats.currency import DOLLARS, Money
from poker.history.formats.pokerstars_words import (
    amount_writer,
    bracketed,
    game_and_stakes,
    player_name,
    strength,
    table_name,
)
from poker.history.moment import US_EASTERN, Moment, format_moment
from poker.history.seen import SeenHand
from poker.rules.actions import Forced, Verb
from poker.rules.betting import ChipFormat
from poker.rules.cards import Cards
from poker.rules.money import Cents
from poker.rules.pots import Half, won_by_seat
from poker.rules.street import Street

_POSTS = {
    Forced.ANTE: "the ante",
    Forced.BIG_BLIND_ANTE: "the ante",
    Forced.SMALL_BLIND: "small blind",
    Forced.BIG_BLIND: "big blind",
    Forced.ENTRY: "big blind",
    Forced.STRADDLE: "straddle",
}
_ALL_IN = " and is all-in"
_VOID = "*** VOID *** Staff voided this hand after it finished. Its payouts did not stand."
_TIME = "%Y/%m/%d %H:%M:%S"


def hand_text(hand: SeenHand, dealt_at: Moment, money: Money = DOLLARS) -> str:
    """One hand and the blank lines after it, so a file is any number of these joined together."""
    return "\n".join(_Writer(hand, money).lines(dealt_at)) + "\n\n\n\n"


class _Writer:
    def __init__(self, hand: SeenHand, money: Money) -> None:
        self.hand, self.money = hand, money
        self.names = {player.seat: player_name(player.name) for player in hand.players}
        self.folds = {each.seat: each.street for each in hand.actions if each.verb is Verb.FOLD}
        self.chips = amount_writer(hand, money)
        self.runs = ("FIRST ", "SECOND ") if hand.is_run_twice else ("",)

    def lines(self, dealt_at: Moment) -> Iterator[str]:
        if self.hand.is_void:
            yield _VOID
        yield from self._header(dealt_at)
        yield from self._posts()
        for street in Street:
            if street <= len(self.hand.board):
                yield from self._deal(street)
                yield from self._betting(street)
        for street in Street:
            if self.hand.is_run_twice and street > self.hand.shared:
                yield _street("SECOND ", street, self.hand.boards[1])
        yield from self._ending()
        yield from self._summary()

    def _header(self, dealt_at: Moment) -> Iterator[str]:
        hand = self.hand
        # Trackers take the time in brackets, and assume Eastern time if there is none.
        yield (
            f"PokerStars Hand #{hand.number}: {game_and_stakes(hand, self.money)} - "
            f"{format_moment(dealt_at, _TIME)} UTC "
            f"[{format_moment(dealt_at, _TIME, US_EASTERN)} ET]"
        )
        button = f"Seat #{hand.placement.button} is the button"
        play = "" if self.money.is_real or hand.event else "(Play Money) "
        yield f"Table '{table_name(hand)}' {hand.table.seats}-max {play}{button}"
        for seat in sorted(self.names):
            stack = self.chips(hand.player(seat).stack)
            yield f"Seat {seat}: {self.names[seat]} ({stack} in chips)"

    def _posts(self) -> Iterator[str]:
        stacks = {player.seat: player.stack for player in self.hand.players}
        # The format has its antes first, even one that was paid after the blind.
        for seat, kind, amount in sorted(self.hand.posts, key=lambda post: not post.kind.is_ante):
            stacks[seat] -= amount
            all_in = "" if stacks[seat] else _ALL_IN
            yield f"{self.names[seat]}: posts {_POSTS[kind]} {self.chips(amount)}{all_in}"

    def _deal(self, street: Street) -> Iterator[str]:
        hand, viewer = self.hand, self.hand.viewer
        if street is Street.PREFLOP:
            yield "*** HOLE CARDS ***"
            if viewer is not None:
                yield f"Dealt to {self.names[viewer]} {bracketed(hand.player(viewer).cards)}"
        else:
            yield _street(self.runs[0] if street > hand.last_betting else "", street, hand.board)

    def _betting(self, street: Street) -> Iterator[str]:
        hand = self.hand
        posts = hand.posts if street is Street.PREFLOP else ()
        bets = {seat: amount for seat, kind, amount in posts if not kind.is_ante}
        for seat, acted_on, verb, amount, all_in in hand.actions:
            if acted_on is street:
                does = _does(verb, amount, max(bets.values(), default=0), self.chips)
                yield f"{self.names[seat]}: {does}{_ALL_IN if all_in else ''}"
                bets[seat] = amount + (0 if verb is Verb.RAISE else bets.get(seat, 0))
        if hand.returned and street is hand.last_betting:
            seat, amount = hand.returned
            yield f"Uncalled bet ({self.chips(amount)}) returned to {self.names[seat]}"

    def _ending(self) -> Iterator[str]:
        hand, showdown = self.hand, self.hand.showdown
        for number, (run, board) in enumerate(zip(self.runs, hand.boards, strict=True)):
            if showdown:
                yield f"*** {run}SHOW DOWN ***"
            for seat in showdown:
                yield self._shows(seat, board, otherwise="mucks hand")
            for award in sorted(hand.payout.of(board=number), key=lambda each: -each.pot):
                for seat, amount in award.paid:
                    pot = self._pot_name(award.pot)
                    yield f"{self.names[seat]} collected {self.chips(amount)} from {pot}"
            has_low = any(each.half is Half.LOW for each in hand.payout.of(board=number))
            if showdown and hand.stakes.game.low and not has_low:
                yield "No low hand qualified"
        winner = hand.payout.awards[0].winners[0]
        in_part = [x for x in self.names if hand.singly_shown_by(x) and not hand.has_shown(x)]
        if not showdown and winner not in in_part:
            yield self._shows(winner, hand.board, otherwise="doesn't show hand")
        for seat in in_part:
            yield f"{self.names[seat]}: shows {bracketed(hand.singly_shown_by(seat))}"
        # Not as `folds [As Kd]`, since some readers then miss the fold.
        for seat in hand.shown_by_choice:
            if seat in self.folds:
                yield self._shows(seat, board=())

    def _shows(self, seat: int, board: Cards, otherwise: str = "") -> str:
        if not self.hand.has_shown(seat):
            return f"{self.names[seat]}: {otherwise}"
        holding = f" ({strength(self.hand, seat, board)})" if board else ""
        return f"{self.names[seat]}: shows {bracketed(self.hand.player(seat).cards)}{holding}"

    def _pot_name(self, index: int) -> str:
        pots = len(self.hand.payout.pots)
        if index == 0:
            return "main pot" if pots > 1 else "pot"
        return f"side pot-{index}" if pots > 2 else "side pot"

    def _summary(self) -> Iterator[str]:
        hand = self.hand
        yield "*** SUMMARY ***"
        # The total is before rake, and each pot is after it.
        pots = "".join(
            f" {self._pot_name(index).capitalize()} {self.chips(pot.amount - pot.rake)}."
            for index, pot in enumerate(hand.payout.pots)
            if len(hand.payout.pots) > 1
        )
        yield f"Total pot {self.chips(hand.pot)}{pots} | Rake {self.chips(hand.rake)}"
        if hand.is_run_twice:
            yield "Hand was run twice"
        for run, board in zip(self.runs, hand.boards, strict=True):
            if board:
                yield f"{run}Board {bracketed(board)}"
        roles = (
            (hand.placement.button, " (button)"),
            (hand.placement.small_blind, " (small blind)"),
            (hand.placement.big_blind, " (big blind)"),
        )
        for seat in sorted(self.names):
            role = "".join(words for holder, words in roles if holder == seat)
            yield f"Seat {seat}: {self.names[seat]}{role} {self._fate(seat)}"

    def _fate(self, seat: int) -> str:
        hand = self.hand
        if seat in self.folds:
            return self._folded(seat)
        cards, won = hand.player(seat).cards, hand.won_by(seat)
        if not hand.shown:
            return f"collected ({self.chips(won)})"
        if not hand.has_shown(seat):
            return f"mucked {bracketed(cards)}" if cards else "mucked"
        results = (self._result(seat, board) for board in range(len(hand.boards)))
        return f"showed {bracketed(cards)} and {', and '.join(results)}"

    def _result(self, seat: int, board: int) -> str:
        won = won_by_seat(self.hand.payout.of(board=board))[seat]
        result = f"won ({self.chips(won)})" if won else "lost"
        return f"{result} with {strength(self.hand, seat, self.hand.boards[board])}"

    def _folded(self, seat: int) -> str:
        hand, street = self.hand, self.folds[seat]
        if street is not Street.PREFLOP:
            return f"folded on the {street.name.capitalize()}"
        posted = any(post.seat == seat and not post.kind.is_ante for post in hand.posts)
        bet = posted or any(action.seat == seat and action.amount for action in hand.actions)
        return "folded before Flop" if bet else "folded before Flop (didn't bet)"


def _street(run: str, street: Street, board: Cards) -> str:
    cards = board[:street]
    groups = [cards] if street is Street.FLOP else [cards[:-1], cards[-1:]]
    return f"*** {run}{street.name} *** {' '.join(map(bracketed, groups))}"


def _does(verb: Verb, amount: Cents, highest_bet: Cents, chips: ChipFormat) -> str:
    if verb is Verb.RAISE:
        return f"raises {chips(amount - highest_bet)} to {chips(amount)}"
    return f"{verb}s {chips(amount)}" if amount else f"{verb}s"
