"""What a player can do at a table. Each is a command in that table's queue."""

import logging
from typing import NamedTuple

from poker.live.runners.cash_table import LiveTable
from poker.live.site import Site
from poker.operations import messages
from poker.operations.writing import write
from poker.rules.money import Cents
from poker.rules.shuffle import sha256
from poker.services.hands import past_sittings
from poker.services.integrity import addresses
from poker.services.money.sittings import is_paid, where_it_went
from poker.services.protection import admission
from poker.services.staff.roles import role_of
from poker.store.database import WriteFailed
from poker.table import commands, matching
from poker.table.seat import Person, Plan
from poker.table.seating import sitting, waiting_list
from poker.table.views.listing import listing
from poker.text.message import Message, sentences
from poker.text.refusal import Refusal

log = logging.getLogger(__name__)


class Chips(NamedTuple):
    amount: Cents
    key: str  # the same for a repeat of the same form
    address: str | None = None  # on the network, for the review of players who share one


def play(runner: LiveTable, command: commands.Command) -> None:
    """Whatever a table's page sends over its socket: an action, sitting out, showing cards."""
    runner.ask(command)


def buy_in(
    site: Site,
    runner: LiveTable,
    person: Person,
    seat: int,
    chips: Chips,
    *,
    waits_for_big_blind: bool = False,
    knows_of_open_seed: bool = False,
    is_move: bool = False,
) -> None:
    with site.database.read() as connection:
        is_staff = role_of(connection, person.id).is_staff
        left = past_sittings.just_left(connection, person.id, site.clock.now())
    runner.ask(
        commands.SitDown(
            person,
            seat,
            chips.amount,
            chips.key,
            waits_for_big_blind,
            is_staff,
            not knows_of_open_seed,
        )
    )
    _note_address(site, runner, person.id, chips)
    shown = site.online.take_sitting_shown(person.id)
    if left and left.sitting.stay.table_id != runner.table.settings.id:
        # In a move, the old table's page has the summary for only an instant.
        if shown == left.sitting.key and not is_move:
            messages.put_sitting_away(site, person.id, left.sitting)
        else:
            site.online.greet(
                person.id, runner.table.settings.id, _how_it_ended(site, person.id, left)
            )


def top_up(site: Site, runner: LiveTable, person_id: int, chips: Chips) -> None:
    runner.ask(commands.TopUp(person_id, chips.amount, chips.key))
    _note_address(site, runner, person_id, chips)


def top_up_to_maximum(
    site: Site, runner: LiveTable, person_id: int, amount: Cents, address: str | None
) -> None:
    """`amount` is the one that they saw. A repeat does nothing."""
    table = runner.table
    seat = sitting.own_seat(table, person_id)
    if not (short := sitting.short_of_maximum(table, seat)):
        return
    if amount != short:
        raise Refusal("top_up_has_changed")
    # Taps that are on their way together get the same key, and a key is paid only once.
    moment = seat.sitting, seat.hands_dealt, bool(table.player_at(seat)), seat.corrections
    key = sha256(repr((*moment, table.settings.most_buy_in, amount)))[:24]
    game = site.home_games.find(table.settings.game_id)
    asked = game.request_of(person_id) if game else None
    if asked and asked.key == key and asked.is_approved is None:
        return
    try:
        top_up(site, runner, person_id, Chips(amount, key, address))
    except Refusal:
        with site.database.read() as connection:
            if not is_paid(connection, person_id, key):
                raise


def come_back(runner: LiveTable, person_id: int) -> None:
    runner.ask(commands.ComeBack(person_id))


def leave_now(runner: LiveTable, person_id: int) -> None:
    runner.ask(commands.Leave(person_id))


def leave_after_hand(runner: LiveTable, person_id: int) -> None:
    runner.ask(commands.LeaveAfterHand(person_id))


def leave_at_big_blind(runner: LiveTable, person_id: int) -> None:
    runner.ask(commands.PlanForBigBlind(person_id, Plan.LEAVE))


def stay(runner: LiveTable, person_id: int) -> None:
    runner.ask(commands.Stay(person_id))


def move(source: LiveTable, to: LiveTable, person_id: int) -> None:
    """Leave one table, while any seat that is held for them at the other waits."""
    to.ask(commands.HoldLonger(person_id))
    source.ask(commands.LeaveAfterHand(person_id))


def join_others(site: Site, source: LiveTable, to: LiveTable, person: Person, chips: Chips) -> None:
    """From sitting alone to a table with people, in one step that posts no extra blind."""
    with site.cash_tables.matching:
        if (own := matching.lone_seat(source.table)) is None or own.person.id != person.id:
            raise Refusal("no_longer_alone")
        if to.trouble or not matching.can_be_joined(listing(to.table)):
            raise Refusal("company_has_gone", table=to.table.settings.name)
        with site.database.read() as connection:  # before they give their seat up
            admission.check_in_group(connection, person.id, to.table.settings.group_id)
        source.ask(commands.Leave(person.id))
        try:
            seat = next(iter(waiting_list.open_seats(to.table)), 1)
            buy_in(site, to, person, seat, chips, waits_for_big_blind=True, is_move=True)
        except Refusal as refusal:
            name = source.table.settings.name
            raise Refusal("left_but_not_seated", table=name, why=refusal.message) from None


def _how_it_ended(site: Site, person_id: int, left: past_sittings.Left) -> Message:
    with site.database.read() as connection:
        nets = past_sittings.tally_of(connection, person_id, left.sitting).nets
    name, source = left.sitting.table_name, site.tables.get(left.sitting.stay.table_id)
    results = [
        Message("won_at" if won > 0 else "lost_at", amount=unit.amount(abs(int(won))), table=name)
        for _, unit, won in nets
        if won
    ]
    return sentences(
        *(results or [Message("you_left_table", table=name)]),
        where_it_went(source.table.settings, left.stack) if source else None,
    )


def _note_address(site: Site, runner: LiveTable, person_id: int, chips: Chips) -> None:
    table_id = runner.table.settings.id
    try:
        write(site, lambda db, now: addresses.note(db, person_id, table_id, chips.address, now))
    except WriteFailed as failure:  # the chips are paid for, so the player must see no error
        log.error("Cannot save an address: %s", failure)
