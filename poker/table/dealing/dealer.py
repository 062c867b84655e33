"""Running a hand: the deal, the turns and their clock, the pauses, the payout."""

from poker.rules.actions import Verb
from poker.rules.betting import IllegalAction, Options
from poker.rules.games import Stakes
from poker.rules.money import Cents
from poker.rules.pots import Half
from poker.rules.showdown import Outcome, settle
from poker.rules.values import replace
from poker.table import pace
from poker.table.commands import Act, CallClock, DealHand
from poker.table.dealing import advance, extras, mixing, next_game, seeds, seven_deuce
from poker.table.dealing.deal import Deal, Entrant, Play
from poker.table.facts import Acted, Announced, Dealt, Finished, TimedOut
from poker.table.seat import Advance
from poker.table.seating import sitting
from poker.table.settings import Seconds, Timing
from poker.table.state import Phase, Table
from poker.text.message import Message
from poker.text.refusal import Refusal


def deal_hand(table: Table, command: DealHand, now: Seconds) -> Table:
    if not table.deal_is_due(now):
        return table
    if table.announced is not next_game.game_of_next_hand(table):
        return table  # `go_on` announces it first
    settings, shuffle = table.settings, table.next_shuffle
    stakes, placement = extras.next_terms(table)
    entrants = {
        seat.number: Entrant(seat.number, seat.person, seat.stack, seat.client_seed)
        for seat in table.ready
        if seat.number in placement.dealt_in
    }
    deal = Deal(command.number, settings.id, stakes, placement, entrants, shuffle.commitment)
    table = table.noting(Dealt(deal, shuffle.secret))
    table = extras.count_hand(mixing.count_hand(table, deal), stakes)
    next_cards = next_game.game_of_next_hand(table).deck
    table = seeds.use_up(table, command.fresh_secret, next_cards, now)
    is_new_game = now - table.dealt_at > pace.GAME_ENDS_AFTER
    table = replace(
        _count_hand(table, deal),
        play=Play.start(deal, shuffle),
        dealt_at=now,
        recent_hands=() if is_new_game else table.recent_hands,
        cleared=None,
        last_button=placement.button,
        clock_is_held=bool(table.reconnecting),
    )
    table = extras.run_twice_if_agreed(table)
    return table.entering(Phase.PAUSE, now + settings.timing.after_deal)


def act(table: Table, command: Act, now: Seconds) -> Table:
    seat, play, turn = sitting.own_seat(table, command.person_id), table.running, table.turn
    own_turn = turn if turn and turn.seat == seat.number else None
    if table.is_frozen:
        raise Refusal("act_while_paused")

    def refusal(why: Message) -> Refusal:
        if own_turn is None:
            return Refusal("act_in_your_turn", why=why)
        choices = own_turn.describe(table.settings.unit.amount)
        return Refusal("act_otherwise", why=why, choices=choices)

    if play is None or play.deal.number != command.hand:
        raise refusal(Message("other_hand"))
    if table.player_at(seat) is None:
        raise Refusal("not_in_hand")
    if command.turn < len(play.hand.actions):
        raise refusal(Message("turn_played"))
    if own_turn is None or command.turn != len(play.hand.actions):
        raise refusal(Message("out_of_turn"))
    try:
        return _decide(table, play, own_turn, command.verb, now, command.to)
    except IllegalAction as illegal:
        raise refusal(Message("illegal_because", why=illegal.reason)) from None


def end_phase(table: Table, now: Seconds) -> Table:
    """Do what comes next, if the current phase has run its time."""
    play = table.play
    if play is None or not table.phase_is_over(now):
        return table
    if turn := table.turn:
        return time_out(table, play, turn, now)
    if table.phase is Phase.RESULTS:
        return replace(table, play=None, cleared=play).entering(Phase.WAITING, None)
    return _go_on(table, play, now)


def time_out(table: Table, play: Play, turn: Options, now: Seconds) -> Table:
    table = _charge_time_bank(table, turn, now)
    seat = replace(table.seats[turn.seat], timed_out=True, sitting_out=True)
    return _open_turn(table.with_seat(seat).noting(TimedOut(seat.person)), play, turn, now)


def restart_clock(table: Table, now: Seconds) -> Table:
    return _start_clock(table, table.turn, now) if table.turn else table


