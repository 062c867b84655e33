"""The site's own settings."""

from dataclasses import replace
from types import SimpleNamespace

from flask import url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, IntegerField, RadioField, SelectChoice, StringField
from wtforms.validators import NumberRange

from poker.operations.staff import whole_site
from poker.rules.units import check_symbol
from poker.services.staff.roles import Duty
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.edit_form import EditForm
from poker.web.core.forms import passes, trimmed
from poker.web.core.language import _, lazy_, pgettext
from poker.web.protection.policies import POLICIES
from poker.web.staff.pages import ask_then, done, line_field, long_text_field

blueprint = Area("settings", Duty.SETTINGS, "/settings")

LONGEST_INSTRUCTIONS = 2000
LONGEST_POLICY = 15_000  # so that it fits in a request, at four bytes a character
MOST_GAMES_PER_HOST = 100


def _ways_to_sign_up() -> list[SelectChoice]:
    return [
        SelectChoice("open", pgettext("sign-up", "Open")),
        SelectChoice("approval", _("By approval")),
        SelectChoice("invitation", _("By invitation")),
        SelectChoice("closed", pgettext("sign-up", "Closed")),
    ]


class SettingsForm(EditForm):
    name = line_field(lazy_("Site name"), lazy_("Give the site a name."), longest=30)
    currency = StringField(lazy_("Currency symbol"), [passes(check_symbol)], [trimmed])
    sign_up = RadioField(lazy_("Sign-up"), choices=_ways_to_sign_up)
    staff_need_totp = BooleanField(lazy_("Require two-step sign-in (TOTP) of staff"))
    allows_uploads = BooleanField(lazy_("Let players upload pictures"))
    home_games = BooleanField(lazy_("Let players host games"))
    guests = BooleanField(lazy_("Let guests join without an account"))
    games_per_host = IntegerField(
        lazy_("Open games for each host"),
        [
            NumberRange(
                1,
                MOST_GAMES_PER_HOST,
                lazy_("Choose from 1 to %(most)s.", most=MOST_GAMES_PER_HOST),
            )
        ],
    )
    cashier_instructions = long_text_field(lazy_("Cashier instructions"), LONGEST_INSTRUCTIONS)


class PolicyForm(EditForm):
    text = long_text_field(lazy_("Text"), LONGEST_POLICY)


@blueprint.route("", methods=["GET", "POST"])
def settings() -> ResponseReturnValue:
    stored = site().settings
    shown = replace(stored, home_games=stored.allows_home_games, guests=stored.guests is not False)
    form = SettingsForm(shown)
    del form["guests" if stored.is_real_money else "cashier_instructions"]

    def save() -> ResponseReturnValue:
        typed = {field.name: field.data for field in form if not field.flags.hidden}
        changes = {name: value for name, value in typed.items() if value != getattr(shown, name)}
        whole_site.change_settings(site(), signed_in().person.id, **changes)
        return done(_("Saved."), url_for(".settings"))

    machine = {"address": site().whole_address(), "mail": site().config.smtp_host}
    return ask_then(save, form, "staff/site/settings.html", policies=POLICIES, **machine)


@blueprint.route('/<any(terms, "responsible-gambling"):page>', methods=["GET", "POST"])
def policy(page: str) -> ResponseReturnValue:
    edited = POLICIES[page]
    form = PolicyForm(SimpleNamespace(text=edited.text))

    def save() -> ResponseReturnValue:
        # The standard wording is stored as none, so that a later version can improve it.
        text = "" if form.text.data == edited.standard_text else form.text.data
        whole_site.change_settings(site(), signed_in().person.id, **{edited.setting: text})
        return done(_("Saved. This is what players now read."), edited.path)

    return ask_then(save, form, "staff/site/policy.html", policy=edited)
