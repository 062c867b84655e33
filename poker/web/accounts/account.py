"""A player's own pages, and their balance in every page's header."""

from typing import Any

from flask import Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_login import current_user

from poker.live.channels.channel import NOBODY, Parts
from poker.operations import accounts
from poker.services.accounts import preferences
from poker.services.accounts.preferences import Preferences
from poker.table.settings import Kind
from poker.web.core.access import Area, Who, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.forms import PreferencesForm
from poker.web.core.language import _
from poker.web.money.statements import SHEET, download, sheet_of, statement_of
from poker.web.sockets.receiving import attend, sock

blueprint = Area("account", Who.GUESTS, "/account")


@blueprint.get("")
def overview() -> str:
    return render_template("accounts/account.html")


@blueprint.get("/transactions")
@open_to(Who.PLAYERS)
def transactions() -> str:
    return render_template("money/transactions.html", **statement_of(signed_in().person.id))


@blueprint.get(f"/{SHEET}")
@open_to(Who.PLAYERS)
def spreadsheet(sheet: str) -> Response:
    return download(sheet_of(signed_in().person.id, sheet))


@blueprint.post("/preferences")
def save_preferences() -> ResponseReturnValue:
    form, user_id = PreferencesForm(), signed_in().person.id
    typed = {field.name: field.data for field in form if not field.flags.hidden}
    only = request.form.get("only")  # the one that was changed, on a page that may be old
    if not form.validate() or only not in (None, *typed):
        abort(400, _("That form is damaged. Reload the page and try again."))
    changes = {only: typed[only]} if only else typed
    accounts.save_preferences(site(), user_id, changes)
    return "", 204


@sock.route("/ws", bp=blueprint)  # type: ignore[untyped-decorator]
def updates(websocket: Any) -> None:
    """For pages with no socket of their own, so that a table can call its player back."""
    attend(websocket)


@blueprint.app_template_global()
def own_parts(sitting_at: str = "") -> Parts:
    person_id = signed_in().person.id if current_user.is_authenticated else NOBODY
    return site().online.parts(person_id, sitting_at=sitting_at)


@blueprint.app_template_global()
def is_house_table(table_id: str) -> bool:
    runner = site().tables.get(table_id)
    return runner is not None and runner.table.settings.kind is Kind.HOUSE


@blueprint.app_template_global()
def own_preferences() -> Preferences:
    """A theme that was chosen as a visitor holds until the account has its own."""
    theme = request.cookies.get("theme", "")
    as_visitor = Preferences(theme=theme) if theme in preferences.THEMES else Preferences()
    if not current_user.is_authenticated:
        return as_visitor
    with site().database.read() as connection:
        return preferences.load(connection, signed_in().person.id, as_visitor)


blueprint.add_app_template_global(lambda: preferences.THEMES, "themes")


@blueprint.app_template_global()
def preferences_form() -> PreferencesForm:
    return PreferencesForm(own_preferences())
