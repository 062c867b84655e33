"""Staff set the rules of the monthly board, and name series."""

from collections.abc import Callable
from datetime import timedelta
from zoneinfo import ZoneInfo

from flask import abort, url_for
from flask.typing import ResponseReturnValue

from poker.operations.tournaments import leaderboards
from poker.services.leaderboards import months, named_series, recurring
from poker.services.leaderboards.named_series import Named, Plan
from poker.services.staff.roles import Duty
from poker.text.message import Message
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm
from poker.web.core.language import say
from poker.web.leaderboards.forms import FORMULAS, MonthForm, SeriesForm
from poker.web.staff.pages import ask_then, done, storable
from poker.web.tournaments.form_time import own_zone, zones

blueprint = Area("staff", Duty.TOURNAMENTS, "/staff/leaderboards")

USUAL_LENGTH = timedelta(weeks=12)


@blueprint.route("/months", methods=["GET", "POST"])
def month_rules() -> ResponseReturnValue:
    month = _this_month()
    form = MonthForm(month.rules)

    def save() -> ResponseReturnValue:
        leaderboards.set_month_rules(site(), signed_in().person.id, form.rules)
        return done(say(Message("board_rules_are_saved")), url_for("leaderboards.month"))

    template = "leaderboards/staff/months.html"
    return ask_then(save, form, template, month=month, zones=zones(), formulas=FORMULAS)


@blueprint.route("/new", methods=["GET", "POST"])
def create() -> ResponseReturnValue:
    zone, scoring = own_zone(), _this_month().rules.scoring._replace(best_of=0)
    today = site().clock.now().astimezone(ZoneInfo(zone)).date()
    usual = Plan("", today, today + USUAL_LENGTH - timedelta(days=1), zone, scoring)
    return _ask(
        usual, None, lambda plan: leaderboards.create_series(site(), signed_in().person.id, plan)
    )


@blueprint.route("/<int:id>/edit", methods=["GET", "POST"])
def edit(id: int) -> ResponseReturnValue:
    seen = _find(id)

    def save(plan: Plan) -> int:
        leaderboards.edit_series(site(), signed_in().person.id, seen, plan)
        return id

    return _ask(seen.plan, id, save)


@blueprint.route("/<int:id>/delete", methods=["GET", "POST"])
def delete(id: int) -> ResponseReturnValue:
    name = _find(id).plan.name

    def remove() -> ResponseReturnValue:
        leaderboards.delete_series(site(), signed_in().person.id, id)
        return done(say(Message("board_is_deleted", name=name)), url_for("leaderboards.month"))

    return ask_then(remove, TextForm(), "leaderboards/staff/delete.html", id=id, name=name)


def _ask(shown: Plan, id: int | None, store: Callable[[Plan], int]) -> ResponseReturnValue:
    form = SeriesForm(shown)
    events, singles = site().database.read_long(
        lambda db: (
            recurring.of_house(db),
            named_series.singles_to_offer(db, shown.tournament_ids),
        ),
        signed_in().person.id,
    )

    def save() -> ResponseReturnValue:
        page = url_for("leaderboards.named", id=store(form.plan))
        return done(say(Message("board_is_saved", name=form.plan.name)), page)

    context = {"id": id, "events": events, "singles": singles, "zones": zones()}
    return ask_then(save, form, "leaderboards/staff/series.html", formulas=FORMULAS, **context)


def _this_month() -> months.Month:
    with site().database.read() as connection:
        return months.at(connection, site().clock.now())


def _find(id: int) -> Named:
    with site().database.read() as connection:
        return named_series.find(connection, storable(id)) or abort(404)
