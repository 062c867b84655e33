"""The page that a welcome link opens, and issuing a fresh link."""

from flask import flash, render_template
from flask.typing import ResponseReturnValue
from wtforms import PasswordField

from poker.operations import password_resets
from poker.operations.staff import members
from poker.services.accounts import users
from poker.services.accounts.links import Purpose
from poker.services.hands import masks
from poker.services.members import welcome
from poker.services.money.statement import NEWEST
from poker.services.staff.roles import Duty
from poker.web.accounts.entry import device, enter, link_to
from poker.web.accounts.forms import form_page, refusals_on
from poker.web.accounts.recovery import open_link
from poker.web.core.access import Area, Who, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm, adult_field, passes
from poker.web.core.language import _, lazy_
from poker.web.staff.account_recovery import OnceForm, handled_player

blueprint = Area("welcome", Who.DOOR)


class WelcomeForm(TextForm):
    password = PasswordField(lazy_("Password"), [passes(users.check_password)])
    adult = adult_field()


@blueprint.route("/welcome/<token>", methods=["GET", "POST"])
def arrive(token: str) -> ResponseReturnValue:
    link, form = open_link(Purpose.WELCOME, token), WelcomeForm()
    if form.validate_on_submit():
        with refusals_on(form):
            password = form.password.data or ""
            response = enter(password_resets.accept_welcome(site(), token, password, device()))
            flash(_("Your account is ready."))
            return response
    with site().database.read() as connection:
        will_mask = masks.would_cover_any(connection, link.user_id)
    return form_page("members/welcome.html", form, name=link.name, will_mask=will_mask)


@blueprint.route(
    f"/staff/players/<int(max={NEWEST}):user_id>/keys/welcome", methods=["GET", "POST"]
)
@open_to(Duty.MEMBERS)
def renew(user_id: int) -> ResponseReturnValue:
    player, form, days = handled_player(user_id), OnceForm(), welcome.LASTS_DAYS
    if form.validate_on_submit():
        with refusals_on(form):
            token = form.token("welcome", user_id)
            members.renew_welcome_link(site(), signed_in().person.id, user_id, token)
            link = link_to("welcome.arrive", token)
            return render_template("members/link.html", player=player, link=link, days=days)
    form.renew()
    return form_page("members/renew.html", form, player=player, days=days)


@blueprint.app_template_global()
def has_no_password(user_id: int) -> bool:
    with site().database.read() as connection:
        return welcome.has_no_password(connection, user_id)
