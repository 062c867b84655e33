"""Reset links, lost second factors, closing an account, and invitations."""

import secrets

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, HiddenField, IntegerField, StringField
from wtforms.validators import DataRequired, Length, NumberRange, Regexp

from poker.live.reach import Source
from poker.operations.staff import players
from poker.services.accounts import invitations, recovery
from poker.services.accounts.invitations import LONGEST_NOTE, MOST_DAYS, MOST_PLACES
from poker.services.money import statement
from poker.services.staff import roles
from poker.services.staff.roles import Duty
from poker.text.refusal import Refusal
from poker.web.accounts.entry import derived, link_to
from poker.web.accounts.forms import form_page, refusals_on
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm, trimmed
from poker.web.core.language import _, lazy_, say

blueprint = Area("keys", Duty.MEMBERS)

_ID = f"int(max={statement.NEWEST})"
_PLAYER = f"/players/<{_ID}:user_id>/keys"


class OnceForm(TextForm):
    """Its token comes from `request`, so a second tap makes no second link."""

    request = HiddenField(
        validators=[Regexp(r"[0-9a-f]{24}\Z")], default=lambda: secrets.token_hex(12)
    )

    def token(self, *purpose: object) -> str:
        return derived(*purpose, signed_in().sign_in.id, self.request.data).hex()[:40]

    def renew(self) -> None:
        self.request.data = secrets.token_hex(12)
        if self.request.errors:
            self.form_errors.append(_("That form was damaged. Send it again."))


def _up_to(most: int, label: str, default: int) -> IntegerField:
    fault = lazy_("Type a whole number from 1 to %(most)s.", most=most)
    return IntegerField(label, [NumberRange(1, most, fault)], default=default)


class _InvitationForm(OnceForm):
    note = StringField(lazy_("Who is it for?"), [Length(max=LONGEST_NOTE)], [trimmed])
    # Translators: how many people can sign up with one invitation.
    places = _up_to(MOST_PLACES, lazy_("Places"), 1)
    days = _up_to(MOST_DAYS, lazy_("Days"), 7)


class _PenaltyForm(TextForm):
    reason = StringField(
        lazy_("Reason"), [DataRequired(lazy_("Say why.")), Length(max=200)], [trimmed]
    )
    erases = BooleanField(
        lazy_("They asked for this, so erase their password and e-mail address too")
    )
    sure = BooleanField(
        lazy_("I understand that this cannot be undone"),
        [DataRequired(lazy_("Tick this to go on."))],
    )


@blueprint.route(f"{_PLAYER}/reset", methods=["GET", "POST"])
def issue_reset(user_id: int) -> ResponseReturnValue:
    player, form = handled_player(user_id), OnceForm()
    if form.validate_on_submit():
        with refusals_on(form):
            token = form.token(user_id)
            players.issue_reset_link(site(), signed_in().person.id, user_id, token)
            link = link_to("auth.recovery.reset", token)
            return render_template("staff/accounts/reset_link.html", player=player, link=link)
    form.renew()
    return form_page("staff/accounts/reset.html", form, player=player)


@blueprint.route(f"{_PLAYER}/clear-two-step", methods=["GET", "POST"])
def clear_second_factor(user_id: int) -> ResponseReturnValue:
    player, form = handled_player(user_id), TextForm()
    if form.validate_on_submit():
        with refusals_on(form):
            players.clear_second_factor(site(), signed_in().person.id, user_id)
            flash(_("%(name)s can sign in with only a password.", name=player.name))
            return redirect(f"/staff/players/{user_id}", 303)
    return form_page("staff/accounts/clear.html", form, player=player)


@blueprint.route(f"{_PLAYER}/close", methods=["GET", "POST"])
def close_account(user_id: int) -> ResponseReturnValue:
    player, form = handled_player(user_id), _PenaltyForm()
    if form.validate_on_submit():
        with refusals_on(form):
            by, reason = signed_in().person.id, form.reason.data or ""
            players.close_account(site(), by, user_id, reason, form.erases.data)
            flash(_("The account of %(name)s is closed.", name=player.name))
            return redirect(f"/staff/players/{user_id}", 303)
    with site().database.read() as connection:
        balance = statement.balance(connection, user_id)
    return form_page("staff/accounts/close.html", form, player=player, balance=balance)


@blueprint.route("/invitations", methods=["GET", "POST"])
def invite() -> ResponseReturnValue:
    form, staff_id, now = _InvitationForm(), signed_in().person.id, site().clock.now()
    if form.validate_on_submit():
        terms = invitations.Terms(form.note.data or "", form.places.data or 1, form.days.data or 1)
        players.invite(site(), staff_id, form.token("invitation"), terms)
        flash(_("The invitation is ready to copy, at the top of the list."))
        return redirect(url_for(".invite", _anchor="made"), 303)
    form.renew()
    before = request.args.get("before", 0, type=int)
    with site().database.read() as connection:
        found = invitations.listed(
            connection, before if 0 < before < statement.NEWEST else statement.NEWEST, now
        )
    shown = [(each, link_to("auth.join", each.token)) for each in found[: invitations.PAGE_SIZE]]
    return form_page(
        "staff/accounts/invitations.html", form, shown=shown, has_more=len(found) > len(shown)
    )


@blueprint.get(f"/invitations/<{_ID}:invitation_id>/revoke")
def ask_to_revoke(invitation_id: int) -> ResponseReturnValue:
    with site().database.read() as connection:
        found = invitations.one(connection, invitation_id, site().clock.now())
    if found and found.is_open:
        return render_template("staff/accounts/revoke.html", invitation=found)
    flash(_("That invitation was no longer open."))
    return redirect(url_for(".invite"), 303)


@blueprint.post(f"/invitations/<{_ID}:invitation_id>/revoke")
def revoke_invitation(invitation_id: int) -> ResponseReturnValue:
    was_open = players.revoke_invitation(site(), signed_in().person.id, invitation_id)
    flash(
        _("That invitation is revoked.") if was_open else _("That invitation was no longer open.")
    )
    return redirect(url_for(".invite"), 303)


@blueprint.app_template_global()
def keys_of(user_id: int) -> tuple[recovery.User | None, str]:
    """The account, and why the staff member who is looking may not handle it."""
    with site().database.read() as connection:
        if player := recovery.find(connection, user_id):
            try:
                recovery.check_may_handle(connection, signed_in().person.id, user_id)
            except Refusal as refusal:
                return player, say(refusal.message)
    return player, ""


@blueprint.app_template_global()
def is_the_last_operator() -> bool:
    with site().database.read() as connection:
        return roles.acting_operators(connection, site().clock.now()) == [signed_in().person.id]


@blueprint.app_template_global()
def address_is_configured() -> bool:
    return site().address_source is not Source.LISTENER


def handled_player(user_id: int) -> recovery.User:
    player, refusal = keys_of(user_id)
    if player is None:
        abort(404)
    if refusal:
        abort(403, refusal)
    return player
