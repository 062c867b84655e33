"""The one way that a table changes."""

from collections.abc import Iterable
from typing import assert_never

from poker.rules.values import replace
from poker.table import commands, managing, waking
from poker.table.commands import Command
from poker.table.dealing import advance, dealer, extras, mixing, next_game, plans, seeds, showing
from poker.table.facts import chips_added
from poker.table.seating import offline, sitting, waiting_list
from poker.table.settings import Seconds
from poker.table.state import Phase, Table


class ChipsDoNotAddUp(Exception):
    pass


def handle(table: Table, command: Command, now: Seconds) -> Table:
    """The table after a command, holding the `facts` to store before it is adopted.

    Raises `Refusal` for a command that is not allowed.
    """
    after = obey(replace(table, facts=()), command, now)
    if isinstance(command, commands.RestartClock):
        return after  # it has to work while nothing can be stored
    after = go_on(after, now)
    check_chips([table], [after])
    return after


def go_on(table: Table, now: Seconds) -> Table:
    """The second half of `handle`: all that follows by itself."""
    table = managing.adopt_settings(sitting.end_last_hands(table, now), now)
    table = sitting.mind_idle_seats(offline.mind(table, now), now)
    if (moved_on := dealer.keep_moving(table, now)) is not table:
        table = sitting.mind_idle_seats(moved_on, now)  # that can end a hand, and start timers
    if table.phase is Phase.BEFORE_HAND and (without := plans.carry_out(table, now)) is not table:
        table = sitting.mind_idle_seats(dealer.keep_moving(without, now), now)
    return waiting_list.hold_free_seats(next_game.announce(table, now), now)


def check_chips(before: Iterable[Table], after: Iterable[Table]) -> None:
    gained = 0
    for table in after:
        gained += table.chips - sum(map(chips_added, table.facts))
    for table in before:
        gained -= table.chips
    if gained:
        raise ChipsDoNotAddUp(f"the stacks are out by {gained}")


def obey(table: Table, command: Command, now: Seconds) -> Table:
    """The first half of `handle`, for a home game, which has its own say between the two."""
    match command:
        case commands.Act():
            return dealer.act(table, command, now)
        case commands.Tick():
            return dealer.end_phase(table, now)
        case commands.RestartClock():
            return waiting_list.renew_holds(dealer.restart_clock(table, now), now)
        case commands.DealHand():
            return dealer.deal_hand(table, command, now)
        case commands.Presence(person_ids):
            return replace(table, present=person_ids)
        case commands.Wake(slept):
            return waking.wake(table, slept, now)
        case commands.SitDown():
            return sitting.sit_down(table, command, now)
        case commands.TopUp():
            return sitting.top_up(table, command)
        case commands.Stay(person_id):
            return sitting.stay(table, person_id)
        case commands.SitOut(person_id):
            return sitting.sit_out(table, person_id)
        case commands.ComeBack(person_id):
            return sitting.come_back(table, person_id)
        case commands.Leave(person_id, reason):
            return sitting.leave(table, person_id, reason, now)
        case commands.LeaveAfterHand(person_id, reason):
            return sitting.leave_after_hand(table, person_id, reason, now)
        case commands.WaitForBigBlind(person_id, waits):
            return sitting.wait_for_big_blind(table, person_id, waits)
        case commands.Straddle(person_id, straddles):
            return extras.choose_to_straddle(table, person_id, straddles)
        case commands.RunTwice(person_id, agrees):
            return extras.agree_to_run_twice(table, person_id, agrees)
        case commands.PickGame(person_id, game):
            return mixing.pick(table, person_id, game)
        case commands.CallClock():
            return dealer.call_clock(table, command, now)
        case commands.JoinWaitingList(person):
            return waiting_list.join(table, person)
        case commands.LeaveWaitingList(person_id):
            return waiting_list.leave(table, person_id)
        case commands.HoldLonger(person_id):
            return waiting_list.hold_longer(table, person_id, now)
        case commands.ActInAdvance():
            return advance.choose(table, command)
        case commands.ShowCards():
            return showing.show(table, command, now)
        case commands.PickCard():
            return showing.pick_card(table, command, now)
        case commands.HuntRabbit():
            return showing.hunt_rabbit(table, command, now)
        case commands.PlanForBigBlind(person_id, plan):
            return plans.make(table, person_id, plan)
        case commands.GiveClientSeed(person_id, client_seed):
            return seeds.take_client_seed(table, person_id, client_seed)
        case commands.ForgetBrowser(person_id):
            return managing.forget_browser(table, person_id)
        case commands.RetireSeed(fresh_secret):
            return seeds.retire(table, fresh_secret, now)
        case commands.Reconfigure(settings, staff_id):
            return managing.reconfigure(table, settings, staff_id)
        case commands.VoidHand():
            return managing.void_hand(table, command, now)
        case commands.TakeFromStack(person_id, amount):
            return managing.take_from_stack(table, person_id, amount)
        case commands.SiteDeals(is_dealing):
            return replace(table, site_deals=is_dealing)
        case commands.UseCurrency(currency):
            return managing.use_currency(table, currency)
        case _:
            assert_never(command)
