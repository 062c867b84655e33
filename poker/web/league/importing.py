"""Moving in: choosing ledger files, the preview, the import, and undoing one."""

import secrets

import gevent
from flask import abort, flash, render_template, request, stream_template
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.exceptions import RequestEntityTooLarge

from poker.operations import league
from poker.rules.units import Unit
from poker.services.hands.exports import PAUSE
from poker.services.league import imports, preview, uploads
from poker.services.league.ledger_files import reading
from poker.services.league.ledger_files.ledger_file import FileUnit
from poker.services.league.preview import Preview, Wishes
from poker.services.league.uploads import Upload
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core import security
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.language import say
from poker.web.league import parcel, visit
from poker.web.money.statements import ID

blueprint = Area("importing", Who.GUESTS, "/import")

_PIECES_A_SLICE = 20
_LIMITS = {
    "files": uploads.MOST_FILES,
    "rows": uploads.MOST_ROWS,
    "megabytes": uploads.MOST_BYTES // 10**6,
    "file_rows": reading.MOST_ROWS,
    "file_kilobytes": reading.MOST_BYTES // 1000,
}


@blueprint.route("", methods=["GET", "POST"])
@security.checks_its_own_token
def page(game_id: str) -> ResponseReturnValue:
    visit.as_host()
    if request.method != "POST":
        return _page(game_id)
    request.max_content_length = uploads.MOST_BYTES
    request.max_form_memory_size = parcel.MOST_BYTES
    request.max_form_parts = 2 * uploads.MOST_FILES + preview.MOST_PEOPLE + 10
    try:
        security.check_token()
        return _with_choices(game_id) if "parcel" in request.form else _with_files(game_id)
    except RequestEntityTooLarge:
        return _page(game_id, refusal=uploads.too_much()), 413
    except Refusal as refusal:
        return _page(game_id, refusal=refusal), 422


@blueprint.route(f"/<{ID}:import_id>/undo", methods=["GET", "POST"])
def undo(game_id: str, import_id: int) -> ResponseReturnValue:
    here = visit.as_host()
    if request.method != "POST":
        with site().database.read() as connection:
            found = [each for each in imports.of_game(connection, game_id) if each.id == import_id]
        return render_template("league/undo_import.html", undone=found[0] if found else abort(404))
    league.undo_import(site(), game_id, here.me.id, import_id)
    flash(say(Message("import_undone")))
    return here.go_to("importing.page")


@blueprint.app_template_filter()
def with_selected(options: Markup, value: str) -> Markup:
    """Drawing hundreds of options anew for each of hundreds of people would stop the tables."""
    option = Markup('<option value="{}"').format(value)
    return options.replace(option, option + " selected", 1)


def _with_files(game_id: str) -> ResponseReturnValue:
    sent = [
        (each.filename, each.stream) for each in request.files.getlist("files") if each.filename
    ]
    read, refused = uploads.read_all(sent)
    if not read:
        return _page(game_id, refused=refused), 422
    made = _preview(game_id, read, Wishes(visit.typed_currency()))
    carried = {"parcel": parcel.pack(game_id, read), "request": secrets.token_hex(12)}
    return _page(game_id, refused=refused, preview=made, carried=carried)


def _with_choices(game_id: str) -> ResponseReturnValue:
    """The preview is drawn again after each choice, and once more if Import is refused."""
    here, form, refusal = visit.current(), request.form, None
    carried = {"parcel": form["parcel"], "request": form["request"][:24]}
    read, is_redrawn = parcel.unpack(game_id, form["parcel"]), "step" in form
    try:
        currency = visit.typed_currency()
    except Refusal as refused:
        currency, refusal = here.game.currency.paid_in, refused
    made = _preview(game_id, read, _wishes(currency, len(read)))
    if is_redrawn:
        return _draw("league/preview.html", preview=made, fault=refusal)
    try:
        if refusal is None:
            count = league.import_nights(site(), game_id, here.me.id, carried["request"], made)
            flash(say(Message("import_done", count=count)))
            return here.go_to("standings.page", season=visit.ALL_TIME)
    except Refusal as refused:
        refusal = refused
    return _page(game_id, preview=made, carried=carried, fault=refusal), 422


def _wishes(currency: Unit, files: int) -> Wishes:
    form = request.form
    units = {place: form.get(f"unit-{place}", type=FileUnit) for place in range(files)}
    return Wishes(
        currency,
        form.get("unit", FileUnit.CENTS, type=FileUnit),
        {place: unit for place, unit in units.items() if unit},
        {key: value for key, value in form.items() if key.startswith("file:")},
        set(form.getlist("wanted", type=int)),
        set(form.getlist("anyway", type=int)),
    )


def _preview(game_id: str, read: list[Upload], wishes: Wishes) -> Preview:
    asker = visit.current().me.id
    return site().database.read_long(lambda db: preview.make(db, game_id, read, wishes), asker)


def _page(game_id: str, **context: object) -> str:
    with site().database.read() as connection:
        earlier = imports.of_game(connection, game_id)
    return _draw("league/import.html", earlier=earlier, limits=_LIMITS, **context)


def _draw(template: str, **context: object) -> str:
    """In slices, since a preview can have hundreds of nights and the tables must play on."""
    pieces = []
    for count, piece in enumerate(stream_template(template, **context), 1):
        pieces.append(piece)
        if count % _PIECES_A_SLICE == 0:
            gevent.sleep(PAUSE)
    return "".join(pieces)
