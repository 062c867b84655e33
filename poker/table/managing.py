"""Changing a table between hands, closing it, calling a hand off, or collecting a debt."""

from poker.rules.money import Cents
from poker.rules.shuffle import NO_CLIENT_SEED
from poker.rules.units import Unit
from poker.rules.values import replace
from poker.table.commands import VoidHand
from poker.table.dealing import mixing, seeds
from poker.table.facts import Reconfigured, Voided
from poker.table.faults import check_settings
from poker.table.mix import Mix
from poker.table.reasons import Reason
from poker.table.seating import sitting
from poker.table.settings import Seconds, Settings, State
from poker.table.state import Phase, Table
from poker.text.refusal import Refusal


def reconfigure(table: Table, settings: Settings, staff_id: int | None) -> Table:
    if table.is_in_tournament:
        raise Refusal("tables_follow_structure")
    settings = replace(settings, currency=table.settings.currency)
    check_settings(settings)
    held = (waiter.seat or 0 for waiter in (*table.waiting_list, *table.reserved))
    in_use = [*table.seats, *held, 0]
    if max(in_use) > settings.seat_count:
        raise Refusal("seat_in_use", seat=max(in_use))
    fact = Reconfigured(table.coming or table.settings, settings, staff_id)
    if table.seats and settings.extras.open_seed and not fact.before.extras.open_seed:
        raise Refusal("open_seed_while_seated")
    if fact.before.extras.open_seed and not settings.extras.open_seed:
        # A sealed hand's client seeds are no secret, so none may have dealt an open one.
        for seat in table.seats.values():
            table = table.with_seat(replace(seat, client_seed=NO_CLIENT_SEED))
    mix = mixing.fitted(table.mix, fact.before, settings)
    return replace(table, coming=settings, mix=mix).noting(fact)


def use_currency(table: Table, currency: Unit) -> Table:
    coming = table.coming and replace(table.coming, currency=currency)
    return replace(table, settings=replace(table.settings, currency=currency), coming=coming)


def adopt_settings(table: Table, now: Seconds) -> Table:
    """Once no hand is on the felt."""
    if table.play:
        return table
    if table.coming:
        table = replace(table, settings=table.coming, coming=None)
    if table.settings.state is State.CLOSED:
        table = replace(table, waiting_list=(), bomb_pot_is_called=False, mix=Mix())
        reason = Reason.GAME_ENDED if table.settings.game_id else Reason.TABLE_CLOSED
        for seat in table.seats.values():
            table = sitting.leave(table, seat.person.id, reason, now)
    return table


def void_hand(table: Table, command: VoidHand, now: Seconds) -> Table:
    """Seats hold the stacks of the deal until a hand is paid, so there is nothing to pay back."""
    play = table.running
    if play is None or play.deal.number != command.hand:
        raise Refusal("hand_not_in_play", hand=command.hand)
    table = replace(seeds.note_end(table, play, now), play=None, clock_is_held=False)
    table = table.noting(Voided(play.deal, command.reason, command.staff_id))
    for number in play.deal.entrants:
        seat = replace(table.seats[number], advance=None)
        table = sitting.after_hand(table, seat, command.hand, now)
    return table.entering(Phase.WAITING, None)


def take_from_stack(table: Table, person_id: int, amount: Cents) -> Table:
    seat = sitting.own_seat(table, person_id)
    table = table.with_seat(replace(seat, correction=-amount, corrections=seat.corrections + 1))
    return table if table.player_at(seat) else sitting.apply_correction(table, seat.number)


def forget_browser(table: Table, person_id: int) -> Table:
    """Their account passes to another, which must learn nothing of what was dealt."""
    if seat := table.seat_of(person_id):
        table = table.with_seat(replace(seat, client_seed=NO_CLIENT_SEED, advance=None))
    return table.hiding_cards_from(person_id)
