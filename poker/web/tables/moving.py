"""Moving from one cash table to another."""

import secrets

from flask import abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from poker.live.runners.cash_table import LiveTable
from poker.operations import tables
from poker.rules.money import Cents
from poker.services.money import sittings, statement
from poker.services.protection import admission
from poker.services.protection.limits import Kind
from poker.table.seat import Seat
from poker.table.seating import sitting, waiting_list
from poker.table.settings import Kind as TableKind
from poker.table.state import Table
from poker.text.message import Message, sentences
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import currency, signed_in, site
from poker.web.core.language import _
from poker.web.tables.counting import own_counting

blueprint = Area("moving", Who.PLAYERS)


@blueprint.post("/move")
def join_others(table_id: str) -> ResponseReturnValue:
    """The button of someone who sits alone, which names the table and the amount."""
    source, person = site().tables[table_id], signed_in().person
    to, amount = site().tables.get(request.form.get("to", "")), request.form.get("buy_in", type=int)
    if to is None or to is source or to.table.settings.kind is not TableKind.HOUSE or not amount:
        abort(400, _("That form is damaged. Reload the page and try again."))
    try:
        if not to.table.seat_of(person.id):  # or else it is a second tap
            _check_amount(to.table, source.table, person.id, amount)
            chips = tables.Chips(amount, secrets.token_hex(12), request.remote_addr)
            tables.join_others(site(), source, to, person, chips)
    except Refusal as refusal:
        message = own_counting(source.table, person.id).say(refusal.message)
        return render_template("dialog.html", message=message), 409
    return "", 204, {"HX-Redirect": f"/tables/{to.table.settings.id}"}


def _check_amount(to: Table, source: Table, person_id: int, amount: Cents) -> None:
    if (to.coming or to.settings).extras.open_seed:
        raise Refusal("shuffle_changed")
    sitting.amounts_for(to, person_id, site().clock.seconds()).check(amount, "buy_in")
    _check_could_bring(to, source, sitting.own_seat(source, person_id), amount)


def offer_move(to: LiveTable, seat: int, person_id: int) -> ResponseReturnValue | None:
    """The question, or what follows its answer. None if no other seat is in the way."""
    is_answer = "move" in request.form
    if (held := _other_seat(to, person_id)) is None:
        return redirect(request.path, 303) if is_answer else None
    (source, own), counting = held, own_counting(to.table, person_id)
    try:
        least = sitting.buy_in_range(to.table, person_id, seat, site().clock.seconds()).least
        _check_could_bring(to.table, source.table, own, least)
        if is_answer:
            return _move(to, source, person_id)
    except Refusal as refusal:
        return render_template("dialog.html", message=counting.say(refusal.message)), 409
    return render_template(
        "tables/move.html",
        source=source.table.settings.name,
        stack=own.stack,
        unit=source.table.settings.unit,
        is_in_hand=source.table.player_at(own) is not None,
        is_held=waiting_list.held_for(to.table, person_id) is not None,
    )


def _other_seat(to: LiveTable, person_id: int) -> tuple[LiveTable, Seat] | None:
    for live in site().tables.values():
        if (
            live is not to
            and not live.table.is_in_tournament
            and (own := live.table.seat_of(person_id))
        ):
            return live, own
    return None


def _check_could_bring(to: Table, source: Table, own: Seat, least: Cents) -> None:
    """Before they give a seat up for it."""
    person_id, clock = own.person.id, site().clock
    with site().database.read() as connection:
        admission.check_in_group(connection, person_id, to.settings.group_id)
        admission.check_may_play(
            connection, person_id, clock.now(), at_house=not to.settings.game_id
        )
        room = admission.tightest_at_tables(connection, person_id, clock.now())
        balance = statement.balance(connection, person_id)
    if sittings.is_the_houses(source.settings):
        balance += own.stack + own.top_up
    # Cashing out frees room under a loss limit, but not under a wager limit.
    unit, held = to.settings.unit, source.settings.unit.worth(own.stack)
    if room and room.left + (held if room.kind is Kind.LOSS else 0) < unit.worth(least):
        raise Refusal(sentences(room.refusal, Message("least_to_bring", least=unit.amount(least))))
    if balance < least and not to.settings.game_id:
        raise Refusal(
            "too_little_after_leaving",
            least=currency().amount(least),
            balance=currency().amount(balance),
            table=source.settings.name,
        )


def _move(to: LiveTable, source: LiveTable, person_id: int) -> ResponseReturnValue:
    tables.move(source, to, person_id)
    if source.table.seat_of(person_id):  # their hand comes first, and its table calls them back
        return "", 204, {"HX-Redirect": f"/tables/{source.table.settings.id}"}
    return redirect(request.path, 303)
