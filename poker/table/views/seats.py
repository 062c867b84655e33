"""A seat, as everyone sees it."""

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from poker.rules.button import positions
from poker.rules.cards import Cards
from poker.rules.money import Cents
from poker.rules.player import Player
from poker.table.dealing.deal import Play
from poker.table.seat import Seat
from poker.table.seating import waiting_list
from poker.table.settings import Kind, Seconds, State
from poker.table.state import Phase, Table
from poker.table.views.winners import Lit
from poker.text.amount import Amount

_positions = lru_cache(maxsize=1024)(positions)


class FreeSeatView(NamedTuple):
    number: int
    table_id: str
    held_for: str = ""
    is_to_let: bool = True


class TurnClock(NamedTuple):
    ends_at: Seconds
    decision: Seconds
    bank: Seconds


class StackView(NamedTuple):
    number: int
    stack: Cents


class TagsView(NamedTuple):
    number: int
    position: str
    label: str
    won: Cents
    gain: Cents


class HeldView(NamedTuple):
    number: int
    is_dealt_in: bool
    face_down: int
    face_up: Cards
    lit: Cards
    shows_after: int
    marks: tuple[str, ...]


class ActingView(NamedTuple):
    number: int
    position: str
    clock: TurnClock | None


class BetView(NamedTuple):
    number: int
    bet: Cents


class SeatView(NamedTuple):
    number: int
    name: str
    stack: Cents
    label: str  # a code for the last action, or for why they are not playing
    position: str = ""
    bet: Cents = 0
    won: Cents = 0
    face_down: int = 0
    face_up: Cards = ()
    lit: Cards = ()  # of those, the ones in a winning five
    shows_after: int = 0  # how many hands were shown before this one
    is_acting: bool = False
    clock: TurnClock | None = None
    is_staff: bool = False
    is_offline: bool = False  # in a hand, where it stands in place of the position
    gain: Cents = 0  # what they won beyond what they put in
    bounty: Amount | None = None
    marks: tuple[str, ...] = ()  # which half each lit card plays for

    @property
    def counts_down(self) -> bool:
        return self.clock is not None

    @property
    def has_disc(self) -> bool:
        return self.position == "BTN"

    @property
    def pieces(self) -> tuple[StackView, TagsView | ActingView, HeldView, BetView]:
        number, position = self.number, self.position
        is_dealt_in = bool(position or self.face_up)
        position = "offline" if self.is_offline else "" if self.has_disc else position
        return (
            StackView(number, self.stack),
            ActingView(number, position, self.clock)
            if self.is_acting
            else TagsView(number, position, self.label, self.won, self.gain),
            HeldView(
                number,
                is_dealt_in,
                self.face_down,
                self.face_up,
                self.lit,
                self.shows_after,
                self.marks,
            ),
            BetView(number, self.bet),
        )

    def since(self, old: "SeatView") -> list[object]:
        """What to send to those who have `old`."""
        if _frame_of(self) != _frame_of(old):
            return [self]
        return [new for new, was in zip(self.pieces, old.pieces, strict=True) if new != was]


_frame_of = attrgetter("name", "is_staff", "won", "gain", "has_disc", "bounty")


def seat_view(table: Table, number: int, lit: Lit) -> SeatView | FreeSeatView:
    seat, play = table.seats.get(number), table.play
    # Someone who left at the payout stays in the picture until the results are cleared.
    if play and number in play.deal.entrants and (seat is None or was_dealt(play, seat)):
        return _in_hand(table, play, number, lit)
    if seat is None:
        holder = waiting_list.holder_of(table, number)
        held_for = holder.person.name if holder else ""
        is_to_let = not table.is_in_tournament and table.settings.state is not State.CLOSED
        return FreeSeatView(number, table.settings.id, held_for, is_to_let)
    shown, hidden = _still_shown(table.cleared, seat)
    name, label = seat.person.name, _absence(table, seat)
    is_staff = seat.is_staff and _marks_staff(table)
    view = SeatView(number, name, seat.stack, label, face_down=hidden, face_up=shown)
    return view._replace(is_staff=is_staff, bounty=_bounty(table, seat))


