"""The card that a seat opens. It knows a player only by their name at that table."""

from flask import Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from poker.live.channels.faces import Seen
from poker.operations import messages, people
from poker.services.people import cards
from poker.services.people.player_notes import COLOURS, LONGEST_NOTE, Note
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.people import picker, serving

blueprint = Area("card", Who.GUESTS, "/players/<handle>")


@blueprint.route("", methods=["GET", "POST"])
def card(table_id: str, handle: str) -> ResponseReturnValue:
    seen = _seen(table_id, handle)
    if request.method != "POST":
        return _dialog(table_id, seen)
    try:
        people.keep_note(site(), signed_in().sign_in, seen.person, *_typed())
    except Refusal as refusal:
        return _dialog(table_id, seen, refusal.message), 422
    return ""


@blueprint.post("/<any(mute, unmute):action>")
def mute(table_id: str, handle: str, action: str) -> ResponseReturnValue:
    seen, user_id = _seen(table_id, handle), signed_in().person.id
    try:
        messages.set_muted(site(), user_id, seen.person, action == "mute")
    except Refusal as refusal:
        return _dialog(table_id, seen, refusal.message), 422
    return _dialog(table_id, seen)


@blueprint.get("/picture/<key>")
def picture(table_id: str, handle: str, key: str) -> Response:
    """For those who may see the table, while it is shown there."""
    seen = _seen(table_id, handle)
    return serving.picture(seen.person.id, key) if seen.face.picture else abort(404)


def _seen(table_id: str, handle: str) -> Seen:
    return site().tables[table_id].faces.find(handle) or abort(404)


def _typed() -> Note:
    return Note(request.form.get("note", ""), request.form.get("colour", ""))


def _dialog(table_id: str, seen: Seen, refusal: Message | None = None) -> str:
    table, user_id = site().tables[table_id].table, signed_in().person.id
    with site().database.read() as connection:
        card = cards.load(connection, user_id, seen.person, table, site().clock.now())
    game = site().home_games.find(table.settings.game_id)
    is_host = game is not None and game.is_hosted_by(user_id) and not game.is_over
    context = {
        "face": seen.face,
        "card": card,
        "table": table.settings,
        "manage": f"/games/{game.id}/players/{seen.person.id}" if game and is_host else "",
        "refusal": refusal,
    }
    if seen.person.id == user_id:
        return picker.dialog(seen.face.drawing, **context)
    note = _typed() if "note" in request.form else card.note
    return render_template(
        "people/card.html", note=note, colours=COLOURS, longest=LONGEST_NOTE, **context
    )
