"""The operator's Branding page."""

from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from poker.operations.staff import branding, whole_site
from poker.services.branding.palette import Theme, is_lighter, read_colour
from poker.services.people.upload_limits import MOST_MEGABYTES
from poker.services.staff.roles import Duty
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.branding import markdown
from poker.web.branding.forms import BrandingForm
from poker.web.branding.serving import palette
from poker.web.core import security
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm
from poker.web.core.language import say
from poker.web.people import picker
from poker.web.staff.pages import ask_then, done

blueprint = Area("branding", Duty.SETTINGS, "/staff/settings/branding")
blueprint.add_app_template_filter(markdown.as_html, "markdown")
blueprint.add_app_template_filter(markdown.as_summary, "summary")


@blueprint.context_processor
def _for_page() -> dict[str, Any]:
    return {"most_megabytes": MOST_MEGABYTES, "adjustment": _adjustment}


@blueprint.route("", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    form, by, before = BrandingForm(site().settings), signed_in().person.id, site().settings.accent

    def save() -> ResponseReturnValue:
        accent = read_colour(form.accent.data or "")
        whole_site.change_settings(site(), by, accent=accent, welcome=form.welcome.data)
        branding.set_links(site(), by, form.chosen_links)
        if accent not in ("", before) and any(theme["violet"] != accent for theme in palette()):
            return _done(Message("branding_saved_adjusted"))
        return _done(Message("branding_saved"))

    return ask_then(save, form, "branding/page.html")


@blueprint.route("/logo", methods=["GET", "POST"])
@security.checks_its_own_token
def upload_logo() -> ResponseReturnValue:
    if request.method != "POST":  # the address that a refusal leaves in the browser
        return redirect(url_for(".page"))
    by = signed_in().person.id
    try:
        with site().darkroom.place_for(by):
            branding.set_logo(site(), by, picker.sent_file())
    except RequestEntityTooLarge:
        return _refuse_logo(picker.TOO_LARGE), 413
    except Refusal as refusal:
        return _refuse_logo(refusal.message), 422
    return _done(Message("logo_saved"))


@blueprint.route("/logo/remove", methods=["GET", "POST"])
def remove_logo() -> ResponseReturnValue:
    def remove() -> ResponseReturnValue:
        branding.remove_logo(site(), signed_in().person.id)
        return _done(Message("logo_removed"))

    return ask_then(remove, TextForm(), "branding/remove_logo.html")


def _refuse_logo(why: Message) -> str:
    return render_template("branding/page.html", form=BrandingForm(site().settings), bad_logo=why)


def _adjustment(theme: Theme) -> Message:
    accent, shown = site().settings.accent, theme["violet"]
    if shown == accent:
        return Message("accent_as_chosen")
    if is_lighter(shown, than=accent):
        return Message("accent_lightened", colour=shown)
    return Message("accent_darkened", colour=shown)


def _done(news: Message) -> ResponseReturnValue:
    return done(say(news), url_for(".page"))
