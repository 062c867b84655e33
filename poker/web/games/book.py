"""A game's ledger, who pays whom, and the standings across its nights."""

from typing import Any

from flask import Response, abort, render_template, request

from poker.live.game_views import NightView, book_parts
from poker.live.games import Watch
from poker.services import game_book, games
from poker.services.tournaments import summaries
from poker.web.access import Area, Who
from poker.web.current import signed_in, site
from poker.web.guests.access import member_or_404
from poker.web.sockets import attend, sock
from poker.web.statements import ID

blueprint = Area("book", Who.GUESTS, "/<table_id>")


@blueprint.before_request
def _check_member() -> None:
    """Here rather than on each view, because a socket's view starts after its handshake."""
    member_or_404((request.view_args or {})["table_id"])


@blueprint.get("")
def latest(table_id: str) -> str:
    return _page(table_id)


@blueprint.get(f"/nights/<{ID}:number>")
def night(table_id: str, number: int) -> str:
    return _page(table_id, number)


@blueprint.get(f"/nights/<{ID}:number>.csv")
def spreadsheet(table_id: str, number: int) -> Response:
    with site().database.read() as connection:
        if number not in (each.number for each in games.nights(connection, table_id)):
            abort(404)
        rows = game_book.rows(connection, table_id, number)
    is_for_excel = request.args.get("for") == "excel"
    write = game_book.spreadsheet_of if is_for_excel else game_book.csv_of
    response = Response(write(rows), mimetype="text/csv")
    name = f"ledger_{table_id}_night_{number}{'_excel' if is_for_excel else ''}.csv"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@sock.route("/ws", bp=blueprint)  # type: ignore[untyped-decorator]
def socket(websocket: Any, table_id: str) -> None:
    attend(websocket, [Watch(site().games, table_id)])


def _page(table_id: str, number: int | None = None) -> str:
    with site().database.read() as connection:
        game = games.find(connection, table_id) or abort(404)
        nights = {each.number: each for each in games.nights(connection, table_id)}
        rows = game_book.rows(connection, table_id)
        shown = nights.get(game.night if number is None else number) or abort(404)
        tournaments = tuple(summaries.of_night(connection, table_id, shown.number))
    totals = {each: game_book.totals(row for row in rows if row.night == each) for each in nights}
    ended = [row for row in rows if nights[row.night].ended_at]
    view = NightView(game.name, shown.number, is_open=shown.ended_at is None)
    return render_template(
        "games/book.html",
        game=game,
        night=shown,
        parts=book_parts(view, totals[shown.number], tournaments),
        nights=[(each, totals[each.number]) for each in nights.values()],
        standings=game_book.totals(ended),
        may_reopen=game.may_be_reopened_by(signed_in().person.id),
    )
