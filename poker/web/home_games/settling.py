"""Ticking payments off, carrying them over, and saying how to be paid."""

import re

from flask import abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from poker.operations import settling
from poker.services.home_games import members
from poker.services.home_games.payments import Mark
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.language import _, say
from poker.web.home_games import book
from poker.web.money.statements import ID

blueprint = Area("settling", Who.GUESTS, f"/<game_id>/nights/<{ID}:number>")

# A button says what is wanted rather than "the opposite", so that a second tap does no harm.
_MARK = re.compile(rf"(?P<what>{'|'.join(Mark)}) (?P<id>[0-9]{{1,15}}) (?P<state>on|off)")


@blueprint.before_request
def _check_may_read() -> None:
    asked = request.view_args or {}
    if asked["number"] not in book.own_nights(asked["game_id"]):
        abort(404)


@blueprint.post("/payments")
def payments(game_id: str, number: int) -> ResponseReturnValue:
    """Empty for a page whose socket shows what has changed."""
    by, back = signed_in().person.id, url_for("games.book.night", game_id=game_id, number=number)
    try:
        _obey(game_id, number, by, request.form.get("do", ""))
    except Refusal as refusal:
        flash(say(refusal.message))
    else:
        with site().database.read() as connection:
            if "HX-Request" in request.headers and members.person_in(connection, game_id, by):
                return "", 204
    return (
        ("", 204, {"HX-Redirect": back}) if "HX-Request" in request.headers else redirect(back, 303)
    )


@blueprint.post("/pay-note")
def pay_note(game_id: str, number: int) -> ResponseReturnValue:
    typed = request.form.get("note", "")
    try:
        settling.say_how_to_pay(site(), game_id, signed_in().person.id, typed)
    except Refusal as refusal:
        return book.page(game_id, number, refusal.message), 422
    flash(
        _("Saved. The game’s members see it beside your name.") if typed.strip() else _("Removed.")
    )
    return redirect(url_for("games.book.night", game_id=game_id, number=number), 303)


def _obey(game_id: str, number: int, by: int, order: str) -> None:
    match order:
        case "carry":
            settling.carry(site(), game_id, by, number, number)
        case "carry-earlier":
            settling.carry(site(), game_id, by, 1, number - 1)
        case "take-in":
            settling.take_in(site(), game_id, by, number)
        case "receive-earlier":
            settling.receive_all(site(), game_id, by, number)
        case _:
            asked = _MARK.fullmatch(order) or abort(
                400, _("That form is damaged. Reload the page.")
            )
            what, is_on = Mark(asked["what"]), asked["state"] == "on"
            settling.mark(site(), game_id, by, int(asked["id"]), what, is_on)
