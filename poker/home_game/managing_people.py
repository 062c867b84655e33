"""The host's orders that concern one person."""

from poker.home_game import approval, moving, orders
from poker.home_game.facts import CoHostChanged, Readmitted, Removed
from poker.home_game.state import Done, HomeGame
from poker.rules.values import replace
from poker.table.dealing import dealer
from poker.table.reasons import Reason
from poker.table.seat import Person, Seat
from poker.table.seating import sitting, waiting_list
from poker.table.settings import LARGEST_BUY_IN, Seconds
from poker.table.state import Table
from poker.text.message import Message
from poker.text.refusal import Refusal


def correct(game: HomeGame, by: Person, order: orders.Correct) -> Done:
    (table, seat), amount = game.own_seat(order.person_id), order.amount
    if (seat.sitting, seat.corrections) != (order.sitting, order.corrections):
        raise Refusal("corrected_since")
    if not amount or not 0 <= seat.stack + seat.correction + amount <= LARGEST_BUY_IN:
        least, most = map(table.settings.unit.amount, (0, LARGEST_BUY_IN))
        raise Refusal("correction_range", least=least, most=most)
    seat = replace(seat, correction=seat.correction + amount, corrections=seat.corrections + 1)
    table, size = table.with_seat(seat), table.settings.unit.amount(abs(amount))
    host, name = by.name, seat.person.name
    if not table.player_at(seat):
        table = sitting.apply_correction(table, seat.number)
        news = (
            Message("host_adds", host=host, amount=size, name=name)
            if amount > 0
            else Message("host_takes", host=host, amount=size, name=name)
        )
    elif amount > 0:
        news = Message("host_adds_later", host=host, amount=size, name=name)
    else:
        news = Message("host_takes_later", host=host, amount=size, name=name)
    return game.with_tables(table), news


def sit_out(game: HomeGame, by: Person, person_id: int) -> Done:
    table, seat = game.own_seat(person_id)
    if seat.sitting_out:
        return game, None
    host, name = by.name, seat.person.name
    news = (
        Message("host_sits_out_later", host=host, name=name)
        if table.running
        else Message("host_sits_out", host=host, name=name)
    )
    return game.with_tables(table.with_seat(replace(seat, sitting_out=True))), news


def free_seat(game: HomeGame, by: Person, order: orders.FreeSeat, now: Seconds) -> Done:
    """They are not made to fold, or a host could take a pot that way."""
    place = game.seat_of(order.person_id)
    if not place or place[1].sitting != order.sitting or place[1].leave_reason is not Reason.LEFT:
        return game, None
    (table, seat), host = place, by.name
    table = sitting.leave_after_hand(table, order.person_id, Reason.SEAT_FREED, now)
    news = (
        Message("host_frees_seat_later", host=host, name=seat.person.name)
        if table.seat_of(order.person_id)
        else Message("host_frees_seat", host=host, name=seat.person.name)
    )
    return game.with_tables(table), news


def move(game: HomeGame, by: Person, order: orders.MovePlayer) -> Done:
    moved, (_, seat) = (
        moving.ask(game, order.person_id, order.table),
        game.own_seat(order.person_id),
    )
    news = Message("host_moves", host=by.name, name=seat.person.name, table=order.table)
    return moved, None if moved is game else news


def end_time(game: HomeGame, by: Person, order: orders.EndTime, now: Seconds) -> Done:
    for table in game.tables.values():
        play, turn = table.running, table.turn
        if play and turn and (play.deal.number, len(play.hand.actions)) == (order.hand, order.turn):
            seat = table.seats[turn.seat]
            if table.is_frozen:
                raise Refusal("game_paused")
            if seat.person.id in table.reconnecting:
                raise Refusal("still_reconnecting", name=seat.person.name)
            if not table.is_offline(seat):
                raise Refusal("player_is_here", name=seat.person.name)
            news = Message("host_ends_time", host=by.name, name=seat.person.name)
            return game.with_tables(dealer.time_out(table, play, turn, now)), news
    raise Refusal("turn_played")


def remove(game: HomeGame, by: Person, person: Person, now: Seconds) -> Done:
    if person.id == by.id == game.host.id:
        raise Refusal("hand_over_first")
    if game.is_hosted_by(person.id) and not game.may_appoint(by.id):
        raise Refusal("only_host_changes_hosts")
    if game.stands_in_for == person.id:
        raise Refusal("cannot_remove_host", name=person.name)
    if game.creator_id == person.id:
        raise Refusal("cannot_remove_creator", name=person.name)
    game = game.with_tables(*(waiting_list.leave(each, person.id) for each in game.tables.values()))
    if person in game.co_hosts:  # at once, or they could let themselves back in
        game, _ = set_co_host(game, by, orders.SetCoHost(person, is_co_host=False))
    game, host = approval.drop(game, person.id), by.name
    news = Message("host_removes", host=host, name=person.name)
    if (place := game.seat_of(person.id)) is None:
        return game.noting(Removed(person)), news
    table, seat = place
    if table.player_at(seat):
        marked = table.with_seat(replace(seat, leave_reason=Reason.REMOVED))
        return game.with_tables(marked), Message("host_removes_later", host=host, name=person.name)
    return game.with_tables(sitting.leave(table, person.id, Reason.REMOVED, now)), news


def readmit(game: HomeGame, by: Person, person: Person) -> Done:
    if place := _being_removed(game, person):
        table, seat = place
        game = game.with_tables(table.with_seat(replace(seat, leave_reason=Reason.LEFT)))
    news = Message("host_readmits", host=by.name, name=person.name)
    return game.noting(Readmitted(person)), news


def hand_over(game: HomeGame, by: Person, heir: Person) -> Done:
    if by.id != game.host.id:
        raise Refusal("only_host_hands_over")
    if heir.id == game.host.id:
        return game, None
    if _being_removed(game, heir):
        raise Refusal("heir_being_removed", name=heir.name)
    news = Message("host_hands_over", host=game.host.name, heir=heir.name)
    # A stand-in can pass on only what they have, so the host can still take it back.
    away = None if game.stands_in_for == heir.id else game.stands_in_for
    if heir in game.co_hosts and game.may_appoint(by.id):
        game, _ = set_co_host(game, by, orders.SetCoHost(heir, is_co_host=False))
    return replace(game, host=heir, stands_in_for=away, passes_on_at=None), news


def set_co_host(game: HomeGame, by: Person, order: orders.SetCoHost) -> Done:
    person, is_co_host = order.person, order.is_co_host
    if not game.may_appoint(by.id):
        raise Refusal("only_host_changes_hosts")
    others = tuple(each for each in game.co_hosts if each.id != person.id)
    if is_co_host == (others != game.co_hosts):
        return game, None
    if is_co_host and _being_removed(game, person):
        raise Refusal("heir_being_removed", name=person.name)
    news = (
        Message("host_adds_co_host", host=by.name, name=person.name)
        if is_co_host
        else Message("host_drops_co_host", host=by.name, name=person.name)
    )
    game = replace(game, co_hosts=(*others, person) if is_co_host else others)
    return game.noting(CoHostChanged(person, is_co_host)), news


def _being_removed(game: HomeGame, person: Person) -> tuple[Table, Seat] | None:
    place = game.seat_of(person.id)
    return place if place and place[1].leave_reason is Reason.REMOVED else None
