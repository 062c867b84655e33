"""A table's page and its socket."""

from typing import Any

from flask import abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from poker.home_game.table_views import other_table
from poker.live.channels.home_game import Watch
from poker.live.channels.polled import PolledChannel
from poker.operations import messages, tables
from poker.services.home_games import members
from poker.services.tables.chat import KEPT_FOR, LONGEST_MESSAGE
from poker.services.tables.reactions import REACTIONS
from poker.services.tournaments import loading
from poker.table.state import Table
from poker.text.refusal import Refusal
from poker.tournament.state import is_closed
from poker.web.core.access import Area, Who
from poker.web.core.current import is_socket_request, signed_in, site
from poker.web.guests.access import person_at
from poker.web.home_games import socket_commands
from poker.web.people import card
from poker.web.sockets.messages import Received, read_command
from poker.web.sockets.receiving import attend, sock
from poker.web.tables import chips, leaving, moving
from poker.web.tables.counting import own_counting, plain_counting

blueprint = Area("tables", Who.GUESTS, "/tables/<table_id>")
blueprint.register_blueprint(card.blueprint)
blueprint.register_blueprint(chips.blueprint)
blueprint.register_blueprint(leaving.blueprint)
blueprint.register_blueprint(moving.blueprint)


@blueprint.before_request
def _check_table() -> ResponseReturnValue | None:
    """Here rather than on each view, because a socket's view starts after its handshake."""
    table_id = (request.view_args or {})["table_id"]
    person_at(table_id)
    if (runner := site().tables.get(table_id)) and not _has_nothing_to_show(runner.table):
        return None
    if is_socket_request():
        abort(404)
    with site().database.read() as connection:
        tournament_id = loading.of_table(connection, table_id)
        game_id = members.game_of(connection, table_id)
    onward = f"/tournaments/{tournament_id}" if tournament_id else f"/games/{game_id}"
    if "HX-Request" in request.headers:
        return "", 204, {"HX-Redirect": onward}
    return redirect(onward, 303)


def _has_nothing_to_show(table: Table) -> bool:
    is_broken_up = table.is_in_tournament and is_closed(table) and table.play is None
    game = site().home_games.find(table.settings.game_id)
    return is_broken_up or (game is not None and game.is_over)


def _tournament_channels(table: Table) -> list[PolledChannel]:
    event = table.settings.event
    return [site().tournament_pages.table(event.id, table.settings.id)] if event else []


@blueprint.get("")
def table(table_id: str) -> ResponseReturnValue:
    runner, person_id = site().tables[table_id], signed_in().person.id
    game = site().home_games.find(runner.table.settings.game_id)
    if game and (other := other_table(game, runner.table, person_id)) and other.is_only_way:
        return redirect(f"/tables/{other.id}", 303)
    parts = {
        **runner.channel.page_for(person_id),
        **runner.faces.page_for(person_id),
        **site().online.parts(person_id, table_id),
    }
    if game:
        parts |= site().game_pages.page_for(game, runner.table, person_id)
    for channel in _tournament_channels(runner.table):
        parts |= channel.page_for(person_id)
    return render_template(
        "tables/table.html",
        settings=runner.table.settings,
        game_name=game.name if game else None,
        table_number=game.number_of(runner.table) if game else 1,
        parts=parts,
        longest_message=LONGEST_MESSAGE,
        chat_kept_for=KEPT_FOR,
        reactions=REACTIONS,
    )


@sock.route("/ws", bp=blueprint)  # type: ignore[untyped-decorator]
def socket(websocket: Any, table_id: str) -> None:
    runner, chat, person = site().tables[table_id], site().chat, person_at(table_id)
    game = site().home_games.find(runner.table.settings.game_id)

    def obey(message: Received) -> None:
        if message.word == "say":
            messages.say(site(), table_id, person, message.text("text"))
        elif message.word == "react":
            messages.react(site(), table_id, person, message.text("reaction"))
        elif message.word == "mute":
            messages.mute_name(site(), person.id, message.text("name"), table_id)
        elif message.word == "unmute":
            messages.unmute_name(site(), person.id, message.text("name"))
        elif not (game and socket_commands.obey(game.id, person, message)):
            play(message)

    def play(message: Received) -> None:
        try:
            tables.play(runner, read_command(message, person, plain_counting(runner.table)))
        except Refusal as refusal:
            raise Refusal(
                "as_written", text=own_counting(runner.table, person.id).say(refusal.message)
            ) from None

    tab = [Watch(site().game_pages, game.id, game)] if game else []
    attend(
        websocket,
        (runner.faces, runner, chat, *tab, *_tournament_channels(runner.table)),
        obey,
        table_id,
    )
