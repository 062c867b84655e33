"""What a share link opens. These are the only pages of history that need no sign-in."""

from flask import Response, render_template
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from poker.history.replay.frames import frames
from poker.web.core.access import Area, Who
from poker.web.core.language import _
from poker.web.hands.access import shared_hand
from poker.web.hands.downloads import hand_file

blueprint = Area("shared", Who.ANYONE, "/shared")


@blueprint.get("/<token>")
def hand(token: str) -> str:
    past = shared_hand(token)
    return render_template("hands/shared.html", past=past, frames=frames(past.seen), token=token)


@blueprint.get("/<token>.<any(json, phh, txt):kind>")
def download(token: str, kind: str) -> Response:
    return hand_file(shared_hand(token), kind)


@blueprint.errorhandler(404)
def _no_such_link(error: NotFound) -> ResponseReturnValue:
    message = _("It was turned off by the player who made it, or a part of it is missing.")
    return render_template("error.html", title=_("This link shows no hand"), message=message), 404


@blueprint.after_request
def _keep_out_of_searches(response: Response) -> Response:
    response.headers["X-Robots-Tag"] = "noindex"
    return response
