"""Creating and changing tables."""

from typing import Any

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.live.channels.chat import MESSAGES_SHOWN
from poker.live.channels.table import Trouble
from poker.live.runners.cash_table import LiveTable
from poker.operations.staff import house_tables, reviews
from poker.services.staff.roles import Duty
from poker.services.tables import chat
from poker.services.tournaments import loading
from poker.table.settings import Settings, State
from poker.text.refusal import Refusal
from poker.web.core.access import Area, has_duty, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm
from poker.web.core.language import _, say
from poker.web.staff.pages import (
    A_PAGE_AND_ONE,
    ask_then,
    done,
    number_in_address,
    paged,
    storable,
)
from poker.web.staff.table_form import USUAL, TableForm
from poker.web.staff.table_view import view_of

blueprint = Area("tables", Duty.TABLES, "/tables")

_ONLOOKERS = frozenset({Duty.TABLES, Duty.CONDUCT})  # a table's page has its chat


@blueprint.get("")
@open_to(_ONLOOKERS)
def listing() -> str:
    start = number_in_address("from") or 0
    # Whoever has the tournaments' pages finds their tables there.
    runners = _cash_tables() if has_duty(Duty.TOURNAMENTS) else list(site().tables.values())
    places = list(enumerate(map(view_of, sorted(runners, key=_order)), 1))
    page = paged(places[start : start + A_PAGE_AND_ONE], "from", lambda place: place[0])
    return render_template("staff/tables/list.html", page=page)


@blueprint.route("/new", methods=["GET", "POST"])
def create() -> ResponseReturnValue:
    form = _form(None)

    def add() -> ResponseReturnValue:
        settings = form.applied_to(USUAL)
        house_tables.add(site(), signed_in().person.id, settings)
        return _back(settings.id, _("%(table)s is open.", table=settings.name))

    return ask_then(add, form, "staff/tables/form.html", settings=None)


@blueprint.get("/<table_id>")
@open_to(_ONLOOKERS)
def table(table_id: str) -> ResponseReturnValue:
    if table_id not in site().tables:
        with site().database.read() as connection:
            id = loading.of_table(connection, table_id) or abort(404)
        if not has_duty(Duty.TOURNAMENTS):
            return done(_("That tournament table is no longer in play."), url_for(".listing"))
        return redirect(url_for("staff.tournaments.tournament", id=id))
    return render_template("staff/tables/table.html", **_state(table_id))


@blueprint.get("/<table_id>/live")
@open_to(_ONLOOKERS)
def live(table_id: str) -> str:
    return render_template("staff/tables/live.html", **_state(table_id))


@blueprint.route("/<table_id>/edit", methods=["GET", "POST"])
def edit(table_id: str) -> ResponseReturnValue:
    def save() -> ResponseReturnValue:
        house_tables.change(site(), signed_in().person.id, table_id, form.applied_to)
        return _changed(table_id, _("Saved."))

    with site().cash_tables.changing:  # the form finds its clashes as it is read
        settings = _latest(_house_runner(table_id))
        form = _form(settings)
        return ask_then(save, form, "staff/tables/form.html", settings=settings)


@blueprint.post("/<table_id>/<any(pause, open):action>")
def pause_or_open(table_id: str, action: str) -> ResponseReturnValue:
    stands = _latest(_house_runner(table_id)).state
    if request.form.get("was", stands) != stands:
        return _back(table_id, _("The table has changed since that page was drawn. Look again."))
    state = State.PAUSED if action == "pause" else State.OPEN
    try:
        house_tables.set_state(site(), signed_in().person.id, table_id, state)
    except Refusal as refusal:
        return _back(table_id, say(refusal.message))
    news = _("The table is paused.") if state is State.PAUSED else _("The table is open.")
    return _changed(table_id, news)


@blueprint.route("/<table_id>/close", methods=["GET", "POST"])
def close(table_id: str) -> ResponseReturnValue:
    def shut() -> ResponseReturnValue:
        news = (
            _("The game has ended.") if _runner(table_id).table.settings.game_id else _("Closed.")
        )
        house_tables.set_state(site(), signed_in().person.id, table_id, State.CLOSED)
        return _changed(table_id, news)

    return ask_then(
        shut, TextForm(), "staff/tables/close.html", table=view_of(_cash_runner(table_id))
    )


@blueprint.route("/<table_id>/cash-out", methods=["GET", "POST"])
def cash_out(table_id: str) -> ResponseReturnValue:
    if (runner := _cash_runner(table_id)).trouble is not Trouble.HALTED:
        return _back(table_id, _("This table is not halted."))

    def clear() -> ResponseReturnValue:
        house_tables.cash_out_halted(site(), signed_in().person.id, table_id)
        return _back(table_id, _("Everyone is cashed out, and the table has started afresh."))

    return ask_then(clear, TextForm(), "staff/tables/cash_out.html", table=view_of(runner))


@blueprint.route("/<table_id>/chat/<int:message_id>/remove", methods=["GET", "POST"])
@open_to(Duty.CONDUCT)
def remove_message(table_id: str, message_id: int) -> ResponseReturnValue:
    settings = _runner(table_id).table.settings
    with site().database.read() as connection:
        message = chat.find(connection, table_id, storable(message_id))
    if message is None:
        return _back(table_id, _("That message is gone."))

    def remove() -> ResponseReturnValue:
        reviews.remove_message(site(), signed_in().person.id, table_id, message_id)
        return _back(table_id, _("The message is removed."))

    return ask_then(
        remove, TextForm(), "staff/tables/chat_remove.html", said=message, settings=settings
    )


def _form(current: Settings | None) -> TableForm:
    return TableForm(current, _all_settings(), has_duty(Duty.SETTINGS))


def _changed(table_id: str, news: str) -> ResponseReturnValue:
    waits = view_of(_runner(table_id)).coming is not None
    return _back(table_id, _("That takes effect when this hand ends.") if waits else news)


def _state(table_id: str) -> dict[str, Any]:
    runner = _runner(table_id)
    with site().database.read() as connection:
        messages = chat.latest(connection, table_id, MESSAGES_SHOWN)
    return {"table": view_of(runner), "messages": messages[::-1]}


def _runner(table_id: str) -> LiveTable:
    return site().tables.get(table_id) or abort(404)


def _cash_runner(table_id: str) -> LiveTable:
    if (runner := _runner(table_id)).table.is_in_tournament:
        abort(403, _("This table is run by its tournament, which can be paused or cancelled."))
    return runner


def _cash_tables() -> list[LiveTable]:
    return [runner for runner in site().tables.values() if not runner.table.is_in_tournament]


def _house_runner(table_id: str) -> LiveTable:
    if (runner := _cash_runner(table_id)).table.settings.game_id:
        abort(403, _("A home game is run by its host. Staff can end it."))
    return runner


def _latest(runner: LiveTable) -> Settings:
    return runner.table.coming or runner.table.settings


def _all_settings() -> list[Settings]:
    return [_latest(runner) for runner in _cash_tables()]


def _order(runner: LiveTable) -> tuple[bool, bool, bool, int, str]:
    settings = runner.table.settings
    is_closed, is_game = settings.state is State.CLOSED, settings.game_id is not None
    return runner.trouble is None, is_closed, is_game, settings.stakes.big_blind, settings.name


def _back(table_id: str, news: str) -> ResponseReturnValue:
    return done(news, url_for(".table", table_id=table_id))
