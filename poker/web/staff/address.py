"""The site's public address: setting it, and trying it from the operator's browser."""

from flask import request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from poker.live.reach import Source, read_address
from poker.operations.staff import whole_site
from poker.services.staff.roles import Duty
from poker.web.core import probe, security
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.edit_form import EditForm
from poker.web.core.forms import passes, trimmed
from poker.web.core.language import _, lazy_
from poker.web.staff.pages import ask_then, done

blueprint = Area("address", Duty.SETTINGS, "/settings/address")


def _read(typed: str) -> str:
    return typed and read_address(typed)


class AddressForm(EditForm):
    address = StringField(lazy_("Public address"), [passes(_read)], [trimmed])


@blueprint.route("", methods=["GET", "POST"])
def address() -> ResponseReturnValue:
    form = AddressForm(site().settings)

    def save() -> ResponseReturnValue:
        whole_site.set_address(site(), signed_in().person.id, _read(form.address.data or ""))
        return done(_("Saved."), url_for(".address", _anchor="address-check"))

    security.let_page_connect_to(site().address)
    return ask_then(
        save,
        form,
        "staff/site/address.html",
        address=site().whole_address(),
        own_proxy=site().reach.own_proxy,
        is_fixed=site().reach.own_proxy or site().address_source is Source.CONFIG,
        probe=site().address + probe.path(),
    )


@blueprint.post("/works")
def works() -> ResponseReturnValue:
    """From the page, once its check has passed."""
    if request.form.get("url") == site().address:
        whole_site.note_address_works(site(), signed_in().person.id, site().address)
    return "", 204
