"""A game's several tables: opening one, moving to one, and the host's dialog for them all."""

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from poker.home_game import seating_plan, table_views
from poker.home_game.state import HomeGame
from poker.home_game.tables import table_for
from poker.operations import home_games, hosting
from poker.table.state import Table
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.language import _, say
from poker.web.guests.access import member_or_404
from poker.web.home_games.dialogs import dialog, hosted, running
from poker.web.money.statements import ID

blueprint = Area("tables", Who.GUESTS, "/<game_id>/tables")


@blueprint.route("", methods=["GET", "POST"])
def arrange(game_id: str) -> ResponseReturnValue:
    game, by = hosted(game_id)

    def do() -> None:
        number = request.form.get("table", 0, type=int)
        match request.form.get("do"):
            case "open":
                home_games.open_table(site(), game_id, by, request.form.get("next", 0, type=int))
            case "balance":
                hosting.balance(site(), game_id, by.id)
            case "merge":
                hosting.merge(site(), game_id, by.id, number)
            case "draw" | "no-draw" as word:
                hosting.draw_seats(site(), game_id, by.id, is_called=word == "draw")
            case _:
                abort(400, _("That form is damaged. Reload the page and try again."))

    return dialog(
        game,
        "home_games/tables.html",
        do,
        lines=table_views.lines(game),
        next_number=seating_plan.next_number(game),
        can_balance=seating_plan.balance(game) is not game,
        can_merge=seating_plan.can_merge(game),
        is_drawing=game.draw is not None,
    )


@blueprint.route(f"/<{ID}:number>", methods=["GET", "POST"])
def start(game_id: str, number: int) -> ResponseReturnValue:
    """For the friend who finds every seat taken."""
    person, game = member_or_404(game_id), running(game_id)

    def do() -> ResponseReturnValue:
        home_games.open_table(site(), game_id, person, number)
        return _go_to(running(game_id).open_table(number))

    return dialog(game, "home_games/start_table.html", do, number=number)


def offer_move_within(game: HomeGame, to: Table, seat: int) -> ResponseReturnValue | None:
    """In place of a buy-in. None unless they sit at another of its tables, or have just moved."""
    person_id, number = signed_in().person.id, game.number_of(to)
    place, is_answer = game.seat_of(person_id), "move_stack" in request.form
    if not is_answer and (place is None or place[0].settings.id == to.settings.id):
        return None
    try:
        source, own = game.own_seat(person_id)
        if is_answer:
            home_games.move_to(site(), game.id, person_id, number, seat)
            now_at = table_for(running(game.id), person_id)
            return "" if now_at.settings.id == to.settings.id else _go_to(now_at)
    except Refusal as refusal:
        return render_template("dialog.html", message=say(refusal.message)), 409
    return render_template(
        "home_games/move.html",
        number=number,
        source=game.number_of(source),
        stack=source.settings.unit.amount(own.stack),
        is_in_hand=source.player_at(own) is not None,
    )


def _go_to(table: Table) -> ResponseReturnValue:
    return "", 204, {"HX-Redirect": f"/tables/{table.settings.id}"}
