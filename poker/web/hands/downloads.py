"""Hands as files: one, or all that a search finds."""

import json
from collections.abc import Iterable
from datetime import datetime
from functools import partial

from flask import Response, abort

from poker.history.formats.currency import Money
from poker.history.formats.download import hand_download
from poker.history.formats.export_formats import FORMATS, PHH, TEXT
from poker.history.formats.pokerstars import hand_text
from poker.history.formats.write_phh import hand_phh, hand_phhs
from poker.history.masking import without_a_blind_viewer
from poker.history.seen import SeenHand
from poker.services.hands import export_names, masks
from poker.services.hands.history import PastHand
from poker.text.refusal import Refusal
from poker.web.branding.file_names import attach
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.language import _, say
from poker.web.hands.access import own_hand
from poker.web.hands.search import Search

blueprint = Area("downloads", Who.GUESTS)


@blueprint.get("/hands/<int:number>.<any(json, phh, txt):kind>")
def one(number: int, kind: str) -> Response:
    past = own_hand(number)
    if kind != "json":
        with site().database.read() as connection:
            names = export_names.of(connection, signed_in().person.id)
        past = past._replace(seen=names.over(past.seen))
    return hand_file(past, kind)


@blueprint.get("/hands.<any(phhs, txt):kind>")
def many(kind: str) -> Response:
    search = Search()
    if search.errors:
        abort(400, " ".join(search.errors.values()))
    exports = site().exports
    write = partial(hand_phhs, venue=site().settings.name) if kind == "phhs" else hand_text
    is_real = site().settings.is_real_money
    with site().database.read() as connection:
        mask = masks.of(connection, search.wanted.user_id)
        names = export_names.of(connection, search.wanted.user_id)

    def write_masked(hand: SeenHand, dealt_at: datetime) -> str:
        money = Money(hand.unit.symbol, is_real)
        return write(names.over(without_a_blind_viewer(mask.over(hand))), dealt_at, money=money)

    pieces = exports.stream(search.wanted, PHH if kind == "phhs" else TEXT, write_masked)
    response = _attachment(pieces, "hands", kind)
    try:
        response.call_on_close(exports.admit(search.wanted.user_id))
    except Refusal as refusal:
        abort(429, say(refusal.message))
    return response


def hand_file(past: PastHand, kind: str) -> Response:
    past = past._replace(seen=without_a_blind_viewer(past.seen))
    if reason := FORMATS[kind].why_not(past.seen):
        advice = _(
            "Download hand %(number)s as JSON, which has all of it.", number=past.seen.number
        )
        abort(422, f"{say(reason)}. {advice}")
    money = Money(past.seen.unit.symbol, site().settings.is_real_money)
    if kind == "json":
        text = json.dumps(hand_download(*past), indent=2) + "\n"
    elif kind == "phh":
        text = hand_phh(past.seen, past.dealt_at, site().settings.name, money)
    else:
        text = hand_text(past.seen, past.dealt_at, money)
    return _attachment(text, f"hand-{past.seen.number}", kind)


def _attachment(body: Iterable[str], name: str, kind: str) -> Response:
    # Browsers add `.txt` to the name of any plain text.
    mimetype = {"json": "application/json", "txt": "text/plain"}.get(kind, "application/toml")
    response = Response(body, mimetype=mimetype)
    attach(response, f"{name}.{kind}")
    return response
