"""The language of the request in hand, and a view's text in it."""

from contextlib import suppress

from flask import Flask, Response, request
from flask_babel import Babel, LazyString, get_locale
from flask_login import current_user
from jinja2 import pass_context
from jinja2.runtime import Context
from sqlalchemy.exc import SQLAlchemyError
from werkzeug import Request

from poker.text.language import ENGLISH, PSEUDO, Language, language_of, offered
from poker.text.message import Text
from poker.text.words import words
from poker.web.core.current import is_socket_request, signed_in
from poker.web.core.marked_text import MarkedText, globals_for

COOKIE = "language"


def set_up(app: Flask) -> None:
    # Live parts are drawn outside any request, so templates get their text from `MarkedText`.
    Babel(app, configure_jinja=False, locale_selector=lambda: _choose().locale)
    app.after_request(_add_headers)
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.newstyle_gettext = True  # type: ignore[attr-defined]
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(globals_for(current_language))
    app.add_template_filter(socket_address)


def keep_to_english(app: Flask) -> None:
    Babel(app, configure_jinja=False)


def current_language() -> Language:
    locale = get_locale()
    return next((each for each in (*offered(), PSEUDO) if each.locale is locale), ENGLISH)


def language_of_browser(asked: Request) -> Language:
    """For a request that is refused before the site knows who sent it."""
    return language_of(asked.cookies.get(COOKIE)) or _accepted_by(asked)


def say(text: Text | None) -> str:
    """A message from any other layer."""
    return words(text, current_language())


_marked = MarkedText(current_language)
_, ngettext, pgettext = _marked.gettext, _marked.ngettext, _marked.pgettext


def lazy_(text: str, /, **values: object) -> str:
    """For what is made before any request, as a field's label is. It is not escaped."""
    lazy: str = LazyString(_, text, **values)
    return lazy


def lazy_say(text: Text) -> str:
    lazy: str = LazyString(say, text)
    return lazy


@pass_context  # or it could be worked out once, as the template is compiled
def socket_address(context: Context, path: str) -> str:
    """A socket keeps to its page's language, which some browsers leave out of a handshake."""
    return path + f"{'&' if '?' in path else '?'}language={current_language().tag}"


def picked_language() -> Language | None:
    """The account's pick, or else this browser's. None for whoever follows their browser."""
    tag = None
    with suppress(SQLAlchemyError):  # the page that tells of that needs a language too
        tag = signed_in().sign_in.preferences.language if current_user.is_authenticated else None
    return language_of(request.cookies.get(COOKIE) if tag is None else tag)


def _choose() -> Language:
    of_page = language_of(request.args.get("language")) if is_socket_request() else None
    return of_page or picked_language() or _accepted_by(request)


def _accepted_by(asked: Request) -> Language:
    tags = (tag for tag, quality in asked.accept_languages if quality)
    return next(filter(None, map(language_of, tags)), ENGLISH)


def _add_headers(response: Response) -> Response:
    if response.mimetype == "text/html":
        response.vary.add("Accept-Language")
    return response
