"""A guest comes back by name and return code, or by the personal link that holds both."""

from typing import NamedTuple
from urllib.parse import urlencode

from flask import abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from wtforms import StringField
from wtforms.validators import DataRequired

from poker.live.reach import Source
from poker.operations import guests
from poker.services.home_games import game_names, members, return_codes
from poker.web.accounts.entry import device, enter, next_page
from poker.web.accounts.forms import form_page, refusals_on
from poker.web.core import throttle
from poker.web.core.access import Area, Who, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm, trimmed
from poker.web.core.language import _, lazy_
from poker.web.guests.access import way_in

blueprint = Area("returning", Who.ANYONE, "/return")


class ReturnForm(TextForm):
    name = StringField(lazy_("Your name"), [DataRequired(lazy_("Type your name."))], [trimmed])
    code = StringField(
        lazy_("Return code"), [DataRequired(lazy_("Type your return code."))], [trimmed]
    )


class WayBack(NamedTuple):
    name: str
    code: str
    link: str


@blueprint.route("", methods=["GET", "POST"])
def by_code() -> ResponseReturnValue:
    form = ReturnForm()
    if form.validate_on_submit():
        with refusals_on(form):
            return come_back(form)
    return form_page("guests/return.html", form)


def come_back(form: ReturnForm, game_id: str | None = None) -> ResponseReturnValue:
    name, typed, key = form.name.data or "", form.code.data or "", site().two_step_key
    # A link's code is too long to guess, so nobody's wrong guesses need stand in its way.
    counts = [] if return_codes.is_long(typed) else throttle.return_codes(game_names.fold(name))
    with throttle.guessing(*counts), site().database.read() as connection:
        guest = return_codes.check(connection, key, name, typed)
    is_sent_on = "next" in request.args and not game_id
    then = next_page() if is_sent_on else way_in(game_id or guest.game_id, guest.user_id)
    if current_user.is_authenticated and signed_in().person.id == guest.user_id:
        return redirect(then, 303)  # entering again would cash their seat out
    return enter(guests.come_back(site(), name, typed, device()), then)


@blueprint.route("/replace", methods=["GET", "POST"])
@open_to(Who.GUESTS)
def replace() -> ResponseReturnValue:
    guest, form = signed_in(), TextForm()
    if not guest.is_guest:
        abort(409, _("You sign in with a password, so you have no return code."))

    if form.validate_on_submit():
        with refusals_on(form):
            guests.replace_return_code(site(), guest.sign_in)
            flash(_("You have a new return code. The old code and link no longer work."))
            return redirect(url_for("account.overview"), 303)
    return form_page("guests/replace_code.html", form)


@blueprint.app_template_global()
def is_at_passing_address() -> bool:
    """Whether this request came through a quick tunnel, whose address will not last."""
    own, port = site().reach.own_proxy, int(request.environ["SERVER_PORT"])
    return bool(own and own.source is Source.QUICK_TUNNEL and site().proxies_before(port))


@blueprint.app_template_global()
def own_way_back(game_id: str | None = None) -> WayBack | None:
    """Only ever drawn into the guest's own pages, and never into a part that others are sent."""
    if not signed_in().is_guest:
        return None
    guest = signed_in().person
    with site().database.read() as connection:
        code = return_codes.of(connection, site().two_step_key, guest.id)
        name = members.name_in(connection, game_id, guest.id) or guest.name
    if code is None:
        return None
    # The request's host will do for a link that only the asker sees.
    is_unknown = site().address_source is Source.LISTENER
    address = request.host_url.rstrip("/") if is_unknown else site().address
    # After the #, which a browser sends to no server and puts in no Referer.
    secret = urlencode({"name": name, "code": code.long})
    return WayBack(name, code.short, f"{address}{url_for('guests.returning.by_code')}#{secret}")
