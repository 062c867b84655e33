"""Sign up, sign in, sign out."""

from flask import flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import LoginManager, current_user, logout_user

from poker.operations import signing_in
from poker.services.accounts import invitations, links
from poker.services.accounts.links import Purpose
from poker.services.applications import applying
from poker.services.home_games import invites
from poker.table.state import Table
from poker.web.accounts import last_seen, recovery, set_up
from poker.web.accounts.entry import device, enter, has_been_in_as, load, next_page
from poker.web.accounts.forms import CodeForm, form_page, refusals_on
from poker.web.applications.applying import ask_to_join, go_and_wait, own_key
from poker.web.core import throttle
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.forms import SignInForm, SignUpForm
from poker.web.core.language import _

blueprint = Area("auth", Who.DOOR)
blueprint.register_blueprint(recovery.blueprint)
blueprint.register_blueprint(set_up.blueprint)
blueprint.after_app_request(last_seen.note)
login_manager = LoginManager()
# It keys on the network address, which a phone changes as it walks out of the house.
login_manager.session_protection = None
login_manager.user_loader(load)


@blueprint.route("/signup", methods=["GET", "POST"])
def sign_up() -> ResponseReturnValue:
    return join(token="")


@blueprint.route("/join/<token>", methods=["GET", "POST"])
def join(token: str) -> ResponseReturnValue:
    is_guest = current_user.is_authenticated and signed_in().is_guest
    if current_user.is_authenticated and not is_guest:
        return redirect(next_page())
    with site().database.read() as connection:
        reason = invitations.why_not(connection, token, site().clock.now())
        must_apply = applying.is_needed(connection, token, site().clock.now())
    if must_apply:
        return ask_to_join(token)
    if reason:
        return render_template("accounts/no_sign_up.html", reason=reason), 403
    form = SignUpForm()
    if form.validate_on_submit():
        throttle.spend(throttle.sign_ups(is_invited=is_guest or _has_a_link(token)))
        with refusals_on(form):
            name, password = form.username.data or "", form.password.data or ""
            hints = form.hints.data
            if not is_guest:
                return enter(
                    signing_in.sign_up(site(), name, password, token, device(), hints, own_key())
                )
            signing_in.sign_up_guest(site(), signed_in().sign_in, name, password, token, hints)
            flash(_("Your account is ready, and your games and hands are in it."))
            return redirect(next_page(), 303)
    return form_page("accounts/sign_up.html", form, is_invited=bool(token))


def _has_a_link(invitation: str) -> bool:
    """From staff, or to a home game that they are on their way to."""
    with site().database.read() as connection:
        game = invites.find(connection, next_page().removeprefix("/invite/"))
        is_on_the_way = game is not None and not game.has_ended
        return is_on_the_way or invitations.admits(connection, invitation, site().clock.now())


@blueprint.route("/login", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    if current_user.is_authenticated:
        return redirect(next_page())
    form = SignInForm()
    if form.validate_on_submit():
        name, password = form.username.data or "", form.password.data or ""
        with refusals_on(form), throttle.guessing(*throttle.sign_ins(name, has_been_in_as(name))):
            try:
                return enter(signing_in.sign_in(site(), name, password, device()))
            except signing_in.StillWaiting as waiting:
                return go_and_wait(waiting.key)
            except signing_in.CodeNeeded as needed:
                session["ticket"] = needed.ticket
                return redirect(url_for(".code", next=request.args.get("next")), 303)
    return form_page("accounts/sign_in.html", form)


@blueprint.route("/login/code", methods=["GET", "POST"])
def code() -> ResponseReturnValue:
    if current_user.is_authenticated:
        return redirect(next_page())
    ticket, form = session.get("ticket", ""), CodeForm()
    with site().database.read() as connection:
        link = links.find(connection, Purpose.CODE, ticket, site().clock.now())
    if link is None:
        if session.pop("ticket", None):
            flash(_("That sign-in has lapsed. Type your password again."))
        return redirect(url_for(".sign_in", next=request.args.get("next")), 303)
    if form.validate_on_submit():
        typed = form.code.data or ""
        with (
            refusals_on(form),
            throttle.guessing(*throttle.codes(link.user_id, typed, Purpose.CODE)),
        ):
            return enter(signing_in.finish_sign_in(site(), ticket, typed, device()))
    return form_page("accounts/code.html", form, name=link.name)


@blueprint.post("/logout")
def sign_out() -> ResponseReturnValue:
    if current_user.is_authenticated:
        user = signed_in()
        seats = [
            each.table for each in site().tables.values() if each.table.seat_of(user.person.id)
        ]
        folds_at = [table for table in seats if _would_fold(table, user.person.id)]
        if (user.is_guest or folds_at) and "sure" not in request.form:
            return _ask_first(user.person.id, seats, folds_at)
        signing_in.sign_out(site(), user.person.id, user.sign_in.id)
        logout_user()
        session.clear()
        flash(_("You are signed out."))
    return redirect(url_for("lobby.lobby"), 303)


def _would_fold(table: Table, user_id: int) -> bool:
    seat = table.seat_of(user_id)
    player = table.player_at(seat) if seat else None
    return bool(player and player.stack and not player.folded)


def _ask_first(user_id: int, seats: list[Table], folds_at: list[Table]) -> str:
    events = (each.tournament for each in site().tournaments.runners.values())
    return render_template(
        "accounts/sign_out.html",
        cash_tables=[each for each in seats if not each.is_in_tournament],
        folds_at=folds_at,
        tournaments=[
            each
            for each in events
            if not each.is_over and any(own.exit is None for own in each.entries_of(user_id))
        ],
    )


@blueprint.app_template_global()
def why_signed_out() -> str:
    """Once, on the first page that a browser opens after its sign-in was ended elsewhere."""
    if current_user.is_authenticated or "signed_out_because" not in g:
        return ""
    logout_user()
    # Translators: `because` is a clause, such as "your password was changed".
    return _("You were signed out because %(because)s.", because=g.signed_out_because.because)
