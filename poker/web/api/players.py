"""Players, their balances, and the links that let them in."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Annotated

from marshmallow import Schema
from msgspec import Meta, Struct

from poker.operations import api
from poker.operations.staff import balances, members
from poker.operations.staff import players as acting
from poker.services import notes
from poker.services.accounts import age, emails, links, users
from poker.services.accounts.links import Purpose
from poker.services.api import players
from poker.services.api.players import Player, Transaction
from poker.services.api.shapes import Page, Window
from poker.services.members import welcome
from poker.services.money import cashier, staff_cashier
from poker.services.protection.restrictions import Kind
from poker.services.staff.roles import Scope
from poker.services.staff.sanctions import Order
from poker.text.message import Message
from poker.web.api import idempotency, inputs
from poker.web.api.access import require, token
from poker.web.api.errors import Rejection
from poker.web.api.inputs import ID, PageQuery
from poker.web.api.resource import Resource, or_404
from poker.web.core.current import site

blueprint = Resource("Players", "Everyone with an account. The guests of home games are left out.")

PLAYER = f"/players/<{ID}:id>"
LONGEST_SUSPENSION = 10 * 366 * 24  # hours


class Link(Struct):
    url: Annotated[str, Meta(description="It works once. Give it to that player alone.")]
    expires_at: datetime


class PlayerQuery(PageQuery):
    name = inputs.text(100, "Only the player with this username, in any case.")


class NewPlayer(Schema):
    name = inputs.text(100, "Their username.", "Ada", required=True)
    email = inputs.text(emails.LONGEST, "For a reset of their password.", load_default="")


class NewAdjustment(Schema):
    change = inputs.number(
        -cashier.LARGEST, cashier.LARGEST, "In cents. Below zero takes money.", 2500, required=True
    )
    reason = inputs.note("The player reads it.", "League prize", required=True)


class Reasons(Schema):
    reason = inputs.note("For the staff log.", "Dues are unpaid", required=True)
    message = inputs.note("For the player.", load_default="")


class Suspension(Reasons):
    hours = inputs.number(1, LONGEST_SUSPENSION, "Without it, until it is lifted.")


@blueprint.reads("/players", PlayerQuery)
def list_players(window: Window, name: str | None = None) -> Page[Player]:
    """List players, the newest first"""
    with site().database.read() as connection:
        named = None if name is None else users.credentials(connection, name)
        ids = None if name is None else [named.id] if named else []
        return players.listed(connection, ids, window, site().clock.now())


@blueprint.changes("/players", Scope.PLAYERS, NewPlayer, key="required", status=201)
def create_player(name: str, email: str) -> Player:
    """Create a player

    They have no password yet, and come in by a welcome link or a sign-in link. With play money,
    they get the starting balance.
    """
    return get_player(api.add_player(site(), token().id, name, email, idempotency.key()))


@blueprint.reads(PLAYER)
def get_player(id: int) -> Player:
    """Get a player"""
    with site().database.read() as connection:
        return or_404(players.one(connection, id, site().clock.now()))


@blueprint.reads(f"{PLAYER}/transactions", PageQuery)
def list_transactions(id: int, window: Window) -> Page[Transaction]:
    """List a player's transactions, the newest first"""
    with site().database.read() as connection:
        return players.transactions(connection, get_player(id).id, window)


@blueprint.changes(f"{PLAYER}/adjustments", Scope.MONEY, NewAdjustment, key="required", status=201)
def adjust_balance(id: int, change: int, reason: str) -> Transaction:
    """Add to a player's balance, or take from it"""
    key = idempotency.key()
    adjustment = staff_cashier.Adjustment(token().id, get_player(id).id, change, reason, key)
    with suppress(staff_cashier.AlreadyAdjusted):
        balances.adjust(site(), adjustment)
    with site().database.read() as connection:
        made = players.transaction_of(connection, id, staff_cashier.key_of(adjustment))
    if made.change != change:
        raise Rejection(422, "key_reused")
    return made


@blueprint.changes(f"{PLAYER}/suspend", Scope.PLAYERS, Suspension, key="optional")
def suspend_player(id: int, reason: str, message: str, hours: int | None = None) -> Player:
    """Suspend a player

    They leave their seat after the hand in play, and are withdrawn from tournaments that have not
    started. If they are suspended already, it is refused.
    """
    length = timedelta(hours=hours) if hours else None
    acting.restrict(site(), _order(id, reason, message), Kind.SUSPENSION, length)
    return get_player(id)


@blueprint.changes(f"{PLAYER}/unsuspend", Scope.PLAYERS, Reasons, key="optional")
def unsuspend_player(id: int, reason: str, message: str) -> Player:
    """Lift a player's suspension"""
    acting.lift(site(), _order(id, reason, message), Kind.SUSPENSION)
    return get_player(id)


@blueprint.changes(f"{PLAYER}/welcome-link", Scope.PLAYERS, key="unused", status=201)
def make_welcome_link(id: int) -> Link:
    """Make a link with which a new player sets a password

    Only while they have none. It replaces any earlier one. Once they have come in by a sign-in
    link, it needs the scope `sign-in` too, since it opens an account that is in use.
    """
    get_player(id)
    with site().database.read() as connection:
        is_in_use = age.is_confirmed(connection, id) and welcome.has_no_password(connection, id)
    if is_in_use:
        require(Scope.SIGN_IN)
    secret = members.renew_welcome_link(site(), token().id, id)
    return _link(f"/welcome/{secret}", Purpose.WELCOME)


@blueprint.changes(f"{PLAYER}/sign-in-link", Scope.SIGN_IN, key="unused", status=201)
def make_sign_in_link(id: int) -> Link:
    """Make a link that signs a player in

    Never one of the staff. Send their browser to it at once: it lasts five minutes, and replaces
    any earlier one.
    """
    secret = api.make_sign_in_link(site(), token().id, get_player(id).id)
    return _link(f"/enter/{secret}", Purpose.SIGN_IN)


def _order(id: int, reason: str, message: str) -> Order:
    said = notes.tidy(reason, Message("reason_needed")), notes.tidy(message)
    return Order(token().id, get_player(id).id, *said, site().clock.now())


def _link(path: str, purpose: Purpose) -> Link:
    return Link(site().address + path, site().clock.now() + links.LASTS[purpose])
