"""The host's dialogs. Each is empty once its order has been carried out."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from poker.home_game.state import HomeGame
from poker.operations import hosting
from poker.services.home_games import members, nights
from poker.table.seat import Person
from poker.table.state import Table
from poker.text.refusal import Refusal
from poker.text.words import words
from poker.tournament.state import Tournament
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.guests.access import member_or_404
from poker.web.home_games.form import SettingsForm
from poker.web.money.statements import ID
from poker.web.tables import decimal_slips

blueprint = Area("hosting", Who.GUESTS, "/<game_id>")
PLAYER = f"/players/<{ID}:user_id>"


@blueprint.route("/settings", methods=["GET", "POST"])
def settings(game_id: str) -> ResponseReturnValue:
    game = _hosted(game_id)
    table = _first_table(game)
    with site().database.read() as connection:
        is_unit_fixed = nights.has_stakes(connection, game_id)
    form = SettingsForm(table.coming or table.settings, game.is_settled, is_unit_fixed)
    if form.is_submitted() and not form.validate():
        return render_template("home_games/settings.html", form=form), 422

    def save() -> None:
        decimal_slips.check_stakes(table, form.settings)
        hosting.change_settings(site(), game_id, game.host.id, form.settings, form.is_settled)

    return _dialog(game, "home_games/settings.html", save, form=form)


@blueprint.route("/<any(end, 'replace-link'):action>", methods=["GET", "POST"])
def whole_game(game_id: str, action: str) -> ResponseReturnValue:
    game, operation = _hosted(game_id), hosting.end if action == "end" else hosting.replace_invite
    do = partial(operation, site(), game_id, game.host.id)
    return _dialog(game, "home_games/ask.html", do, action=action)


@blueprint.route(PLAYER, methods=["GET", "POST"])
def player(game_id: str, user_id: int) -> ResponseReturnValue:
    game, person = _hosted(game_id), _person(members.current, game_id, user_id)

    def do() -> None:
        typed = request.form
        if typed.get("change") == "sit-out":
            return hosting.sit_player_out(site(), game_id, game.host.id, user_id)
        if (sign := {"add": 1, "take": -1}.get(typed.get("change", ""))) is None:
            raise Refusal("correction_needs_direction")
        amount = game.unit.parse(typed.get("amount", ""))
        if sign > 0:
            decimal_slips.check_chips(_first_table(game), amount)
        seen = typed.get("sitting", ""), typed.get("corrections", -1, type=int)
        return hosting.correct_stack(site(), game_id, game.host.id, user_id, sign * amount, seen)

    return _dialog(game, "home_games/player.html", do, person=person)


@blueprint.route(f"{PLAYER}/<any(remove, 'hand-over'):action>", methods=["GET", "POST"])
def player_for_good(game_id: str, user_id: int, action: str) -> ResponseReturnValue:
    game, person = _hosted(game_id), _person(members.current, game_id, user_id)
    operation = hosting.remove if action == "remove" else hosting.hand_over
    do = partial(operation, site(), game_id, game.host.id, user_id)
    return _dialog(game, "home_games/ask.html", do, action=action, person=person)


@blueprint.route(f"{PLAYER}/readmit", methods=["GET", "POST"])
def readmit(game_id: str, user_id: int) -> ResponseReturnValue:
    game, person = _hosted(game_id), _person(members.to_readmit, game_id, user_id)
    do = partial(hosting.readmit, site(), game_id, game.host.id, user_id)
    return _dialog(game, "home_games/ask.html", do, action="readmit", person=person)


def _hosted(game_id: str) -> HomeGame:
    """Its host is whoever is asking. The game checks again, as it obeys."""
    person, game = member_or_404(game_id), site().home_games.find(game_id)
    if game is None or game.is_over:
        abort(409, "This game has ended.")
    if game.host.id != person.id:
        abort(403, "Only the host can do that.")
    return game


def _first_table(game: HomeGame) -> Table:
    return next(iter(game.tables.values()))


def _person(find: Callable[[Connection, str, int], Person], game_id: str, user_id: int) -> Person:
    try:
        with site().database.read() as connection:
            return find(connection, game_id, user_id)
    except Refusal as refusal:
        abort(409, words(refusal.message))


def _entered_in(game_id: str, person_id: int) -> Tournament | None:
    for tournament in (each.tournament for each in site().tournaments.of_game(game_id)):
        if (own := tournament.entries_of(person_id)) and own[-1].exit is None:
            return tournament
    return None


def _dialog(
    game: HomeGame, template: str, do: Callable[[], None], **context: Any
) -> ResponseReturnValue:
    refusal = None
    if request.method == "POST":
        try:
            do()
        except Refusal as refused:
            refusal, game = refused, site().home_games.find(game.id) or game
        else:
            return ""
    if person := context.get("person"):
        context["seat"] = place[1] if (place := game.seat_of(person.id)) else None
        context["tournament"] = _entered_in(game.id, person.id)
    context |= {"is_settled": game.is_settled, "creator_id": game.creator_id}
    context["is_in_hand"], context["unit"] = game.is_in_hand, game.unit
    return render_template(template, refusal=refusal, **context), 422 if refusal else 200
