"""Groups, for which a table or a tournament can be kept."""

from marshmallow import Schema, fields

from poker.operations.staff import groups as acting
from poker.services.api import groups
from poker.services.api.groups import Group
from poker.services.api.shapes import Page, Person, Window
from poker.services.groups import changing, membership
from poker.services.money.statement import NEWEST
from poker.services.staff.roles import Scope
from poker.web.api import inputs
from poker.web.api.access import token
from poker.web.api.inputs import ID, PageQuery
from poker.web.api.players import get_player
from poker.web.api.resource import Resource, or_404
from poker.web.core.current import site

blueprint = Resource("Groups", "Staff make them in the console.")

GROUP = f"/groups/<{ID}:id>"


class NewMember(Schema):
    player_id = inputs.number(1, NEWEST, example=1, required=True)


def group_field() -> fields.String:
    about = "The name of the group whose members alone may play. Without it, everyone may."
    return inputs.text(changing.LONGEST_NAME, about, allow_none=True)


def id_of_group(name: str | None) -> int | None:
    with site().database.read() as connection:
        return None if name is None else membership.named(connection, name).id


@blueprint.reads("/groups", PageQuery)
def list_groups(window: Window) -> Page[Group]:
    """List groups, by name"""
    with site().database.read() as connection:
        return groups.listed(connection, window)


@blueprint.reads(GROUP)
def get_group(id: int) -> Group:
    """Get a group"""
    with site().database.read() as connection:
        return or_404(groups.one(connection, id))


@blueprint.reads(f"{GROUP}/members", PageQuery)
def list_group_members(id: int, window: Window) -> Page[Person]:
    """List a group's members, the newest account first"""
    with site().database.read() as connection:
        return groups.members(connection, get_group(id).id, window)


@blueprint.changes(f"{GROUP}/members", Scope.PLAYERS, NewMember, key="optional")
def add_group_member(id: int, player_id: int) -> Group:
    """Add a player to a group

    If they are in it already, nothing changes.
    """
    acting.add(site(), token().id, get_group(id).id, get_player(player_id).id)
    return get_group(id)


@blueprint.changes(f"{GROUP}/members/<{ID}:player_id>/remove", Scope.PLAYERS, key="required")
def remove_group_member(id: int, player_id: int) -> Group:
    """Remove a player from a group

    They are cashed out from its table after the hand in play, and refunded from its tournaments
    that have not started. If they are not in it, nothing changes.
    """
    acting.remove(site(), token().id, get_group(id).id, get_player(player_id).id)
    return get_group(id)
