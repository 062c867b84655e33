"""Carrying out the host's orders. Each is announced, and none shows or decides a hand."""

from typing import assert_never

from poker.home_game import approval, currency, ending, managing_people, orders, seating_plan
from poker.home_game.facts import InviteReplaced, Reclaimed
from poker.home_game.state import Done, HomeGame, Stage
from poker.home_game.tables import table_name
from poker.rules.values import replace
from poker.table import managing
from poker.table.changes import new_terms
from poker.table.dealing import dealer
from poker.table.facts import Announced
from poker.table.seat import Person
from poker.table.settings import Seconds, Settings
from poker.text.message import Message
from poker.text.refusal import Refusal


def obey(game: HomeGame, person_id: int, order: orders.Order, now: Seconds) -> HomeGame:
    by = _giver(game, person_id, order)
    if game.stage is Stage.ENDED:
        raise Refusal("game_ended")
    game, news = _carry_out(game, by, order, now)
    if not news:
        return game
    said = Announced(news)  # before what followed from it
    told = (replace(table, facts=(said, *table.facts)) for table in game.tables.values())
    return approval.release(game.with_tables(*told))


def _giver(game: HomeGame, person_id: int, order: orders.Order) -> Person:
    """A host who has lost their browser cannot answer their own request for their name."""
    allowed = game.hosts
    if isinstance(order, orders.ApproveClaim) and order.person.id == game.host.id:
        allowed = (order.by or game.host,)
    if (by := next((each for each in allowed if each.id == person_id), None)) is None:
        raise Refusal("host_only")
    return by


def _carry_out(game: HomeGame, by: Person, order: orders.Order, now: Seconds) -> Done:
    host = by.name
    match order:
        case orders.Play():
            by_stage = {
                Stage.NOT_STARTED: Message("host_starts", host=host),
                Stage.PAUSED: Message("host_resumes", host=host),
            }
            return replace(game, stage=Stage.PLAYING), by_stage.get(game.stage)
        case orders.Pause():
            return _pause(game, host, now)
        case orders.End():
            return _end(game, host)
        case orders.Change():
            return _change(currency.change_unit(game, host, order), host, order)
        case orders.RequireApproval(is_required):
            news = (
                Message("host_requires_approval", host=host)
                if is_required
                else Message("host_drops_approval", host=host)
            )
            is_new = is_required != game.needs_approval
            return replace(game, needs_approval=is_required), news if is_new else None
        case orders.Answer():
            return approval.answer(game, host, order, now), None  # it makes its own announcement
        case orders.Correct():
            return managing_people.correct(game, by, order)
        case orders.SitPlayerOut(person_id):
            return managing_people.sit_out(game, by, person_id)
        case orders.FreeSeat():
            return managing_people.free_seat(game, by, order, now)
        case orders.MovePlayer():
            return managing_people.move(game, by, order)
        case orders.Balance():
            balanced = seating_plan.balance(game)
            return balanced, None if balanced is game else Message("host_balances", host=host)
        case orders.Merge(table):
            if table != len(game.open_tables):
                return game, None
            return seating_plan.merge(game), Message("host_merges", host=host, table=table)
        case orders.DrawSeats(secret):
            return _draw_seats(game, host, secret)
        case orders.EndTime():
            return managing_people.end_time(game, by, order, now)
        case orders.Remove(person):
            return managing_people.remove(game, by, person, now)
        case orders.Readmit(person):
            return managing_people.readmit(game, by, person)
        case orders.ReplaceInvite(invite):
            return game.noting(InviteReplaced(invite)), Message("host_replaces_invite", host=host)
        case orders.HandOver(heir):
            return managing_people.hand_over(game, by, heir)
        case orders.SetCoHost():
            return managing_people.set_co_host(game, by, order)
        case orders.CallBombPot(is_called):
            return _call_bomb_pot(game, host, is_called)
        case orders.ApproveClaim(person, claim):
            # Or a host could claim a guest's name from a second browser, to look at their cards.
            hidden = (managing.forget_browser(table, person.id) for table in game.tables.values())
            fact = Reclaimed(person, claim, by.id)
            news = Message("host_approves_claim", host=host, name=person.name)
            return game.with_tables(*hidden).noting(fact), news
        case _:
            assert_never(order)


def _pause(game: HomeGame, host: str, now: Seconds) -> Done:
    if game.stage is not Stage.PLAYING:
        return game, None
    game = game.with_tables(*(dealer.stop_clock(table, now) for table in game.tables.values()))
    return replace(game, stage=Stage.PAUSED), Message("host_pauses", host=host)


def _end(game: HomeGame, host: str) -> Done:
    if game.commitment:
        raise Refusal("game_has_open_tournament")
    ending.check_is_not_ending(game)
    news = (
        Message("host_ends_later", host=host)
        if game.is_in_hand
        else Message("host_ends", host=host)
    )
    return ending.close_tables(game), news


def _change(game: HomeGame, host: str, order: orders.Change) -> Done:
    game, news = _change_tables(game, host, order.settings)
    if (is_settled := order.is_settled) is None or is_settled == game.is_settled:
        return game, news
    game = game.announcing(news) if news else game
    news = (
        Message("host_makes_it_settled", host=host)
        if is_settled
        else Message("host_makes_it_for_fun", host=host)
    )
    return replace(game, is_settled=is_settled), news


def _change_tables(game: HomeGame, host: str, wanted: Settings) -> Done:
    news = None
    for id, table in game.tables.items():
        before = table.coming or table.settings
        settings = replace(wanted, id=id, kind=before.kind, state=before.state, game_id=game.id)
        settings = replace(settings, name=table_name(wanted.name, game.number_of(table)))
        if settings != before:
            ending.check_is_not_ending(game)
            game = game.with_tables(managing.reconfigure(table, settings, None))
            terms = new_terms(before, settings)
            news = news or (
                Message("host_sets_later", host=host, terms=terms)
                if game.is_in_hand
                else Message("host_sets", host=host, terms=terms)
            )
    return replace(game, name=wanted.name), news


def _call_bomb_pot(game: HomeGame, host: str, is_called: bool) -> Done:
    tables = [each for each in game.open_tables if each.bomb_pot_is_called != is_called]
    if is_called and not all((each.coming or each.settings).extras.bomb_ante for each in tables):
        raise Refusal("bomb_pot_needs_ante")
    news = (
        Message("host_calls_bomb_pot", host=host)
        if is_called
        else Message("host_calls_bomb_pot_off", host=host)
    )
    changed = (replace(table, bomb_pot_is_called=is_called) for table in tables)
    return game.with_tables(*changed), news if tables else None


def _draw_seats(game: HomeGame, host: str, secret: str | None) -> Done:
    if (secret is None) == (game.draw is None):
        return game, None
    ending.check_is_not_ending(game)
    if game.moves:
        raise Refusal("players_still_moving")
    news = Message("host_draws", host=host) if secret else Message("host_calls_draw_off", host=host)
    return replace(game, draw=secret), news
