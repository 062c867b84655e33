"""The host's dialogs for the game and its people."""

from collections.abc import Callable
from functools import partial

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from poker.home_game import table_views
from poker.operations import hosting
from poker.services.home_games import members, nights
from poker.table.seat import Person
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.language import current_language, say
from poker.web.home_games.dialogs import dialog, hosted
from poker.web.home_games.form import SettingsForm
from poker.web.money.statements import ID
from poker.web.tables import decimal_slips

blueprint = Area("hosting", Who.GUESTS, "/<game_id>")
PLAYER = f"/players/<{ID}:user_id>"


@blueprint.route("/settings", methods=["GET", "POST"])
def settings(game_id: str) -> ResponseReturnValue:
    game, by = hosted(game_id)
    table = game.first_table
    with site().database.read() as connection:
        is_unit_fixed = nights.has_stakes(connection, game_id)
    form = SettingsForm(table.coming or table.settings, game.is_settled, is_unit_fixed)
    if form.is_submitted() and not form.validate():
        return render_template("home_games/settings.html", game=game, form=form), 422

    def save() -> None:
        decimal_slips.check_stakes(table, form.settings)
        hosting.change_settings(site(), game_id, by.id, form.settings, form.is_settled)

    return dialog(game, "home_games/settings.html", save, form=form)


@blueprint.route("/<any(end, 'replace-link'):action>", methods=["GET", "POST"])
def whole_game(game_id: str, action: str) -> ResponseReturnValue:
    game, by = hosted(game_id)
    operation = hosting.end if action == "end" else hosting.replace_invite
    do = partial(operation, site(), game_id, by.id)
    return dialog(game, "home_games/ask.html", do, action=action)


@blueprint.route(PLAYER, methods=["GET", "POST"])
def player(game_id: str, user_id: int) -> ResponseReturnValue:
    (game, by), person = hosted(game_id), _person(members.current, game_id, user_id)

    def do() -> None:
        typed = request.form
        if typed.get("change") == "sit-out":
            return hosting.sit_player_out(site(), game_id, by.id, user_id)
        if "table" in typed:
            number = typed.get("table", 0, type=int)
            return hosting.move_player(site(), game_id, by.id, user_id, number)
        if typed.get("change") in ("co-host", "no-co-host"):
            is_co_host = typed["change"] == "co-host"
            return hosting.set_co_host(site(), game_id, by.id, user_id, is_co_host)
        if (sign := {"add": 1, "take": -1}.get(typed.get("change", ""))) is None:
            raise Refusal("correction_needs_direction")
        amount = game.unit.parse(typed.get("amount", ""), current_language())
        if sign > 0:
            decimal_slips.check_chips(game.first_table, amount)
        seen = typed.get("sitting", ""), typed.get("corrections", -1, type=int)
        return hosting.correct_stack(site(), game_id, by.id, user_id, sign * amount, seen)

    return dialog(game, "home_games/player.html", do, person=person, lines=table_views.lines(game))


@blueprint.route(f"{PLAYER}/<any(remove, 'hand-over'):action>", methods=["GET", "POST"])
def player_for_good(game_id: str, user_id: int, action: str) -> ResponseReturnValue:
    (game, by), person = hosted(game_id), _person(members.current, game_id, user_id)
    operation = hosting.remove if action == "remove" else hosting.hand_over
    do = partial(operation, site(), game_id, by.id, user_id)
    return dialog(game, "home_games/ask.html", do, action=action, person=person)


@blueprint.route(f"{PLAYER}/free-seat", methods=["GET", "POST"])
def free_seat(game_id: str, user_id: int) -> ResponseReturnValue:
    (game, by), person = hosted(game_id), _person(members.current, game_id, user_id)
    sitting = request.form.get("sitting", "")
    do = partial(hosting.free_seat, site(), game_id, by.id, user_id, sitting)
    return dialog(game, "home_games/ask.html", do, action="free-seat", person=person)


@blueprint.route(f"{PLAYER}/readmit", methods=["GET", "POST"])
def readmit(game_id: str, user_id: int) -> ResponseReturnValue:
    (game, by), person = hosted(game_id), _person(members.to_readmit, game_id, user_id)
    do = partial(hosting.readmit, site(), game_id, by.id, user_id)
    return dialog(game, "home_games/ask.html", do, action="readmit", person=person)


def _person(find: Callable[[Connection, str, int], Person], game_id: str, user_id: int) -> Person:
    try:
        with site().database.read() as connection:
            return find(connection, game_id, user_id)
    except Refusal as refusal:
        abort(409, say(refusal.message))