def call_clock(table: Table, command: CallClock, now: Seconds) -> Table:
    caller, timing = sitting.own_seat(table, command.person_id), table.settings.timing
    play, turn, since = table.running, table.turn, table.unclocked_since
    if not (play and turn) or (play.deal.number, len(play.hand.actions)) != (
        command.hand,
        command.turn,
    ):
        raise Refusal("turn_played")
    if since is None:
        raise Refusal(Message("game_paused") if table.is_frozen else Message("clock_running"))
    if now < since + timing.clock_callable_after:
        raise Refusal("clock_too_soon", seconds=timing.clock_callable_after)
    slow = table.seats[turn.seat].person.name
    table = table.noting(Announced(Message("starts_a_clock", name=caller.person.name, slow=slow)))
    return table.entering(Phase.DECISION, now + timing.called_clock)


def stop_clock(table: Table, now: Seconds) -> Table:
    """Hold the hand where it is. `keep_moving` takes it up again, with a new turn's time."""
    if turn := table.turn:
        table = _charge_time_bank(table, turn, now)
    return table.entering(table.phase, None) if table.running else table


def keep_moving(table: Table, now: Seconds) -> Table:
    """Start whatever the last command has made possible."""
    if table.reconnecting:
        table = _mind_reconnecting(table, now)

    if table.is_frozen and table.running:
        return table

    clock_was_held = (
        table.phase_ends is None and table.unclocked_since is None and not table.clock_is_held
    )
    if table.play and (turn := table.turn):
        seat = table.seats[turn.seat]
        if clock_was_held or seat.leaving or table.is_absent(seat):
            table = _open_turn(table, table.play, turn, now)
    elif table.phase is Phase.PAUSE and clock_was_held:
        table = table.entering(Phase.PAUSE, now + table.settings.timing.after_street)
    elif table.phase is Phase.WAITING and table.can_deal:
        timing = table.settings.timing
        pause = timing.before_hand + timing.to_read_a_new_game * table.game_changes
        table = table.entering(Phase.BEFORE_HAND, now + pause)
    elif table.phase is Phase.BEFORE_HAND and not table.can_deal:
        table = table.entering(Phase.WAITING, None)
    return table


def resume(table: Table, play: Play, now: Seconds) -> Table:
    """Go on with a hand that a restart interrupted."""
    for seat, entrant in play.deal.entrants.items():
        seated = table.seats.get(seat)
        if seated is None or (seated.person.id, seated.stack) != (entrant.person.id, entrant.stack):
            raise ValueError(f"seat {seat} does not match the deal of hand {play.deal.number}")
    table = replace(table, play=play, dealt_at=now)
    return wait_for_pages(table.entering(Phase.PAUSE, None if table.is_frozen else now), now)


def wait_for_pages(table: Table, now: Seconds) -> Table:
    """Every page was cut off, so for a while no clock runs in a hand with anyone still missing."""
    table, play = replace(table, present=frozenset()), table.running
    if not table.seats:
        return table
    table = replace(
        table,
        reconnecting=frozenset(seat.person.id for seat in table.seats.values()),
        reconnecting_until=now + table.settings.timing.wait_after_restart,
        clock_is_held=play is not None,
    )
    # A pause that leads to a turn runs on, since whoever is back may act. With only cards or the
    # payout left, those wait too, so that the players get to see them.
    is_before_turn = table.phase is Phase.PAUSE and play is not None and play.hand.turn
    return table if is_before_turn else stop_clock(table, now)


def _mind_reconnecting(table: Table, now: Seconds) -> Table:
    until = table.reconnecting_until
    missing = table.reconnecting - table.present if until and now < until else frozenset()
    is_held = table.clock_is_held and bool(missing & _awaited(table))
    if (missing, is_held) == (table.reconnecting, table.clock_is_held):
        return table
    until = until if missing else None
    return replace(table, reconnecting=missing, reconnecting_until=until, clock_is_held=is_held)


def _awaited(table: Table) -> set[int]:
    """The people whose pages a held clock waits for."""
    play = table.running
    seats = [table.seats[player.seat] for player in play.hand.still_in] if play else []
    return {seat.person.id for seat in seats if not (seat.leaving or table.is_absent(seat))}


