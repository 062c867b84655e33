"""Finished hands."""

import gevent

from poker.services.api import hands
from poker.services.api.hands import Hand
from poker.services.api.shapes import Page, Window
from poker.web.api import inputs
from poker.web.api.access import token
from poker.web.api.inputs import ID, PageQuery
from poker.web.api.resource import Resource, or_404
from poker.web.core.current import site

blueprint = Resource(
    "Hands", "Finished hands of the house's tables and tournaments, as someone watching saw them."
)


class HandQuery(PageQuery):
    table_id = inputs.text(40, "Only this table's.")
    player_id = inputs.id_in_query("Only those that this player was dealt in.")


@blueprint.reads("/hands", HandQuery)
def list_hands(
    window: Window, table_id: str | None = None, player_id: int | None = None
) -> Page[Hand]:
    """List hands, the last to be dealt first"""
    rows = site().database.read_long(
        lambda db: hands.rows(db, window, table_id, player_id), token().id
    )
    found = []
    for row in rows:
        found.append(hands.hand_of(row))
        gevent.sleep(0)
    return window.page(found, lambda each: each.number)


@blueprint.reads(f"/hands/<{ID}:number>")
def get_hand(number: int) -> Hand:
    """Get a hand"""
    with site().database.read() as connection:
        return or_404(hands.one(connection, number))
