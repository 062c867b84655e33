"""Errors, told as pages, or as a dialog when htmx asked."""

import logging

from flask import Blueprint, Response, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import BadHost, HTTPException, SecurityError

from poker.live.runners.tournaments import Unreadable
from poker.store.database import WriteFailed
from poker.web.core import security
from poker.web.core.access import NeedsAccount, SiteClosed
from poker.web.sockets import socket_trouble
from poker.web.sockets.socket_trouble import HostChanged, UpgradeDropped

log = logging.getLogger(__name__)
blueprint = Blueprint("errors", __name__)


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, BadHost | SecurityError):
        return error  # without a usable host name, a page's links cannot be built
    if isinstance(error, HostChanged | UpgradeDropped):
        socket_trouble.report(error)
    page = _page(error.name, error.description or "")
    return page, error.code or 500, error.get_headers()


@blueprint.app_errorhandler(404)
def not_found(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error.response, Response):
        return error.response
    return _page("Nothing here", "There is no page or table at this address."), 404


@blueprint.app_errorhandler(SiteClosed)
def closed(error: SiteClosed) -> ResponseReturnValue:
    return _page("Closed for now", error.description, "closed.html"), 503


@blueprint.app_errorhandler(NeedsAccount)
def needs_account(error: NeedsAccount) -> ResponseReturnValue:
    return _page("That takes an account", error.description, "guests/sign_up_first.html"), 403


@blueprint.app_errorhandler(CSRFError)
def stale_form(error: CSRFError) -> ResponseReturnValue:
    # Over HTTPS the check compares hosts. The browser tells our own page from another site's.
    if security.is_from_another_host() and request.headers.get("Sec-Fetch-Site") == "same-origin":
        return http_error(HostChanged())
    ways_in = "auth.sign_in", "auth.code", "auth.sign_up", "auth.join"
    if request.endpoint in ways_in and current_user.is_authenticated:
        # Signing in from another tab replaced the token, and did what this form was for.
        return redirect(url_for("auth.sign_in", next=request.args.get("next")), 303)
    message = "Nothing was changed. Open the page afresh and try again. The site needs cookies."
    return _page("That form has expired", message), 400


@blueprint.app_errorhandler(Unreadable)
def unreadable(error: Unreadable) -> ResponseReturnValue:
    message = (
        "What is stored of it is damaged. The site's operator can run fairfelt audit to see how."
    )
    return _page("This tournament cannot be read", message), 503


@blueprint.app_errorhandler(WriteFailed)
def cannot_save(error: WriteFailed) -> ResponseReturnValue:
    log.error("Cannot save: %s", error)
    return _page("The site cannot save just now", "Nothing was changed. Try again soon."), 503


def _page(title: str, message: str, whole_page: str = "error.html") -> str:
    socket_trouble.note_refusal(message)
    g.is_error_page = True
    template = "dialog.html" if "HX-Request" in request.headers else whole_page
    return render_template(template, title=title, message=message)
