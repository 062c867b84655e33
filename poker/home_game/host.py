"""Carrying out the host's orders. Each is announced, and none shows or decides a hand."""

from typing import assert_never

from poker.home_game import approval, counting, ending, orders
from poker.home_game.facts import InviteReplaced, Readmitted, Reclaimed, Removed
from poker.home_game.state import HomeGame, Stage
from poker.rules.values import replace
from poker.table import managing
from poker.table.changes import new_terms
from poker.table.dealing import dealer
from poker.table.facts import Announced
from poker.table.reasons import Reason
from poker.table.seat import Person, Seat
from poker.table.seating import sitting, waiting_list
from poker.table.settings import LARGEST_BUY_IN, Seconds, Settings
from poker.table.state import Table
from poker.text.message import Message
from poker.text.refusal import Refusal

# The game afterwards, and what to announce. A repeat changes nothing and says nothing.
Done = tuple[HomeGame, Message | None]


def obey(game: HomeGame, person_id: int, order: orders.Order, now: Seconds) -> HomeGame:
    if _giver(game, order).id != person_id:
        raise Refusal("host_only")
    if game.stage is Stage.ENDED:
        raise Refusal("game_ended")
    game, news = _carry_out(game, order, now)
    if not news:
        return game
    said = Announced(news)  # before what followed from it
    told = (replace(table, facts=(said, *table.facts)) for table in game.tables.values())
    return approval.release(game.with_tables(*told))


def _giver(game: HomeGame, order: orders.Order) -> Person:
    """A host who has lost their browser cannot answer their own request for their name."""
    if isinstance(order, orders.ApproveClaim) and order.person.id == game.host.id:
        return order.by or game.host
    return game.host


def _carry_out(game: HomeGame, order: orders.Order, now: Seconds) -> Done:
    host = _giver(game, order).name
    match order:
        case orders.Play():
            by_stage = {
                Stage.NOT_STARTED: Message("host_starts", host=host),
                Stage.PAUSED: Message("host_resumes", host=host),
            }
            return replace(game, stage=Stage.PLAYING), by_stage.get(game.stage)
        case orders.Pause():
            return _pause(game, now)
        case orders.End():
            return _end(game)
        case orders.Change():
            return _change(counting.change_unit(game, order), order)
        case orders.RequireApproval(is_required):
            news = (
                Message("host_requires_approval", host=host)
                if is_required
                else Message("host_drops_approval", host=host)
            )
            is_new = is_required != game.needs_approval
            return replace(game, needs_approval=is_required), news if is_new else None
        case orders.Answer():
            return approval.answer(game, order, now), None  # it makes its own announcement
        case orders.Correct():
            return _correct(game, order)
        case orders.SitPlayerOut(person_id):
            return _sit_out(game, person_id)
        case orders.EndTime():
            return _end_time(game, order, now)
        case orders.Remove(person):
            return _remove(game, person, now)
        case orders.Readmit(person):
            return _readmit(game, person)
        case orders.ReplaceInvite(invite):
            return game.noting(InviteReplaced(invite)), Message("host_replaces_invite", host=host)
        case orders.HandOver(heir):
            return _hand_over(game, heir)
        case orders.CallBombPot(is_called):
            return _call_bomb_pot(game, is_called)
        case orders.ApproveClaim(person, claim):
            # Or a host could claim a guest's name from a second browser, to look at their cards.
            hidden = (managing.forget_browser(table, person.id) for table in game.tables.values())
            fact = Reclaimed(person, claim, _giver(game, order).id)
            news = Message("host_approves_claim", host=host, name=person.name)
            return game.with_tables(*hidden).noting(fact), news
        case _:
            assert_never(order)


def _pause(game: HomeGame, now: Seconds) -> Done:
    if game.stage is not Stage.PLAYING:
        return game, None
    game = game.with_tables(*(dealer.stop_clock(table, now) for table in game.tables.values()))
    return replace(game, stage=Stage.PAUSED), Message("host_pauses", host=game.host.name)


def _end(game: HomeGame) -> Done:
    if game.commitment:
        raise Refusal("game_has_open_tournament")
    ending.check_is_not_ending(game)
    host = game.host.name
    news = (
        Message("host_ends_later", host=host)
        if game.is_in_hand
        else Message("host_ends", host=host)
    )
    return ending.close_tables(game), news


def _change(game: HomeGame, order: orders.Change) -> Done:
    game, news = _change_tables(game, order.settings)
    if (is_settled := order.is_settled) is None or is_settled == game.is_settled:
        return game, news
    game = game.announcing(news) if news else game
    host = game.host.name
    news = (
        Message("host_makes_it_settled", host=host)
        if is_settled
        else Message("host_makes_it_for_fun", host=host)
    )
    return replace(game, is_settled=is_settled), news


