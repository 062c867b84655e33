"""Play money in the console: what players are given, a bonus to everyone, and a new season."""

from flask import abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.operations.staff import play_money, purpose
from poker.services.play_money import bonuses, new_season, seasons
from poker.services.staff.roles import Duty
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.access import Area, open_to
from poker.web.core.current import currency, signed_in, site
from poker.web.core.forms import TextForm
from poker.web.core.language import _, say
from poker.web.money.forms import AmountForm
from poker.web.play_money.forms import AllowanceForm
from poker.web.staff.pages import done

blueprint = Area("play_money", Duty.MONEY, "/staff/play-money")


@blueprint.before_request
def only_with_play_money() -> None:
    if site().settings.is_real_money:
        abort(404, say(Message("not_play_money")))


@blueprint.get("")
def page() -> str:
    return _page(AllowanceForm(site().settings))


@blueprint.route("/allowance", methods=["GET", "POST"])
@open_to(Duty.SETTINGS)
def allowance() -> ResponseReturnValue:
    if not (form := AllowanceForm(site().settings)).validate_on_submit():
        return _page(form), 422 if form.errors else 200
    play_money.change_allowance(site(), signed_in().person.id, **form.changes)
    return _done(Message("allowance_saved"))


@blueprint.route("/bonus", methods=["GET", "POST"])
def bonus() -> ResponseReturnValue:
    """The form, then what it would pay, and only with `step=confirm` the payment."""
    form, step, plan = AmountForm(), request.form.get("step"), None
    if form.validate_on_submit() and step != "edit":
        asked = bonuses.Bonus(form.cents, form.note.data or "", form.key)
        try:
            if step == "confirm":
                paid = play_money.pay_bonus(site(), signed_in().person.id, asked)
                amount = currency().amount(asked.amount)
                return _done(Message("bonus_paid", count=paid.players, amount=amount))
            with site().database.read() as connection:
                plan = bonuses.plan(connection, asked, site().clock.now())
        except bonuses.AlreadyPaid as refusal:
            return _done(refusal.message)
        except Refusal as refusal:
            form.place(refusal)
    button = plan and Message("bonus_pay_button", count=plan.players)
    shown = render_template("play_money/bonus.html", form=form, plan=plan, button=button)
    return shown, 422 if form.errors else 200


@blueprint.route("/season", methods=["GET", "POST"])
@open_to(Duty.SETTINGS)
def season() -> ResponseReturnValue:
    form, refusal = TextForm(), None
    if form.validate_on_submit():
        agreed = new_season.Terms(*map(_number_in_form, new_season.Terms._fields))
        try:
            play_money.begin_season(site(), signed_in().person.id, agreed)
            return _done(Message("season_begun", number=agreed.number))
        except new_season.AlreadyBegun as error:
            return _done(error.message)
        except Refusal as error:
            refusal = error.message
    with site().database.read() as connection:
        terms, cost = new_season.terms_now(connection), new_season.cost(connection)
        try:
            new_season.check(connection, terms)
        except Refusal as error:
            refusal = error.message
    context = {"terms": terms, "cost": cost, "effects": _effects(terms, cost), "refusal": refusal}
    return render_template("play_money/season.html", **context), 422 if form.is_submitted() else 200


def _effects(terms: new_season.Terms, cost: new_season.Cost) -> list[Message]:
    money = currency().amount
    possible = (
        (True, Message("season_resets", count=cost.players, amount=money(terms.starting_balance))),
        (cost.seats, Message("season_cashes_out", count=cost.seats)),
        (cost.hands, Message("season_voids", count=cost.hands)),
        (cost.entries, Message("season_refunds", count=cost.entries)),
        (cost.debts, Message("season_clears_debts", amount=money(cost.debts))),
    )
    return [effect for applies, effect in possible if applies]


def _number_in_form(name: str) -> int:
    number = request.form.get(name, type=int)
    return abort(400, _("That form is damaged. Reload the page.")) if number is None else number


def _page(form: AllowanceForm) -> str:
    with site().database.read() as connection:
        ended = seasons.ended(connection)
    least = min((each.least_buy_in for each in purpose.open_house_tables(site())), default=0)
    return render_template("play_money/page.html", form=form, ended=ended, least_buy_in=least)


def _done(news: Message) -> ResponseReturnValue:
    return done(say(news), url_for(".page"))
