"""A night's ledger, who pays whom, and its downloads."""

from collections.abc import Sequence
from typing import Any

from flask import Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.live.channels.book_views import Book, night_view
from poker.live.channels.home_game import Watch
from poker.operations import claims
from poker.services.home_games import game_book, members, nights, pay_notes, results
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import is_socket_request, signed_in, site
from poker.web.core.language import say
from poker.web.guests.access import member_or_404
from poker.web.money.statements import ID
from poker.web.sockets.receiving import attend, sock

blueprint = Area("book", Who.GUESTS, "/<game_id>")

NIGHTS_A_PAGE = 8


@blueprint.before_request
def _check_member() -> None:
    """Here rather than on each view, because a socket's view starts after its handshake."""
    game_id = (request.view_args or {})["game_id"]
    if request.method == "POST" or is_socket_request() or not own_nights(game_id):
        member_or_404(game_id)


def own_nights(game_id: str) -> Sequence[int]:
    """Their numbers, the latest first. Someone who is out of the game keeps those they played."""
    user_id = signed_in().person.id
    with site().database.read() as connection:
        if members.person_in(connection, game_id, user_id):
            return range(nights.latest(connection, game_id), 0, -1)
        played = game_book.nights_kept(connection, game_id, user_id)
    return sorted(filter(None, played), reverse=True)


@blueprint.get("")
def latest(game_id: str) -> str:
    return page(game_id, own_nights(game_id)[0])


@blueprint.get(f"/nights/<{ID}:number>")
def night(game_id: str, number: int) -> str:
    return page(game_id, number)


@blueprint.get(f"/nights/<{ID}:number>.csv")
def spreadsheet(game_id: str, number: int) -> Response:
    if number not in own_nights(game_id):
        abort(404)
    with site().database.read() as connection:
        rows = game_book.rows(connection, game_id, number)
        unit = nights.one(connection, game_id, number).currency
    is_for_excel = request.args.get("for") == "excel"
    text = game_book.spreadsheet_of(rows, unit) if is_for_excel else game_book.csv_of(rows)
    response = Response(text, mimetype="text/csv")
    kind = ("_chips" if unit.is_chips else "") + ("_excel" if is_for_excel else "")
    name = f"ledger_{game_id}_night_{number}{kind}.csv"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.post("/claims")
def answer(game_id: str) -> ResponseReturnValue:
    claim_id = request.form.get("claim", 0, type=int)
    is_approved = request.form.get("do") == "approve-claim"
    try:
        claims.answer(site(), game_id, member_or_404(game_id), claim_id, is_approved)
    except Refusal as refusal:
        flash(say(refusal.message))
    return redirect(url_for(".latest", game_id=game_id), 303)


@sock.route("/ws", bp=blueprint)  # type: ignore[untyped-decorator]
def socket(websocket: Any, game_id: str) -> None:
    number = max(0, request.args.get("night", 0, type=int))
    attend(websocket, [Watch(site().game_pages, game_id, night=number)])


def page(game_id: str, number: int, note_error: Message | None = None) -> str:
    user_id, own = signed_in().person.id, own_nights(game_id)
    if number not in own:
        abort(404)
    stored = site().game_pages.load(game_id)
    game, to_answer = stored.game, stored.claims_for(user_id, site().game_pages.present(game_id))
    start = own.index(number) // NIGHTS_A_PAGE * NIGHTS_A_PAGE
    end = start + NIGHTS_A_PAGE
    with site().database.read() as connection:
        member = members.find(connection, game_id, user_id) or abort(404)
        shown, parts = Book.load(connection, game, number, user_id)
        own_note = pay_notes.of_game(connection, game_id).get(member.person, "")
        listed = results.of_nights(connection, game_id, *own[start:end]) if len(own) > 1 else {}
    if member.is_removed:
        to_answer = ()
    return render_template(
        "home_games/book.html",
        game=game,
        member=member,
        night=shown,
        claims=to_answer,
        parts={**parts, "edition": night_view(game, shown, tuple(each.id for each in to_answer))},
        nights=listed,
        newer=own[start - 1] if start else None,
        older=own[end] if end < len(own) else None,
        own_note=request.form.get("note", own_note),
        note_error=note_error,
        may_reopen=game.may_be_reopened_by(user_id) and not member.is_removed,
    )
