"""Showing cards by choice and hunting the rabbit, between one hand and the next."""

from poker.rules.values import replace
from poker.table.commands import HuntRabbit, PickCard, ShowCards
from poker.table.dealing import seven_deuce
from poker.table.dealing.deal import Play, Showing, Shown
from poker.table.facts import Showed
from poker.table.settings import Seconds
from poker.table.state import Phase, Table
from poker.text.refusal import Refusal


def own_last_hand(table: Table, person_id: int) -> Play | None:
    """The finished hand that this person is offered choices about: one that they can still see."""
    play, seat = table.finished, table.seat_of(person_id)
    if play is None or seat is None or play.deal.seat_of(person_id) != seat.number:
        return None
    return None if seat.number in play.reclaimed else play


def has_rabbit(table: Table, play: Play) -> bool:
    """Whether there is one left to hunt."""
    return table.settings.extras.rabbit_hunt and bool(play.cards_to_come) and not play.rabbit


def show(table: Table, command: ShowCards, now: Seconds) -> Table:
    play, seat = _hand_and_seat(table, command)
    hole, face_up = play.hand.player(seat).hole, play.face_up(seat)
    if command.card is not None and not 0 <= command.card < len(hole):
        raise Refusal("no_such_hole_card", count=len(hole))
    wanted = hole if command.card is None else (hole[command.card],)
    if set(wanted) <= set(face_up):
        return table
    if len({*wanted, *face_up}) == len(hole):
        return _turn_up(table, play, Showing(Shown.HAND, seat, hole), now)
    return _turn_up(table, play, Showing(Shown.ONE_CARD, seat, wanted), now)


def pick_card(table: Table, command: PickCard, now: Seconds) -> Table:
    """It shows nothing, so it gets only the first part of the time that a table may linger."""
    play, seat = _hand_and_seat(table, command)
    seconds = table.settings.timing.to_pick_a_card
    return table if play.is_face_up(seat) else _linger(table, now + seconds, at_most=seconds)


def hunt_rabbit(table: Table, command: HuntRabbit, now: Seconds) -> Table:
    play, seat = _hand_and_seat(table, command)
    if play.rabbit:  # two can ask at once
        return table
    if not table.settings.extras.rabbit_hunt:
        raise Refusal("no_rabbit_hunt")
    if not play.cards_to_come:
        raise Refusal("no_cards_to_come")
    return _turn_up(table, play, Showing(Shown.RABBIT, seat, play.cards_to_come), now)


def _hand_and_seat(table: Table, command: ShowCards | PickCard | HuntRabbit) -> tuple[Play, int]:
    play = table.finished
    if play is None or play.deal.number != command.hand:
        raise Refusal("too_late_to_show")
    seat = play.deal.seat_of(command.person_id)
    if seat is None or seat in play.reclaimed:
        raise Refusal("not_dealt_that_hand")
    return play, seat


def _turn_up(table: Table, play: Play, showing: Showing, now: Seconds) -> Table:
    play, timing = replace(play, showings=(*play.showings, showing)), table.settings.timing
    table = table.with_finished(play)
    table = _linger(table, now + timing.to_see_shown_cards, timing.lingers_at_most)
    return seven_deuce.collect(table.noting(Showed(play.deal.number, showing)))


def _linger(table: Table, until: Seconds, at_most: Seconds) -> Table:
    """Put the next deal off, but by no more than `at_most` since the hand ended."""
    if (ends := table.phase_ends) is None:
        return table
    deals_at = ends + (table.settings.timing.before_hand if table.phase is Phase.RESULTS else 0)
    if (more := min(until - deals_at, at_most - table.lingered)) <= 0:
        return table
    return replace(table, phase_ends=ends + more, lingered=table.lingered + more)