def _count_hand(table: Table, deal: Deal) -> Table:
    timing, seats = table.settings.timing, {}
    for number, seat in table.seats.items():
        if number in deal.entrants:
            hands, bank = seat.hands_dealt + 1, seat.time_bank
            if hands % timing.hands_per_gain == 0:
                bank = min(bank + timing.bank_gain, timing.bank_at_most)
            seats[number] = replace(
                seat,
                in_rotation=True,
                was_big_blind=number == deal.placement.big_blind,
                hands_dealt=hands,
                time_bank=bank,
            )
        else:
            seats[number] = replace(seat, in_rotation=False)
    return replace(table, seats=seats)


def _go_on(table: Table, play: Play, now: Seconds) -> Table:
    hand, timing = play.hand, table.settings.timing
    if hand.turn:
        return _open_turn(table, play, hand.turn, now)
    if hand.is_over:
        return _pay_out(table, play, now)
    play = play.with_next_street()
    pause = timing.between_all_in_cards if play.hand.cards_due else timing.after_street
    return replace(table, play=play).entering(Phase.PAUSE, now + pause)


def _start_clock(table: Table, turn: Options, now: Seconds) -> Table:
    if table.clock_is_held or table.is_frozen:
        return table.entering(Phase.DECISION, None)
    if (decision := table.settings.timing.decision) is None:
        return replace(table.entering(Phase.DECISION, None), unclocked_since=now)
    return table.entering(Phase.DECISION, now + decision + table.seats[turn.seat].time_bank)


def _charge_time_bank(table: Table, turn: Options, now: Seconds) -> Table:
    seat, ends = table.seats[turn.seat], table.phase_ends
    if ends is None or ends - now >= seat.time_bank or table.settings.timing.decision is None:
        return table
    return table.with_seat(replace(seat, time_bank=max(0, ends - now)))


def _open_turn(table: Table, play: Play, turn: Options, now: Seconds) -> Table:
    seat, table = table.seats[turn.seat], _start_clock(table, turn, now)
    if seat.leaving:
        return _decide(table, play, turn, Verb.FOLD, now)
    verb = advance.verb_of(Advance.CHECK_FOLD if table.is_absent(seat) else seat.advance, turn)
    return _decide(table, play, turn, verb, now) if verb else table


def _decide(
    table: Table, play: Play, turn: Options, verb: Verb, now: Seconds, to: Cents = 0
) -> Table:
    hand = play.hand.act(turn.seat, verb, to)
    table = _charge_time_bank(table, turn, now)
    acted = Acted(play.deal.number, len(play.hand.actions), hand.actions[-1])
    play = play.with_hand(hand)
    table = advance.lapse(replace(table, play=play), hand, turn.seat).noting(acted)
    if hand.turned_up and hand.cards_due:
        pause = table.settings.timing.between_all_in_cards
        return extras.run_twice_if_agreed(table).entering(Phase.PAUSE, now + pause)
    return _go_on(table, play, now)


def _pay_out(table: Table, play: Play, now: Seconds) -> Table:
    outcome, timing = settle(play.hand), table.settings.timing
    pause = _time_for_results(play.hand.stakes, outcome, timing)
    summary = pace.summarise(play.hand, seconds=now - table.dealt_at + pause + timing.before_hand)
    table = replace(
        seeds.note_end(table, play, now),
        play=replace(play, outcome=outcome),
        lingered=0,
        recent_hands=(summary, *table.recent_hands)[: pace.HANDS_IN_AVERAGE],
    ).noting(Finished(play.deal, play.hand, outcome, summary))
    paid = {number: replace(table.seats[number], stack=x) for number, x in outcome.stacks.items()}
    table = seven_deuce.collect(replace(table, seats={**table.seats, **paid}))
    for number in paid:
        table = sitting.after_hand(table, table.seats[number], play.deal.number, now)
    return table.entering(Phase.RESULTS, now + pause)


def _time_for_results(stakes: Stakes, outcome: Outcome, timing: Timing) -> Seconds:
    if not outcome.shown:
        return timing.results_after_folds + timing.to_show_seven_deuce * bool(stakes.seven_deuce)
    side_pots = len(outcome.payout.pots) - 1
    lows = sum(award.half is Half.LOW for award in outcome.payout.of(pot=0))
    more_to_read = side_pots + lows + stakes.boards - 1
    return timing.results_after_showdown + more_to_read * timing.results_per_side_pot
