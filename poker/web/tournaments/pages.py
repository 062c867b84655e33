"""The list of tournaments, each one's live page, and entering it."""

import re
import secrets
from collections.abc import Iterable
from typing import Any

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user

from poker.live.channels.channel import NOBODY
from poker.live.channels.polled import PolledChannel
from poker.live.channels.tournament_cards import Card, CardsView
from poker.operations.tournaments import playing
from poker.services.home_games import members
from poker.services.tournaments.listing import past
from poker.text.refusal import Refusal
from poker.tournament.state import Stage
from poker.web.core.access import Area, Who, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.language import _, say
from poker.web.groups.access import seen_groups
from poker.web.sockets import connected
from poker.web.sockets.receiving import attend, sock
from poker.web.tournaments import manage, new, offers, rulings
from poker.web.tournaments.access import find_or_404

blueprint = Area("tournaments", Who.GUESTS, "/tournaments")
for part in (new, manage, offers, rulings):
    blueprint.register_blueprint(part.blueprint)


@blueprint.before_request
def _check_socket() -> None:
    """A socket's view starts after its handshake, too late to refuse it."""
    if request.endpoint == "tournaments.page_updates":
        find_or_404((request.view_args or {})["id"])


@blueprint.app_template_global()
def entry_key() -> str:
    """Names a form, so that a second tap pays nothing."""
    return secrets.token_hex(12)


@blueprint.get("")
@open_to(Who.ANYONE)
def listing() -> str:
    before = request.args.get("before", "")
    if before and not re.fullmatch(r"[0-9]{1,18}", before):
        abort(400, _("In this address, “before” must be a tournament’s number."))
    user_id = signed_in().person.id if current_user.is_authenticated else None
    with site().database.read() as connection:
        ended = past(connection, user_id, int(before or 0), with_house=not _is_guest())
    parts = {id: part for channel in _lists() for id, part in channel.page_for(NOBODY).items()}
    return render_template(
        "tournaments/list.html",
        parts=parts,
        registered=_registered_for(user_id, parts.values()) if user_id else [],
        ended=ended,
        is_first=not before,
    )


@sock.route("/ws", bp=blueprint)  # type: ignore[untyped-decorator]
@open_to(Who.ANYONE)
def list_updates(websocket: Any) -> None:
    attend(websocket, _lists())


@blueprint.get("/<int:id>")
def page(id: int) -> str:
    tournament, person = find_or_404(id)
    return render_template(
        "tournaments/page.html",
        tournament=tournament,
        parts=site().tournament_pages.page(id).page_for(person.id),
    )


@sock.route("/<int:id>/ws", bp=blueprint)  # type: ignore[untyped-decorator]
def page_updates(websocket: Any, id: int) -> None:
    attend(websocket, [site().tournament_pages.page(id)])


@blueprint.post("/<int:id>/register")
def register(id: int) -> ResponseReturnValue:
    """Or enter late, or enter again."""
    person = find_or_404(id)[1]
    if not re.fullmatch(r"[0-9a-f]{24}", key := request.form.get("request", "")):
        abort(400, _("That form is damaged. Reload the page and try again."))
    refusal = ""
    try:
        site().tournaments.runner_of(id)  # that it is over is the better reason
        connected.check_for_tournament()
        playing.register(site(), id, person, key, request.form.get("price", type=int))
    except Refusal as refused:
        refusal = say(refused.message)
    tournament = find_or_404(id)[0]
    is_in = any(entry.exit is None for entry in tournament.entries_of(person.id))
    if refusal and not is_in:
        flash(refusal)
    if seated := tournament.seat_of(person.id):
        table, seat = seated
        if not seat.is_elsewhere:
            return redirect(url_for("tables.table", table_id=table.settings.id), 303)
    return redirect(url_for(".page", id=id), 303)


@blueprint.post("/<int:id>/unregister")
def unregister(id: int) -> ResponseReturnValue:
    tournament, person = find_or_404(id)
    has_paid = any(entry.cost for entry in tournament.entries_of(person.id))
    try:
        playing.unregister(site(), id, person.id)
        refunded = _("You are no longer registered. Your entry is refunded.")
        flash(refunded if has_paid else _("You are no longer registered."))
    except Refusal as refusal:
        flash(say(refusal.message))
    return redirect(url_for(".page", id=id), 303)


def _registered_for(user_id: int, parts: Iterable[object]) -> list[Card]:
    """The cards are drawn once for everyone, so they cannot say whose they are."""
    cards = (card for part in parts if isinstance(part, CardsView) for card in part.cards)
    own = (
        card
        for card in cards
        if (found := site().tournaments.find(card.id))
        and found.stage is Stage.REGISTERING
        and found.entries_of(user_id)
    )
    return sorted(own, key=lambda card: card.starts_at.timestamp() if card.starts_at else 0)


def _is_guest() -> bool:
    return current_user.is_authenticated and signed_in().is_guest


def _lists() -> list[PolledChannel]:
    """The house's tournaments and the private ones, as far as the asker may see them."""
    channels = [] if _is_guest() else [site().tournament_pages.listing(seen_groups())]
    if current_user.is_authenticated:
        with site().database.read() as connection:
            game_ids = members.game_ids(connection, signed_in().person.id)
        channels.append(site().tournament_pages.private_listing(game_ids))
    return channels
