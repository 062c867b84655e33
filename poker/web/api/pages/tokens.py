"""Making and revoking tokens in the console."""

from flask import render_template, url_for
from flask.typing import ResponseReturnValue

from poker.operations import api
from poker.services.api import tokens
from poker.services.staff.roles import Duty, Scope
from poker.text.message import Message
from poker.web.accounts.forms import form_page, refusals_on
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm, ticks_field
from poker.web.core.language import lazy_, say
from poker.web.staff.account_recovery import OnceForm
from poker.web.staff.pages import ask_then, done, line_field

blueprint = Area("tokens", Duty.SETTINGS, "/staff/tokens")


class TokenForm(OnceForm):
    name = line_field(
        lazy_("Name"), lazy_("Name it for the program that will use it."), tokens.LONGEST_NAME
    )
    scopes = ticks_field(
        lazy_("What it may do"), {x: Message(f"scope.{x}") for x in Scope}, default=[Scope.READ]
    )


@blueprint.route("", methods=["GET", "POST"])
def listing() -> ResponseReturnValue:
    form = TokenForm()
    if form.validate_on_submit():
        with refusals_on(form):
            secret = tokens.PREFIX + form.token("token")
            scopes = list(map(Scope, form.scopes.data or ()))
            made = api.make_token(
                site(), signed_in().person.id, form.name.data or "", scopes, secret
            )
            return render_template("api/token.html", token=made, secret=secret)
    form.renew()
    return form_page("api/tokens.html", form, tokens=_every())


@blueprint.route("/<int:id>/revoke", methods=["GET", "POST"])
def revoke(id: int) -> ResponseReturnValue:
    if (token := next((each for each in _every() if each.id == id), None)) is None:
        return done(say(Message("token_gone")), url_for(".listing"))

    def action() -> ResponseReturnValue:
        api.revoke_token(site(), signed_in().person.id, id)
        return done(say(Message("token_is_revoked", name=token.name)), url_for(".listing"))

    return ask_then(action, TextForm(), "api/revoke.html", token=token)


def _every() -> list[tokens.Token]:
    with site().database.read() as connection:
        return tokens.every(connection)
