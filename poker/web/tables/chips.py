"""The forms that bring chips to a table."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from math import ceil
from typing import NamedTuple

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from poker.live.runners.cash_table import LiveTable
from poker.operations import tables
from poker.rules.counting import Counting
from poker.rules.money import Cents
from poker.services.money import sittings, statement
from poker.services.protection import admission
from poker.services.tables import seats
from poker.table.seating import sitting, waiting_list
from poker.table.settings import LARGEST_BUY_IN
from poker.table.state import Table
from poker.table.views.listing import played
from poker.text.message import Message, sentences
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.forms import ChipsForm
from poker.web.core.language import _, say
from poker.web.guests.access import person_at
from poker.web.home_games.tables import offer_move_within
from poker.web.money.cashier import offer, take_refill
from poker.web.sockets import connected
from poker.web.tables import decimal_slips
from poker.web.tables.counting import own_counting
from poker.web.tables.moving import offer_move

blueprint = Area("chips", Who.GUESTS)


class _Offered(NamedTuple):
    in_range: sitting.Range
    balance: Cents
    limited_by: Message | None


class _TooLittle(Refusal):
    """The balance, which a refill or a deposit would mend."""


@blueprint.route("/seats/<int:seat>", methods=["GET", "POST"])
def buy_in(table_id: str, seat: int) -> ResponseReturnValue:
    runner, person, form = site().tables[table_id], person_at(table_id), ChipsForm()
    seat = _this_or_another(runner.table, seat)
    game = site().home_games.find(runner.table.settings.game_id)
    if game and (within := offer_move_within(game, runner.table, seat)) is not None:
        return within
    if move := offer_move(runner, seat, person.id):
        return move

    def allowed() -> sitting.Range:
        in_range = sitting.buy_in_range(runner.table, person.id, seat, site().clock.seconds())
        with site().database.read() as connection:
            seats.check_has_no_seat(connection, person.id)
        return in_range

    def pay(chips: tables.Chips) -> None:
        connected.check_at_table(table_id)
        tables.buy_in(
            site(),
            runner,
            person,
            seat,
            chips,
            waits_for_big_blind=form.waits_for_big_blind.data,
            knows_of_open_seed=bool(form.knows_of_open_seed.data),
        )

    return _chips_form(
        runner,
        form,
        "tables/buy_in.html",
        allowed,
        pay,
        seat=seat,
        has_open_seed=(runner.table.coming or runner.table.settings).extras.open_seed,
        dues=played(runner.table.coming or runner.table.settings).dues,
        has_entry_post=runner.table.settings.extras.entry_post,
        why_least=_why_least(runner, person.id),
        is_under_way=runner.table.is_under_way,
    )


@blueprint.route("/top-up", methods=["GET", "POST"])
def top_up(table_id: str) -> ResponseReturnValue:
    runner, person = site().tables[table_id], person_at(table_id)
    return _chips_form(
        runner,
        ChipsForm(),
        "tables/top_up.html",
        lambda: sitting.top_up_range(runner.table, person.id),
        lambda chips: tables.top_up(site(), runner, person.id, chips),
    )


@blueprint.post("/top-up/maximum")
def top_up_to_maximum(table_id: str) -> ResponseReturnValue:
    """Pays the amount on the button or nothing. Empty once it is paid, or asked of the host."""
    runner, person_id = site().tables[table_id], person_at(table_id).id
    counting = own_counting(runner.table, person_id)
    try:
        amount = request.form.get("top_up", 0, type=int)
        tables.top_up_to_maximum(site(), runner, person_id, amount, request.remote_addr)
    except Refusal as refusal:
        return render_template("dialog.html", message=counting.say(refusal.message)), 409
    return ""


def _this_or_another(table: Table, seat: int) -> int:
    """Friends who open a link together all choose the same seat."""
    if table.settings.game_id and seat in table.seats:
        return next(iter(waiting_list.open_seats(table)), seat)
    return seat


def _home_amounts(game_id: str, table: Table, in_range: sitting.Range) -> tuple[Cents, list[Cents]]:
    """What to fill in, and to offer. Friends mostly bring what the first of them did."""
    with site().database.read() as connection:
        first = sittings.first_buy_in(connection, game_id)
    usual = first or decimal_slips.USUAL_BIG_BLINDS * table.settings.stakes.big_blind
    half, usual, double = (
        max(in_range.least, min(amount, in_range.most)) for amount in (usual // 2, usual, usual * 2)
    )
    return usual, sorted({half, usual, double})


def _why_least(runner: LiveTable, person_id: int) -> Message | None:
    now = site().clock.seconds()
    if (departure := sitting.recent_departure(runner.table, person_id, now)) is None:
        return None
    minutes = ceil((departure.counts_until - now) / 60)
    stack = runner.table.settings.unit.amount(departure.stack)
    return Message("least_on_returning", stack=stack, minutes=minutes)


def _counting(table: Table, form: ChipsForm) -> Counting:
    """As the form was shown, since another tab may have changed the preference since."""
    counting = own_counting(table, signed_in().person.id)
    if form.big_blind.data:
        return counting._replace(in_blinds=form.big_blind.data != "0")
    return counting


def _amount(form: ChipsForm, counting: Counting, offered: Callable[[], _Offered]) -> Cents:
    if counting.in_blinds and (form.big_blind.data or "") not in ("", str(counting.big_blind)):
        raise Refusal("blinds_changed")
    bounds: Iterable[Cents] = ()
    with suppress(Refusal):  # the table gives its own reason
        bounds = offered().in_range[:2]
    return counting.parse(form.amount.data or "", bounds)


def _offered(table: Table, allowed: sitting.Range, why_least: Message | None) -> _Offered:
    """What the balance and the limits leave of the table's range. Refuses if that is nothing."""
    (least, most, unit), user_id, now = allowed, signed_in().person.id, site().clock.now()
    with site().database.read() as connection:
        balance = most if table.settings.game_id else statement.balance(connection, user_id)
        admission.check_in_group(connection, user_id, table.settings.group_id)
        admission.check_may_play(connection, user_id, now, at_house=not table.settings.game_id)
        room = admission.tightest_at_tables(connection, user_id, now)
    room = room._replace(left=unit.bought_by(room.left)) if room else None
    if room and room.left < least:
        need = why_least or Message("least_to_bring", least=unit.amount(least))
        raise Refusal(sentences(room.refusal, need if least > 1 else None))
    if balance < least:
        too_little = Message(
            "balance_too_small", least=unit.amount(least), balance=unit.amount(balance)
        )
        raise _TooLittle(sentences(too_little, why_least))
    in_range = sitting.Range(least, min(most, balance, room.left if room else most), unit)
    limited_by = room.refusal if room and room.left < most else None
    return _Offered(in_range, balance, limited_by)


