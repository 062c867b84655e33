"""The one-time link that makes an operator, and on a new site asks what it is for."""

from flask import flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import RadioField, SelectChoice

from poker.home_game.tables import first_table_of
from poker.live.reach import Source, has_public_name, read_address
from poker.operations import home_games, signing_in
from poker.operations.staff import purpose, whole_site
from poker.services.accounts import recovery
from poker.services.accounts.links import Purpose
from poker.services.staff import site_settings
from poker.store.database import WriteFailed
from poker.table.seat import Person
from poker.text.refusal import Refusal
from poker.web.accounts.entry import device, enter
from poker.web.accounts.forms import form_page, refusals_on
from poker.web.accounts.recovery import open_link
from poker.web.core.access import Area, Who
from poker.web.core.current import currency, signed_in, site
from poker.web.core.forms import SignUpForm
from poker.web.core.language import _, current_language, lazy_, say

blueprint = Area("set_up", Who.DOOR)


def _usual_purpose() -> str:
    own = site().reach.own_proxy
    is_for_an_evening = own is not None and own.source is not Source.DOMAIN
    return "friends" if is_for_an_evening and not site().settings.is_real_money else "club"


class OperatorForm(SignUpForm):
    purpose = RadioField(
        lazy_("What is this site for?"),
        choices=[SelectChoice("friends", lazy_("Friends")), SelectChoice("club", lazy_("A club"))],
        default=_usual_purpose,
    )
    money = RadioField(
        lazy_("Kind of money"),
        choices=[
            SelectChoice("play", lazy_("Play money")),
            SelectChoice("real", lazy_("Real money")),
        ],
        default="play",
    )


@blueprint.before_app_request
def _wait_for_the_operator() -> ResponseReturnValue | None:
    """A site that has put itself online is not yet anybody's to sign up to."""
    is_needed = request.blueprint in (None, "auth.set_up", "assets", "manifest", "health")
    if site().reach.own_proxy and not is_needed:
        with site().database.read() as connection:
            if not site_settings.has_accounts(connection):
                return render_template("accounts/being_set_up.html"), 503
    return None


@blueprint.route("/setup/<token>", methods=["GET", "POST"])
def create_operator(token: str) -> ResponseReturnValue:
    open_link(Purpose.OPERATOR, token)
    with site().database.read() as connection:
        is_in_use = site_settings.money_is_fixed(connection)
        is_new = not (is_in_use or recovery.operators(connection))
        has_players = site_settings.has_accounts(connection)
    is_fixed, form = is_in_use or bool(site().config.money), OperatorForm()
    if not is_new or site().settings.is_real_money:
        del form.purpose
    if form.validate_on_submit():
        is_for_friends = "purpose" in form and form.purpose.data == "friends"
        # A player may have signed up while the page was open. That must not pass unnoticed.
        money = "play" if is_for_friends else form.money.data if "money" in request.form else None
        if is_fixed and money not in (None, site().settings.money):
            form.form_errors.append(
                _("The site is now fixed to real money.")
                if site().settings.is_real_money
                else _("The site is now fixed to play money.")
            )
        else:
            with refusals_on(form):
                name, password = form.username.data or "", form.password.data or ""
                sign_in = signing_in.become_operator(site(), token, name, password, money, device())
                response = enter(sign_in, then="/staff")
                response.location = _first_page(signed_in().person, is_new, is_for_friends)
                return response
    return form_page("accounts/operator.html", form, is_fixed=is_fixed, has_players=has_players)


def _first_page(operator: Person, is_new: bool, is_for_friends: bool) -> str:
    """The link is used up by now, so whatever fails here must still let them in."""
    try:
        _keep_address(operator)
        if is_for_friends:
            purpose.keep_for_friends(site(), operator.id)
            table = first_table_of(operator, currency(), current_language())
            id = home_games.create(
                site(), operator, "first", table, needs_approval=False, is_settled=True
            )
            return url_for("tables.table", table_id=id, _anchor="invite")
        purpose.show_checklist(
            site(), operator.id, is_shown=is_new or site().settings.shows_checklist
        )
    except Refusal as refusal:
        flash(say(refusal.message))
    except WriteFailed:
        flash(
            _("Your account is ready, but the site could not save the rest. Go on under Settings.")
        )
    flash(_("You are this site’s operator."))
    return "/staff"


def _keep_address(operator: Person) -> None:
    """Behind a platform's proxy, the operator's own browser is what knows it."""
    is_unknown = site().reach.is_behind_proxy and site().address_source is Source.LISTENER
    if is_unknown and has_public_name(request.host_url):
        whole_site.set_address(site(), operator.id, read_address(request.host_url))
