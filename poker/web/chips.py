"""The forms that bring chips to a table."""

import logging
from collections.abc import Callable
from math import ceil

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from poker.live.runner import LiveTable
from poker.rules.money import Cents, format_money, format_stake, parse_money
from poker.rules.refusal import Refusal
from poker.services import addresses, admission, seats, sittings, statement
from poker.store.database import WriteFailed
from poker.table import entry, seating, waiting_list
from poker.table.commands import Command, SitDown, TopUp
from poker.table.settings import LARGEST_BUY_IN
from poker.table.state import Table
from poker.web import connected
from poker.web.access import Area, Who
from poker.web.cashier import offer, take_refill
from poker.web.current import signed_in, site
from poker.web.filters import typed_money
from poker.web.forms import ChipsForm
from poker.web.guests.access import person_at

log = logging.getLogger(__name__)
blueprint = Area("chips", Who.GUESTS)

USUAL_BIG_BLINDS = 100


@blueprint.route("/seats/<int:seat>", methods=["GET", "POST"])
def buy_in(table_id: str, seat: int) -> ResponseReturnValue:
    runner, person, form = site().tables[table_id], person_at(table_id), ChipsForm()
    seat = _this_or_another(runner.table, seat)

    def allowed() -> seating.Range:
        in_range = seating.buy_in_range(runner.table, person.id, seat, site().clock.seconds())
        with site().database.read() as connection:
            seats.check_has_no_seat(connection, person.id)
        return in_range

    def command(amount: Cents, key: str) -> Command:
        connected.check_at_table(table_id)
        waits, is_staff = form.waits_for_big_blind.data, signed_in().role.is_staff
        expects_sealed_deck = not form.knows_of_open_seed.data
        return SitDown(person, seat, amount, key, waits, is_staff, expects_sealed_deck)

    return _chips_form(
        runner,
        form,
        "buy_in.html",
        allowed,
        command,
        seat=seat,
        has_open_seed=(runner.table.coming or runner.table.settings).extras.open_seed,
        has_entry_post=runner.table.settings.extras.entry_post,
        why_least=_why_least(runner, person.id),
        big_blind=runner.table.settings.stakes.big_blind,
        is_under_way=entry.is_under_way(runner.table),
    )


@blueprint.route("/top-up", methods=["GET", "POST"])
def top_up(table_id: str) -> ResponseReturnValue:
    runner, person = site().tables[table_id], person_at(table_id)
    return _chips_form(
        runner,
        ChipsForm(),
        "top_up.html",
        lambda: seating.top_up_range(runner.table, person.id),
        lambda amount, key: TopUp(person.id, amount, key),
    )


def _this_or_another(table: Table, seat: int) -> int:
    """Friends who open a link together all choose the same seat."""
    if table.hosting and seat in table.seats:
        return next(iter(waiting_list.open_seats(table)), seat)
    return seat


def _home_amounts(table: Table, in_range: seating.Range) -> tuple[Cents, list[Cents]]:
    """What to fill in, and to offer. Friends mostly bring what the first of them did."""
    with site().database.read() as connection:
        first = sittings.first_buy_in(connection, table.settings)
    usual = first or USUAL_BIG_BLINDS * table.settings.stakes.big_blind
    half, usual, double = (
        max(in_range.least, min(amount, in_range.most)) for amount in (usual // 2, usual, usual * 2)
    )
    return usual, sorted({half, usual, double})


def _why_least(runner: LiveTable, person_id: int) -> str:
    now = site().clock.seconds()
    if (departure := seating.recent_departure(runner.table, person_id, now)) is None:
        return ""
    minutes = ceil((departure.counts_until - now) / 60)
    return (
        f"You left this table with {format_stake(departure.stack)}, "
        f"so for another {minutes} min that is the least that you can bring back."
    )


def _note_address(table_id: str) -> None:
    seen = signed_in().person.id, table_id, request.remote_addr, site().clock.now()
    try:
        site().database.write(lambda db: addresses.note(db, *seen))
    except WriteFailed as failure:  # the chips are paid for, so the player must see no error
        log.error("Cannot save an address: %s", failure)


def _chips_form(
    runner: LiveTable,
    form: ChipsForm,
    template: str,
    allowed: Callable[[], seating.Range],
    command: Callable[[Cents, str], Command],
    why_least: str = "",
    **context: object,
) -> ResponseReturnValue:
    """The dialog with the form, or with the reason that there is none. Empty once it is paid."""
    error, is_refill = "", "refill" in request.form
    if is_refill:
        try:
            take_refill()
        except Refusal as refusal:
            return render_template("dialog.html", message=str(refusal)), 409
    elif form.is_submitted():
        if not form.validate():
            abort(400, "That form is damaged. Reload the page and try again.")
        try:
            runner.ask(command(parse_money(form.amount.data or ""), form.request.data or ""))
        except Refusal as refusal:
            error = str(refusal)
        else:
            _note_address(runner.table.settings.id)
            return ""

    user_id, now = signed_in().person.id, site().clock.now()
    hosting = runner.table.hosting
    try:
        least, most = allowed()
        with site().database.read() as connection:
            balance = most if hosting else statement.balance(connection, user_id)
            admission.check_buy_in(connection, user_id, least, now, at_house=not hosting)
            room = admission.tightest_at_tables(connection, user_id, now)
    except Refusal as refusal:
        return render_template("dialog.html", message=str(refusal)), 409
    if balance < least:
        needed, held = format_money(least), format_money(balance)
        message = f"You need at least {needed}, and your balance is {held}. {why_least}"
        return render_template("dialog.html", message=message, offer=offer()), 409

    in_range = seating.Range(least, min(most, balance, room.left if room else most))
    context["limited_by"] = room.refusal if room and room.left < most else ""
    usual = in_range.most
    if hosting:
        usual, context["amounts"] = _home_amounts(runner.table, in_range)
        context["needs_approval"] = hosting.needs_approval and hosting.host.id != user_id
        context["is_unbounded"] = in_range.most > LARGEST_BUY_IN // 2
    if is_refill or not form.is_submitted():
        form.amount.data = typed_money(usual)
    context |= {"error": error, "range": in_range, "balance": balance, "why_least": why_least}
    return render_template(template, form=form, **context), 422 if error else 200
