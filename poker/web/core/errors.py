"""Errors, told as pages, or as a dialog when htmx asked."""

import logging

from flask import Blueprint, Response, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import BadHost, HTTPException, SecurityError, default_exceptions

from poker.live.runners.tournaments import Unreadable
from poker.store.database import WriteFailed
from poker.web.core import security
from poker.web.core.access import NeedsAccount, SiteClosed
from poker.web.core.language import _, lazy_
from poker.web.sockets import socket_trouble
from poker.web.sockets.socket_trouble import HostChanged, UpgradeDropped

log = logging.getLogger(__name__)
blueprint = Blueprint("errors", __name__)

# In place of werkzeug's names and descriptions, which it has only in English.
_OF_STATUS = {
    400: (
        lazy_("Bad Request"),
        lazy_("The site could not understand that. Reload the page and try again."),
    ),
    401: (lazy_("Unauthorized"), lazy_("Sign in first.")),
    403: (lazy_("Forbidden"), lazy_("You do not have the permission to open this page.")),
    405: (lazy_("Method Not Allowed"), lazy_("This address cannot be used in that way.")),
    409: (
        lazy_("Conflict"),
        lazy_("Something has changed meanwhile. Reload the page and try again."),
    ),
    413: (lazy_("Request Entity Too Large"), lazy_("That is more than the site can take at once.")),
    429: (lazy_("Too Many Requests"), lazy_("Wait a moment, and try again.")),
    500: (lazy_("Internal Server Error"), lazy_("The site failed, and could not finish that.")),
    503: (lazy_("Service Unavailable"), lazy_("The site cannot do that just now. Try again soon.")),
}


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, BadHost | SecurityError):
        return error  # without a usable host name, a page's links cannot be built
    if isinstance(error, HostChanged | UpgradeDropped):
        socket_trouble.report(error)
    page = _page(*_in_words(error))
    return page, error.code or 500, error.get_headers()


@blueprint.app_errorhandler(404)
def not_found(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error.response, Response):
        return error.response
    return _page(_("Nothing here"), _("There is no page or table at this address.")), 404


@blueprint.app_errorhandler(SiteClosed)
def closed(error: SiteClosed) -> ResponseReturnValue:
    return _page(_("Closed for now"), error.description, "closed.html"), 503


@blueprint.app_errorhandler(NeedsAccount)
def needs_account(error: NeedsAccount) -> ResponseReturnValue:
    return _page(_("That takes an account"), error.description, "guests/sign_up_first.html"), 403


@blueprint.app_errorhandler(CSRFError)
def stale_form(error: CSRFError) -> ResponseReturnValue:
    # Over HTTPS the check compares hosts. The browser tells our own page from another site's.
    if security.is_from_another_host() and request.headers.get("Sec-Fetch-Site") == "same-origin":
        return http_error(HostChanged())
    ways_in = "auth.sign_in", "auth.code", "auth.sign_up", "auth.join"
    if request.endpoint in ways_in and current_user.is_authenticated:
        # Signing in from another tab replaced the token, and did what this form was for.
        return redirect(url_for("auth.sign_in", next=request.args.get("next")), 303)
    message = _("Nothing was changed. Open the page afresh and try again. The site needs cookies.")
    return _page(_("That form has expired"), message), 400


@blueprint.app_errorhandler(Unreadable)
def unreadable(error: Unreadable) -> ResponseReturnValue:
    message = _(
        "What is stored of it is damaged. The site's operator can run fairfelt audit to see how."
    )
    return _page(_("This tournament cannot be read"), message), 503


@blueprint.app_errorhandler(WriteFailed)
def cannot_save(error: WriteFailed) -> ResponseReturnValue:
    log.error("Cannot save: %s", error)
    return _page(_("The site cannot save just now"), _("Nothing was changed. Try again soon.")), 503


def _in_words(error: HTTPException) -> tuple[str, str]:
    status = error.code or 500
    title, message = _OF_STATUS.get(status) or _OF_STATUS[400 if status < 500 else 500]
    usual = default_exceptions[status]()
    is_described = error.description and error.description != usual.description
    return (
        title if error.name == usual.name else error.name,
        str(error.description) if is_described else message,
    )


def _page(title: str, message: str, whole_page: str = "error.html") -> str:
    socket_trouble.note_refusal(str(message))
    g.is_error_page = True
    template = "dialog.html" if "HX-Request" in request.headers else whole_page
    return render_template(template, title=title, message=message)
