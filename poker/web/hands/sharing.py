"""Making and revoking share links."""

from typing import Any

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poker.operations import hands
from poker.services.hands import shares
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.language import say
from poker.web.hands.access import own_hand
from poker.web.hands.search import FIELDS

blueprint = Area("sharing", Who.GUESTS, "/hands/<int:number>")


@blueprint.post("/share")
def make(number: int) -> ResponseReturnValue:
    with_cards = request.form.get("with_cards") == "y"
    try:
        hands.share(site(), signed_in().person.id, own_hand(number).seen, with_cards)
    except hands.NotInGame as refusal:
        abort(403, say(refusal.message))
    return redirect(_page_of(number), 303)


@blueprint.get("/unshare")
def ask(number: int) -> ResponseReturnValue:
    own_hand(number)
    token, back = request.args.get("token"), _page_of(number)
    with site().database.read() as connection:
        links = shares.links(connection, signed_in().person.id, number)
    if all(link.token != token for link in links):
        return redirect(back, 303)
    return render_template("hands/revoke.html", number=number, token=token, back=back)


@blueprint.post("/unshare")
def revoke(number: int) -> ResponseReturnValue:
    own_hand(number)
    hands.revoke_share(site(), signed_in().person.id, request.form.get("token", ""))
    return redirect(_page_of(number), 303)


def _page_of(number: int) -> str:
    filters: dict[str, Any] = {name: request.args[name] for name in FIELDS if name in request.args}
    return url_for("hands.hand", number=number, _anchor="share", **filters)
