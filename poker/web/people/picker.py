"""The dialog in which a player chooses a drawing or uploads a picture."""

import os
from typing import IO, Any, NamedTuple

from flask import Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from poker.operations import people
from poker.services.people import avatars, pictures
from poker.services.people.upload_limits import MOST_BYTES, MOST_MEGABYTES
from poker.table.views.faces import CHARACTERS, GROUNDS, Drawing
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core import security, throttle
from poker.web.core.access import Area, Who, open_to
from poker.web.core.current import signed_in, site
from poker.web.people import serving

blueprint = Area("picker", Who.GUESTS, "/account/picture")

UPLOADED = "uploaded"  # chosen in place of a character
TOO_LARGE = Message("picture_too_large", most=MOST_MEGABYTES)


class OwnAvatar(NamedTuple):
    drawing: Drawing
    picture: str  # the address of their upload, if others see it
    upload: str  # the same, whether or not they do


@blueprint.app_template_global()
def own_avatar() -> OwnAvatar:
    user_id = signed_in().person.id
    with site().database.read() as connection:
        # A guest is seen only in home games.
        game_id = avatars.latest_game(connection, user_id) if signed_in().is_guest else None
        avatar = avatars.load(connection, site().secret_key, [user_id], game_id)[user_id]
        key = pictures.key_of(connection, user_id)
    upload = url_for("picker.picture", key=key) if key else ""
    is_shown = avatar.picture and site().settings.allows_uploads
    return OwnAvatar(avatar.drawing, upload if is_shown else "", upload)


def dialog(drawing: Drawing | None = None, **context: Any) -> str:
    """At a table, `drawing` is the one that they have there."""
    own = own_avatar()
    return render_template(
        "people/picker.html",
        own=own._replace(drawing=drawing or _drawing_so_far() or own.drawing),
        characters=CHARACTERS,
        grounds=GROUNDS,
        most_bytes=MOST_BYTES,
        too_large=TOO_LARGE,
        **context,
    )


@blueprint.route("", methods=["GET", "POST"])
def choose() -> ResponseReturnValue:
    if request.method != "POST":
        return dialog()
    character, ground = (request.form.get(name, "") for name in ("character", "ground"))
    try:
        if character == UPLOADED:
            people.show_picture(site(), signed_in().sign_in)
        else:
            people.choose_drawing(site(), signed_in().sign_in, Drawing(character, ground))
    except Refusal as refusal:
        return dialog(refusal=refusal.message), 422
    return render_template("people/chosen.html")


@blueprint.post("/upload")
@open_to(Who.PLAYERS)
@security.checks_its_own_token
def upload() -> ResponseReturnValue:
    """Whatever can refuse it without reading it comes first."""
    me = signed_in().sign_in
    try:
        with site().database.read() as connection:
            pictures.check_may_upload(connection, me.person.id, site().clock.now())
        with site().darkroom.place_for(me.person.id):
            throttle.spend(throttle.uploads(me.person.id))
            people.upload_picture(site(), me, sent_file())
    except RequestEntityTooLarge:
        return dialog(refusal=TOO_LARGE), 413
    except Refusal as refusal:
        return dialog(refusal=refusal.message), 422
    return dialog(is_uploaded=True)


@blueprint.route("/remove", methods=["GET", "POST"])
@open_to(Who.PLAYERS)
def remove() -> str:
    if request.method != "POST":
        return render_template(
            "people/remove.html", drawing=_drawing_so_far() or own_avatar().drawing
        )
    people.remove_picture(site(), signed_in().sign_in)
    return dialog()


@blueprint.get("/uploaded/<key>")
@open_to(Who.PLAYERS)
def picture(key: str) -> Response:
    return serving.picture(signed_in().person.id, key)


def sent_file() -> IO[bytes]:
    request.max_content_length = MOST_BYTES + security.LARGEST_REQUEST
    request.max_form_parts = 10
    security.check_token()
    if not (file := request.files.get("picture")):
        raise Refusal("no_picture_sent")
    if file.stream.seek(0, os.SEEK_END) > MOST_BYTES:
        raise RequestEntityTooLarge
    return file.stream


def _drawing_so_far() -> Drawing | None:
    """Each step of the dialog passes it on, since it may be the one from a table."""
    drawing = Drawing(request.args.get("character", ""), request.args.get("ground", ""))
    return drawing if drawing.character in CHARACTERS and drawing.ground in GROUNDS else None
