"""Deposits and withdrawals."""

from collections.abc import Callable

from marshmallow import Schema

from poker.live.site import Site
from poker.operations.staff import balances
from poker.services import notes
from poker.services.api import cash_requests
from poker.services.api.cash_requests import CashRequest
from poker.services.api.shapes import Page, Window
from poker.services.money.cash_requests import State
from poker.services.staff.roles import Scope
from poker.web.api import inputs
from poker.web.api.access import token
from poker.web.api.inputs import ID, PageQuery
from poker.web.api.resource import Resource, or_404
from poker.web.core.current import site

blueprint = Resource(
    "Cash requests", "Deposits and withdrawals, which players ask for with real money."
)

REQUEST = f"/cash-requests/<{ID}:id>"


class CashRequestQuery(PageQuery):
    state = inputs.choice(State)
    user_id = inputs.id_in_query("Only this player's.", data_key="player_id")


class Confirmation(Schema):
    reference = inputs.note("Of the payment. The player reads it.", "TRF-20481", required=True)


class Rejecting(Schema):
    reason = inputs.note("The player reads it.", "No payment arrived", required=True)


@blueprint.reads("/cash-requests", CashRequestQuery)
def list_cash_requests(window: Window, **wanted: object) -> Page[CashRequest]:
    """List cash requests, the newest first"""
    with site().database.read() as connection:
        return cash_requests.listed(connection, window, **wanted)


@blueprint.reads(REQUEST)
def get_cash_request(id: int) -> CashRequest:
    """Get a cash request"""
    with site().database.read() as connection:
        return or_404(cash_requests.one(connection, id))


@blueprint.changes(f"{REQUEST}/start-paying", Scope.MONEY, key="required")
def start_paying(id: int) -> CashRequest:
    """Lock a withdrawal before paying it

    From then on the player cannot cancel it. Send the money only once this has succeeded: it
    succeeds once at most, so that two programs cannot both pay.
    """
    balances.start_paying(site(), token().id, get_cash_request(id).id)
    return get_cash_request(id)


@blueprint.changes(f"{REQUEST}/stop-paying", Scope.MONEY, key="required")
def stop_paying(id: int) -> CashRequest:
    """Unlock a withdrawal for which no money was sent"""
    if get_cash_request(id).state is not State.PENDING:
        balances.stop_paying(site(), token().id, id)
    return get_cash_request(id)


@blueprint.changes(f"{REQUEST}/confirm", Scope.MONEY, Confirmation, key="required")
def confirm_cash_request(id: int, reference: str) -> CashRequest:
    """Confirm that a deposit has arrived, or that a withdrawal is paid"""
    return _settle(id, State.CONFIRMED, reference, balances.confirm)


@blueprint.changes(f"{REQUEST}/reject", Scope.MONEY, Rejecting, key="required")
def reject_cash_request(id: int, reason: str) -> CashRequest:
    """Reject a cash request

    A withdrawal goes back to the player's balance.
    """
    return _settle(id, State.REJECTED, reason, balances.reject)


def _settle(
    id: int, state: State, note: str, operation: Callable[[Site, int, int, str], object]
) -> CashRequest:
    found = get_cash_request(id)
    if (found.state, found.staff_note) != (state, notes.tidy(note)):
        operation(site(), token().id, id, note)
    return get_cash_request(id)
