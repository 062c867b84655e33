"""Those who wait, while sign-up is by approval."""

from poker.operations.staff import applications as deciding
from poker.services.api import applications
from poker.services.api.applications import Application
from poker.services.api.players import Player
from poker.services.api.shapes import Page, Window
from poker.services.staff.roles import Scope
from poker.services.webhooks.news import Nothing
from poker.web.api.access import token
from poker.web.api.inputs import ID, PageQuery
from poker.web.api.players import get_player
from poker.web.api.resource import Resource, or_404
from poker.web.core.current import site

blueprint = Resource("Applications", "People who wait for approval. They are not players yet.")

APPLICATION = f"/applications/<{ID}:id>"


@blueprint.reads("/applications", PageQuery)
def list_applications(window: Window) -> Page[Application]:
    """List the applications that wait, the newest first"""
    with site().database.read() as connection:
        return applications.listed(connection, window)


@blueprint.reads(APPLICATION)
def get_application(id: int) -> Application:
    """Get an application, while it waits"""
    with site().database.read() as connection:
        return or_404(applications.one(connection, id))


@blueprint.changes(f"{APPLICATION}/approve", Scope.PLAYERS, key="required", status=201)
def approve_application(id: int) -> Player:
    """Approve an application

    It makes their account. With play money, they get the starting balance.
    """
    return get_player(deciding.approve(site(), token().id, id))


@blueprint.changes(f"{APPLICATION}/decline", Scope.PLAYERS, key="optional")
def decline_application(id: int) -> Nothing:
    """Decline an application

    It frees the name, and erases what they gave.
    """
    deciding.decline(site(), token().id, id)
    return Nothing()