def _was_only_the_answer_lost(form: ChipsForm) -> bool:
    """static/js/requests.js marks a repeat that it makes itself, which is of the same amount."""
    if "Sent-Again" not in request.headers:
        return False
    with site().database.read() as connection:
        return sittings.is_paid(connection, signed_in().person.id, form.request.data or "")


def _chips_form(
    runner: LiveTable,
    form: ChipsForm,
    template: str,
    allowed: Callable[[], sitting.Range],
    pay: Callable[[tables.Chips], None],
    why_least: Message | None = None,
    **context: object,
) -> ResponseReturnValue:
    """The dialog with the form, or with the reason that there is none. Empty once it is paid."""
    counting = _counting(runner.table, form)
    error, is_refill = "", "refill" in request.form

    def offered() -> _Offered:
        return _offered(runner.table, allowed(), why_least)

    if is_refill:
        try:
            take_refill()
        except Refusal as refusal:
            return render_template("dialog.html", message=say(refusal.message)), 409
    elif form.is_submitted():
        if not form.validate():
            abort(400, _("That form is damaged. Reload the page and try again."))
        try:
            amount = _amount(form, counting, offered)
            if amount <= runner.table.settings.most_buy_in:  # or the table says what the most is
                decimal_slips.check_chips(runner.table, amount)
            pay(tables.Chips(amount, form.request.data or "", request.remote_addr))
        except Refusal as refusal:
            if _was_only_the_answer_lost(form):
                return ""
            error, context["refusal"] = counting.say(refusal.message), refusal
        else:
            return ""

    try:
        in_range, balance, limited_by = offered()
    except Refusal as refusal:
        more = offer() if isinstance(refusal, _TooLittle) else None
        return render_template(
            "dialog.html", message=counting.say(refusal.message), offer=more
        ), 409

    usual, user_id = in_range.most, signed_in().person.id
    if game := site().home_games.find(runner.table.settings.game_id):
        usual, context["amounts"] = _home_amounts(game.id, runner.table, in_range)
        context["needs_approval"] = game.must_ask(user_id)
        context["is_settled"] = game.is_settled
        context["is_unbounded"] = in_range.most > LARGEST_BUY_IN // 2
    if is_refill or not form.is_submitted():
        form.amount.data = counting.typed(usual)
    form.big_blind.data = str(counting.big_blind if counting.in_blinds else 0)
    context |= {"error": error, "range": in_range, "balance": balance}
    context |= {"why_least": counting.say(why_least), "limited_by": counting.say(limited_by)}
    return render_template(template, form=form, counting=counting, **context), 422 if error else 200
