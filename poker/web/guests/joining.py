"""The page that an invite link opens. Only its form changes anything, as chat apps fetch links."""

from datetime import timedelta

from flask import redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from wtforms import StringField

from poker.operations import guests
from poker.services.accounts import sign_ins
from poker.services.home_games import game_names, invites, members
from poker.services.home_games.invites import Invite
from poker.text.refusal import Refusal
from poker.web.accounts.entry import derived, device, enter
from poker.web.accounts.forms import form_page, refusals_on
from poker.web.core import throttle
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm, adult_field, hints_field, passes, trimmed
from poker.web.core.language import lazy_
from poker.web.guests import claiming, returning
from poker.web.guests.access import way_in, why_out
from poker.web.league import taking_names

REPEATS_FOR = timedelta(minutes=10)


class MemberForm(TextForm):
    hints = hints_field()


class JoinForm(MemberForm):
    name = StringField(lazy_("Your name"), [passes(game_names.clean)], [trimmed])
    adult = adult_field()


def invite(token: str) -> ResponseReturnValue:
    user_id = signed_in().person.id if current_user.is_authenticated else None
    reason = None
    with site().database.read() as connection:
        if (found := invites.find(connection, token)) is None:
            return render_template("guests/no_invite.html"), 404
        if user_id and members.person_in(connection, found.game_id, user_id):
            return redirect(way_in(found.game_id), 303)
        if user_id and (page := why_out(connection, found.game_id, user_id)):
            return page, 403
        try:
            invites.check(connection, token, user_id, site().clock.now())
        except Refusal as refusal:
            reason = refusal
    if reason:
        return _refused(token, found, reason)
    if user_id and not signed_in().is_guest:
        return _with_an_account(token, found)
    if not site().settings.allows_guests:
        return render_template("guests/needs_account.html", invite=found)
    if claiming.is_waiting_for(found.game_id):
        return redirect(url_for(".claiming.wait"), 303)
    return _as_a_guest(token, found, user_id)


def _refused(token: str, found: Invite, reason: Refusal) -> ResponseReturnValue:
    """A game that has ended lets nobody new in, but its guests still have a settle-up to read."""
    is_guest = not current_user.is_authenticated or signed_in().is_guest
    if not (found.has_ended and is_guest and site().settings.allows_guests):
        return render_template("guests/refused.html", invite=found, reason=reason), 403
    if claiming.is_waiting_for(found.game_id):
        return redirect(url_for(".claiming.wait"), 303)
    return _coming_back(token, found)


def _with_an_account(token: str, found: Invite) -> ResponseReturnValue:
    form = MemberForm()
    if form.validate_on_submit():
        with refusals_on(form):
            guests.join_with_account(site(), token, signed_in().person, form.hints.data)
            taking_names.ask_on_joining(found.game_id, signed_in().person.id)
            return redirect(way_in(found.game_id), 303)
    return form_page("guests/join.html", form, invite=found)


def _as_a_guest(token: str, found: Invite, user_id: int | None) -> ResponseReturnValue:
    if "claim" in request.form or "back" in request.form or request.form.get("code"):
        return _coming_back(token, found)
    form = JoinForm(signed_in().person if user_id else None)
    if user_id:
        del form.adult  # they have said so already
    if form.validate_on_submit():
        name = game_names.clean(form.name.data or "")
        with refusals_on(form):
            try:
                return _join(token, found, name, user_id, form.hints.data)
            except invites.NameTaken as taken:
                if not taken.holder.can_be_claimed:
                    raise
                context = {"form": returning.ReturnForm(), "invite": found, "taken": taken}
                return render_template("guests/back.html", **context), 422
    return form_page("guests/join.html", form, invite=found)


def _coming_back(token: str, found: Invite) -> ResponseReturnValue:
    """A guest of this game, in another browser: by their code, or else by the host's word."""
    form = returning.ReturnForm()
    with refusals_on(form):
        if "claim" in request.form:
            return claiming.ask(found.game_id, game_names.clean(form.name.data or ""), token)
        if form.validate_on_submit():
            return returning.come_back(form, found.game_id)
    return form_page("guests/back.html", form, invite=found)


def _join(
    token: str, found: Invite, name: str, user_id: int | None, hints: bool
) -> ResponseReturnValue:
    now = site().clock.now()

    # If the answer is lost, so is its cookie. The same form from the same browser earns it again.
    own = derived("joining", session["csrf_token"], token, name).hex()
    with site().database.read() as connection:
        since, is_live = (
            sign_ins.started_at(connection, own),
            sign_ins.person_with(connection, own, now),
        )
    if since and now - since < REPEATS_FOR and is_live:
        return enter(own, way_in(found.game_id))

    throttle.spend(throttle.guests())
    if user_id:
        guests.join_another_game(site(), token, name, user_id, hints)
        taking_names.ask_on_joining(found.game_id, user_id)
        return redirect(way_in(found.game_id), 303)
    sign_in = guests.join_as_new_guest(site(), token, name, device(), "" if since else own, hints)
    with site().database.read() as connection:
        if guest := sign_ins.person_with(connection, sign_in, now):
            user_id = guest.id
    taking_names.ask_on_joining(found.game_id, user_id)
    return enter(sign_in, way_in(found.game_id))