def _change_tables(game: HomeGame, wanted: Settings) -> Done:
    news, host = None, game.host.name
    for id, table in game.tables.items():
        before = table.coming or table.settings
        settings = replace(wanted, id=id, kind=before.kind, state=before.state, game_id=game.id)
        if settings != before:
            ending.check_is_not_ending(game)
            game = game.with_tables(managing.reconfigure(table, settings, None))
            terms = new_terms(before, settings)
            news = (
                Message("host_sets_later", host=host, terms=terms)
                if game.is_in_hand
                else Message("host_sets", host=host, terms=terms)
            )
    return replace(game, name=wanted.name), news


def _correct(game: HomeGame, order: orders.Correct) -> Done:
    (table, seat), amount = _seat_of(game, order.person_id), order.amount
    if (seat.sitting, seat.corrections) != (order.sitting, order.corrections):
        raise Refusal("corrected_since")
    if not amount or not 0 <= seat.stack + seat.correction + amount <= LARGEST_BUY_IN:
        least, most = map(table.settings.unit.amount, (0, LARGEST_BUY_IN))
        raise Refusal("correction_range", least=least, most=most)
    seat = replace(seat, correction=seat.correction + amount, corrections=seat.corrections + 1)
    table, size = table.with_seat(seat), table.settings.unit.amount(abs(amount))
    host, name = game.host.name, seat.person.name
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


def _sit_out(game: HomeGame, person_id: int) -> Done:
    table, seat = _seat_of(game, person_id)
    if seat.sitting_out:
        return game, None
    host, name = game.host.name, seat.person.name
    news = (
        Message("host_sits_out_later", host=host, name=name)
        if game.is_in_hand
        else Message("host_sits_out", host=host, name=name)
    )
    return game.with_tables(table.with_seat(replace(seat, sitting_out=True))), news


def _end_time(game: HomeGame, order: orders.EndTime, now: Seconds) -> Done:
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
            news = Message("host_ends_time", host=game.host.name, name=seat.person.name)
            return game.with_tables(dealer.time_out(table, play, turn, now)), news
    raise Refusal("turn_played")


def _remove(game: HomeGame, person: Person, now: Seconds) -> Done:
    if person.id == game.host.id:
        raise Refusal("hand_over_first")
    if game.stands_in_for == person.id:
        raise Refusal("cannot_remove_host", name=person.name)
    if game.creator_id == person.id:
        raise Refusal("cannot_remove_creator", name=person.name)
    game = game.with_tables(*(waiting_list.leave(each, person.id) for each in game.tables.values()))
    game, host = approval.drop(game, person.id), game.host.name
    news = Message("host_removes", host=host, name=person.name)
    if (place := game.seat_of(person.id)) is None:
        return game.noting(Removed(person)), news
    table, seat = place
    if table.player_at(seat):
        marked = table.with_seat(replace(seat, leave_reason=Reason.REMOVED))
        return game.with_tables(marked), Message("host_removes_later", host=host, name=person.name)
    return game.with_tables(sitting.leave(table, person.id, Reason.REMOVED, now)), news


def _readmit(game: HomeGame, person: Person) -> Done:
    if place := _being_removed(game, person):
        table, seat = place
        game = game.with_tables(table.with_seat(replace(seat, leave_reason=Reason.LEFT)))
    news = Message("host_readmits", host=game.host.name, name=person.name)
    return game.noting(Readmitted(person)), news


def _hand_over(game: HomeGame, heir: Person) -> Done:
    if heir.id == game.host.id:
        return game, None
    if _being_removed(game, heir):
        raise Refusal("heir_being_removed", name=heir.name)
    news = Message("host_hands_over", host=game.host.name, heir=heir.name)
    return replace(game, host=heir, stands_in_for=None, passes_on_at=None), news


def _call_bomb_pot(game: HomeGame, is_called: bool) -> Done:
    tables = [each for each in game.tables.values() if each.bomb_pot_is_called != is_called]
    if is_called and not all((each.coming or each.settings).extras.bomb_ante for each in tables):
        raise Refusal("bomb_pot_needs_ante")
    host = game.host.name
    news = (
        Message("host_calls_bomb_pot", host=host)
        if is_called
        else Message("host_calls_bomb_pot_off", host=host)
    )
    changed = (replace(table, bomb_pot_is_called=is_called) for table in tables)
    return game.with_tables(*changed), news if tables else None


def _being_removed(game: HomeGame, person: Person) -> tuple[Table, Seat] | None:
    place = game.seat_of(person.id)
    return place if place and place[1].leave_reason is Reason.REMOVED else None


def _seat_of(game: HomeGame, person_id: int) -> tuple[Table, Seat]:
    if (place := game.seat_of(person_id)) is None:
        raise Refusal("player_has_no_seat")
    return place
