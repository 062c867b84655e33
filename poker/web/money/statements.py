"""What players' and staff's pages of money share: paging, and CSV downloads."""

from typing import Any

from flask import Response, abort, request

from poker.services.money import money_sheets, statement
from poker.services.money.spreadsheets import Sheet
from poker.text.refusal import Refusal
from poker.web.branding.file_names import attach
from poker.web.core.current import signed_in, site
from poker.web.core.language import say

# For a rule, as in f"/<{ID}:user_id>": SQLite cannot look up a larger number.
ID = f"int(max={statement.NEWEST})"
SHEET = "<any(transactions, rake):sheet>.csv"


def page_mark(argument: str, otherwise: int = statement.NEWEST) -> int:
    wanted = request.args.get(argument, 0, type=int)
    return wanted if 0 < wanted < statement.NEWEST else otherwise


def statement_of(user_id: int) -> dict[str, Any]:
    """The pages of transactions and of rake that the address asks for."""
    with site().database.read() as connection:
        return {
            "moves": statement.transactions(connection, user_id, page_mark("before")),
            "raked": statement.raked_hands(connection, user_id, page_mark("before_hand")),
        }


def sheet_of(user_id: int, name: str) -> Sheet:
    return (money_sheets.own_rake if name == "rake" else money_sheets.own_transactions)(user_id)


def download(sheet: Sheet, prefix: str = "") -> Response:
    asker = signed_in().person.id
    response = Response(site().spreadsheets.stream(sheet, asker), mimetype="text/csv")
    attach(response, f"{prefix}{sheet.name}.csv")
    try:
        response.call_on_close(site().exports.admit(asker))
    except Refusal as refusal:
        abort(429, say(refusal.message))
    return response
