"""Importing members: the file, its preview, and getting their links to them."""

import binascii
from base64 import b64decode, b64encode

from flask import Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from poker.operations.staff import members
from poker.services.accounts import users
from poker.services.members import member_file, member_sheet, preview, waiting, welcome
from poker.services.members.slices import in_slices
from poker.services.money.spreadsheets import BYTE_ORDER_MARK, as_csv
from poker.services.staff.roles import Duty
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.accounts.entry import link_to
from poker.web.core import security
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.language import _, say
from poker.web.staff.pages import done

blueprint = Area("importing_members", Duty.MEMBERS, "/staff/players/import")

# The file travels in the preview's form, in base 64, so a preview stores nothing.
_LARGEST_FORM = member_sheet.MOST_BYTES * 4 // 3 + security.LARGEST_REQUEST
_LIMITS = {"rows": member_sheet.MOST_ROWS, "megabytes": member_sheet.MOST_BYTES // 10**6}


@blueprint.route("", methods=["GET", "POST"])
@security.checks_its_own_token
def page() -> ResponseReturnValue:
    if request.method != "POST":
        return _page()
    request.max_content_length = request.max_form_memory_size = _LARGEST_FORM
    try:
        security.check_token()
        return _with_file(_sent_file(), is_confirmed="previewed" in request.form)
    except RequestEntityTooLarge:
        return _page(refusal=member_sheet.too_large()), 413
    except Refusal as refusal:
        return _page(refusal=refusal), 422


@blueprint.post("/links.csv")
def download_links() -> ResponseReturnValue:
    made = members.make_welcome_links(site(), signed_in().person.id)
    pieces = [BYTE_ORDER_MARK, as_csv([welcome.LINK_HEADINGS])]
    for some in in_slices(made):
        pieces.append(
            as_csv([(x.name, x.address, link_to("welcome.arrive", x.token)) for x in some])
        )
    response = Response("".join(pieces), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename="welcome-links.csv")
    return response


@blueprint.post("/mail")
def mail_links() -> ResponseReturnValue:
    try:
        queued = members.mail_welcome_links(site(), signed_in().person.id)
    except Refusal as refusal:
        return _page(refusal=refusal), 422
    return done(say(Message("welcomes_queued", count=queued)), url_for(".page"))


@blueprint.post("/mail/stop")
def stop_mail() -> ResponseReturnValue:
    members.stop_welcome_mail(site(), signed_in().person.id)
    return done(say(Message("welcomes_stopped")), url_for(".page"))


def _sent_file() -> bytes:
    if upload := request.files.get("file"):
        return upload.stream.read(member_sheet.MOST_BYTES + 1)
    if "previewed" not in request.form:
        raise Refusal("members_no_file")
    try:
        return b64decode(request.form["previewed"])
    except (binascii.Error, ValueError):
        abort(400, _("That form was damaged. Choose the file again."))


def _chosen_group() -> int | None:
    chosen, known = request.form.get("group", ""), {str(id): id for id in site().groups.names}
    if chosen and chosen not in known:
        raise Refusal("group_is_gone")
    return known.get(chosen)


def _with_file(data: bytes, is_confirmed: bool) -> ResponseReturnValue:
    file = member_file.read(data, site().settings.unit)
    if is_confirmed:
        group_id = _chosen_group()
        made = members.import_members(
            site(), signed_in().person.id, file, "mail" in request.form, group_id
        )
    else:
        made = preview.make(site().database, file, site().clock.now())
    if is_confirmed and not made.faults:
        news = Message("members_imported", count=len(made.new))
        return done(say(news if made.new else Message("members_all_here")), url_for(".page"))
    with site().database.read() as connection:
        starting_balance = users.starting_balance(connection)
    shown = render_template(
        "members/preview.html",
        file=file,
        preview=made,
        carried=b64encode(data).decode(),
        starting_balance=starting_balance,
        has_mail=site().mailer.is_set_up,
        limits=_LIMITS,
    )
    return shown, 422 if made.faults else 200


def _page(refusal: Refusal | None = None) -> str:
    now = site().clock.now()
    return render_template(
        "members/import.html",
        refusal=refusal,
        counts=site().database.read_long(lambda db: waiting.count(db, now), signed_in().person.id),
        has_mail=site().mailer.is_set_up,
        days=welcome.LASTS_DAYS,
        limits=_LIMITS,
    )
