"""What the console's pages have in common."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any, Generic, NamedTuple, TypeVar

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import LazyString
from wtforms import StringField, TextAreaField
from wtforms.validators import DataRequired, Length

from poker.services.money.statement import NEWEST, PAGE_SIZE
from poker.services.staff import directory
from poker.services.staff.directory import Player
from poker.services.staff.roles import Role
from poker.services.tables.chat import one_line
from poker.text.refusal import Refusal
from poker.web.core.current import site
from poker.web.core.forms import TextForm, trimmed
from poker.web.core.language import _, ngettext, say

T = TypeVar("T")

LONGEST_LINE = 200
A_PAGE_AND_ONE = PAGE_SIZE + 1  # the extra shows whether there is a next page
_FILTERS = ("q", "show", "player", "staff", "table")  # of all the lists


class Page(NamedTuple, Generic[T]):
    items: Sequence[T]
    first: str | None  # the addresses of other pages
    next: str | None


def paged(found: Sequence[T], argument: str, mark: Callable[[T], object]) -> Page[T]:
    """`found` has up to `A_PAGE_AND_ONE`. The last one's `mark` is the next page's `argument`."""
    kept = {name: text for name, text in request.args.items() if name in _FILTERS}

    def address(**marks: object) -> str:
        values: dict[str, Any] = kept | (request.view_args or {}) | marks
        return url_for(request.endpoint or "", **values)

    items = found[:PAGE_SIZE]
    following = address(**{argument: mark(items[-1])}) if len(found) > PAGE_SIZE else None
    return Page(items, address() if argument in request.args else None, following)


def number_in_address(argument: str) -> int | None:
    text = request.args.get(argument, "")
    if text and not re.fullmatch(r"[0-9]{1,18}", text):
        abort(400, _("In this address, “%(name)s” must be a number.", name=argument))
    return int(text) if text else None


def storable(number: int) -> int:
    """A number from a path. One too large for the database names nothing."""
    return number if number <= NEWEST else abort(404)


def player_or_404(user_id: int) -> Player:
    found = user_or_404(user_id)
    return abort(404) if found.role is Role.TOKEN else found


def user_or_404(user_id: int) -> Player:
    """Or an API token, which the log can be narrowed to."""
    with site().database.read() as connection:
        return directory.player(connection, storable(user_id), site().clock.now()) or abort(404)


def player_in_address(argument: str) -> Player | None:
    return None if (user_id := number_in_address(argument)) is None else user_or_404(user_id)


def line_field(label: str, if_empty: str | None = None, longest: int = LONGEST_LINE) -> StringField:
    checks: list[Any] = [DataRequired(if_empty)] if if_empty else []
    checks.append(Length(max=longest, message=LazyString(_too_long, longest)))
    return StringField(label, checks, [lambda typed: one_line(typed or "")])


def long_text_field(label: str, longest: int) -> TextAreaField:
    fits = Length(max=longest, message=LazyString(_too_long, longest))
    return TextAreaField(label, [fits], [lambda typed: trimmed(typed).replace("\r\n", "\n")])


def done(news: str, address: str) -> ResponseReturnValue:
    flash(news)
    return redirect(address, 303)


def ask_then(
    action: Callable[[], ResponseReturnValue], form: TextForm, template: str, **context: Any
) -> ResponseReturnValue:
    """Show the form until it is valid and the action is not refused."""
    refusal = None
    if form.validate_on_submit():
        try:
            return action()
        except Refusal as error:
            refusal = say(error.message)
    page = render_template(template, form=form, refusal=refusal, **context)
    return page, 422 if form.is_submitted() else 200


def ago(at: datetime) -> str:
    """For what is refreshed in place, where no script turns a time into the reader's own."""
    passed = site().clock.now() - at
    if passed.days > 0:
        return ngettext("%(count)s day ago", "%(count)s days ago", passed.days)
    if (hours := passed // timedelta(hours=1)) > 0:
        return ngettext("%(count)s hour ago", "%(count)s hours ago", hours)
    if (minutes := passed // timedelta(minutes=1)) > 0:
        return ngettext("%(count)s minute ago", "%(count)s minutes ago", minutes)
    return _("just now")


def _too_long(longest: int) -> str:
    return ngettext(
        "Use at most %(count)s character.", "Use at most %(count)s characters.", longest
    )