def _bounty(table: Table, seat: Seat | None) -> Amount | None:
    return table.settings.currency.amount(seat.bounty) if seat and seat.bounty else None


def _still_shown(last: Play | None, seat: Seat) -> tuple[Cards, int]:
    """What they chose to show of a hand that has been cleared, and how many cards they kept."""
    if not (last and last.showings and was_dealt(last, seat)):
        return (), 0
    if last.outcome and seat.number in last.outcome.shown:
        return (), 0
    shown = last.face_up(seat.number)
    return shown, last.deal.stakes.game.hole_cards - len(shown) if shown else 0


def was_dealt(play: Play, seat: Seat) -> bool:
    """After the payout, a seat may already belong to someone who was not dealt its cards."""
    entrant = play.deal.entrants.get(seat.number)
    return entrant is not None and entrant.person == seat.person


def _in_hand(table: Table, play: Play, number: int, lit: Lit) -> SeatView:
    seat, player, outcome = table.seats.get(number), play.hand.player(number), play.outcome
    face_up, turn = play.face_up(number), table.turn
    has_mucked = bool(outcome and outcome.shown) and face_up != player.hole and not player.folded
    is_out = (player.folded or has_mucked) and not face_up
    is_acting = turn is not None and turn.seat == number
    shown_in_turn = outcome.shown if outcome and not play.hand.turned_up else ()
    side_bet = play.seven_deuce.changes.get(number, 0) if play.seven_deuce else 0
    return SeatView(
        number,
        play.deal.entrants[number].person.name,
        stack=(seat.stack if seat else outcome.stacks[number] + side_bet)
        if outcome
        else player.stack,
        label="muck" if has_mucked else _last_action(table, play, player),
        position=_positions(play.deal.placement)[number],
        bet=player.bet,
        won=outcome.won_by(number) if outcome else 0,
        face_down=0 if is_out else len(player.hole) - len(face_up),
        face_up=face_up,
        lit=lit.among(face_up) if face_up else (),
        marks=lit.marks(face_up) if face_up else (),
        shows_after=shown_in_turn.index(number) if number in shown_in_turn else 0,
        is_acting=is_acting,
        clock=_clock(table, seat) if seat and is_acting else None,
        is_staff=seat is not None and seat.is_staff and _marks_staff(table),
        is_offline=bool(table.absences) and seat is not None and table.is_offline(seat),
        gain=max(0, outcome.won_by(number) - player.total + side_bet) if outcome else 0,
        bounty=_bounty(table, seat),
    )


def _marks_staff(table: Table) -> bool:
    """Among friends, whoever runs the site is one more player."""
    return table.settings.kind is not Kind.HOME


def _absence(table: Table, seat: Seat) -> str:
    if table.is_offline(seat):
        return "offline"
    if seat.sitting_out:
        return "sitting-out"
    if not seat.stack:
        return "no-chips"
    return "waiting" if table.play else ""


def _last_action(table: Table, play: Play, player: Player) -> str:
    if player.folded:
        return "fold"
    if play.outcome:
        return ""
    if not player.stack:
        return "all-in"
    for action in reversed(play.hand.actions):
        # The action that closed a round stays up through the pause after the next card.
        if action.street is not play.hand.street and table.phase is not Phase.PAUSE:
            break
        if action.seat == player.seat:
            return action.verb
    return "straddle" if player.seat == play.deal.placement.straddle and not play.hand.board else ""


def _clock(table: Table, seat: Seat) -> TurnClock | None:
    if table.phase_ends is None:
        return None
    timing = table.settings.timing
    if timing.decision is None:
        return TurnClock(table.phase_ends, timing.called_clock, bank=0)
    return TurnClock(table.phase_ends, timing.decision, seat.time_bank)
