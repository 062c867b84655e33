"""Picking a language, and remembering it in the browser and on the account."""

import re
from contextlib import suppress
from datetime import timedelta
from urllib.parse import quote, unquote, urlsplit

from flask import abort, current_app, g, redirect, request
from flask_babel import refresh
from flask_login import current_user
from flask_wtf.csrf import CSRFError
from werkzeug import Response

from poker.operations import accounts
from poker.services.accounts.sign_ins import SignIn
from poker.store.database import WriteFailed
from poker.text.language import language_of, offered
from poker.web.core import cookies, security
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.language import COOKIE, _, current_language, picked_language

KEPT_FOR = timedelta(days=365)
# To a browser, a second slash or a backslash would begin another site's name.
_OWN_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")

blueprint = Area("language", Who.DOOR)
blueprint.add_app_template_global(offered, "offered_languages")
blueprint.add_app_template_global(picked_language)


@blueprint.post("/language")
@security.checks_its_own_token
def pick() -> Response:
    """A visitor's form has no token, or every page would have to give them a cookie."""
    if current_user.is_authenticated:
        security.check_token()
    elif security.is_from_another_host():
        raise CSRFError
    language = language_of(request.form["language"])
    if request.form["language"] and not language:
        abort(400, _("The site does not have that language."))
    tag = language.tag if language else ""
    if current_user.is_authenticated:
        accounts.save_preferences(site(), signed_in().person.id, {"language": tag})
    response = redirect(_page_at(request.form.get("next", "")) or _page_before() or "/", 303)
    _keep_in_browser(response, tag)
    return response


@blueprint.app_template_global()
def page_to_come_back_to() -> str:
    """The page in hand, or the one before if this is only a form's answer.

    An error page names none, so that a hidden game's is the same as that of no game.
    """
    if "is_error_page" in g:
        return ""
    query = quote(request.query_string, safe="%&=+")
    return _page_at(quote(request.path) + (query and f"?{query}")) or _page_before()


def bring_into_account(sign_in: SignIn) -> None:
    """As a browser signs in. What it picked before goes to an account that has no pick."""
    refresh()
    changes = {"last_language": current_language().tag}
    if not sign_in.preferences.language and (picked := language_of(request.cookies.get(COOKIE))):
        changes = dict.fromkeys(("language", "last_language"), picked.tag)
    _save(sign_in, changes)


@blueprint.after_app_request
def _note(response: Response) -> Response:
    """At each whole page, so that mail can follow, and signing out changes no language."""
    sign_in: SignIn | None = g.get("sign_in")
    is_page = response.status_code == 200 and response.mimetype == "text/html"
    if sign_in and is_page and "HX-Request" not in request.headers:
        _save(sign_in, {"last_language": current_language().tag})
        if (picked := sign_in.preferences.language) not in (None, request.cookies.get(COOKIE, "")):
            _keep_in_browser(response, picked or "")
    return response


def _save(sign_in: SignIn, changes: dict[str, str]) -> None:
    if any(getattr(sign_in.preferences, name) != tag for name, tag in changes.items()):
        with suppress(WriteFailed):
            accounts.save_preferences(site(), sign_in.person.id, changes)


def _keep_in_browser(response: Response, tag: str) -> None:
    cookies.keep(response, COOKIE, tag, KEPT_FOR if tag else timedelta())


def _page_before() -> str:
    with suppress(ValueError):
        before = urlsplit(request.referrer or "")
        if before.netloc == request.host:
            return _page_at(before._replace(scheme="", netloc="").geturl())
    return ""


def _page_at(address: str) -> str:
    """Empty unless a browser can open one of this site's pages there."""
    routes, path = current_app.url_map.bind(""), unquote(address.partition("?")[0])
    return address if _OWN_ADDRESS.fullmatch(address) and routes.test(path, "GET") else ""
