"""The house's tournaments and their entries."""

from datetime import datetime
from typing import Any

from marshmallow import Schema

from poker.operations.tournaments import creating, directing
from poker.operations.tournaments.directing import Control
from poker.services import notes
from poker.services.api import tournaments
from poker.services.api.shapes import Page, Window
from poker.services.api.tournaments import Entry, Tournament
from poker.services.money.statement import NEWEST
from poker.services.staff.roles import Scope
from poker.services.tournaments.creating import Plan
from poker.table.seat import Person
from poker.text.message import Message
from poker.tournament import entering
from poker.tournament.state import Stage
from poker.web.api import idempotency, inputs
from poker.web.api.access import token
from poker.web.api.inputs import ID, PageQuery
from poker.web.api.players import get_player
from poker.web.api.resource import Resource, or_404
from poker.web.api.tournament_terms import NewTournament, structure_of
from poker.web.core.current import site

blueprint = Resource("Tournaments", "The house's tournaments. Private ones are left out.")

TOURNAMENT = f"/tournaments/<{ID}:id>"


class TournamentQuery(PageQuery):
    stage = inputs.choice(Stage)


class NewEntry(Schema):
    player_id = inputs.number(1, NEWEST, example=1, required=True)
    most_to_pay = inputs.number(0, NEWEST, "In cents. It is refused if the price is higher.")


class Cancelling(Schema):
    reason = inputs.note("Its entrants read it.", "Too few can come", required=True)
    has_started = inputs.Flag(
        load_default=False,
        metadata=inputs.about(
            "Say so to cancel one that is under way, which shares out the prize pool by the "
            "house rules in place of refunding it."
        ),
    )


@blueprint.reads("/tournaments", TournamentQuery)
def list_tournaments(window: Window, **wanted: object) -> Page[Tournament]:
    """List tournaments, the newest first"""
    with site().database.read() as connection:
        return tournaments.listed(connection, window, **wanted)


@blueprint.changes("/tournaments", Scope.TOURNAMENTS, NewTournament, key="required", status=201)
def create_tournament(starts_at: datetime | None = None, **terms: Any) -> Tournament:
    """Create a tournament

    Whatever is left out comes from the preset.
    """
    plan = Plan(idempotency.key(), structure_of(terms, starts_at), starts_at)
    return get_tournament(creating.create_for_the_house(site(), token().id, plan).id)


@blueprint.reads(TOURNAMENT)
def get_tournament(id: int) -> Tournament:
    """Get a tournament"""
    with site().database.read() as connection:
        return or_404(tournaments.one(connection, id))


@blueprint.reads(f"{TOURNAMENT}/entries", PageQuery)
def list_entries(id: int, window: Window) -> Page[Entry]:
    """List a tournament's entries with their results, the newest first"""
    with site().database.read() as connection:
        return tournaments.entries(connection, get_tournament(id).id, window)


@blueprint.changes(f"{TOURNAMENT}/entries", Scope.TOURNAMENTS, NewEntry, key="required", status=201)
def register_player(id: int, player_id: int, most_to_pay: int | None = None) -> Entry:
    """Register a player

    They pay from their own balance, within their own limits, and are told.
    """
    get_tournament(id)
    player, request = get_player(player_id), idempotency.key()
    if not _entry(id, key := entering.key_of(player.id, request)):
        person = Person(player.id, player.name)
        directing.register_player(site(), token().id, id, person, request, most_to_pay)
    return or_404(_entry(id, key))


@blueprint.changes(
    f"{TOURNAMENT}/entries/<{ID}:entry_id>/refund", Scope.TOURNAMENTS, key="required"
)
def refund_entry(id: int, entry_id: int) -> Entry:
    """Unregister a player before the start, and refund them"""
    if not (entry := or_404(_entry(get_tournament(id).id, entry_id))).is_refunded:
        directing.unregister_player(site(), token().id, id, entry.player.id)
    return or_404(_entry(id, entry_id))


@blueprint.changes(f"{TOURNAMENT}/start", Scope.TOURNAMENTS, key="required")
def start_tournament(id: int) -> Tournament:
    """Start a tournament now

    One that has started already is left as it is.
    """
    if not get_tournament(id).started_at:
        directing.control_as_staff(site(), token().id, id, Control.START)
    return get_tournament(id)


@blueprint.changes(f"{TOURNAMENT}/<any(pause, resume):control>", Scope.TOURNAMENTS, key="optional")
def control_tournament(id: int, control: str) -> Tournament:
    """Pause a tournament, or resume it"""
    directing.control_as_staff(site(), token().id, get_tournament(id).id, Control(control))
    return get_tournament(id)


@blueprint.changes(f"{TOURNAMENT}/cancel", Scope.TOURNAMENTS, Cancelling, key="required")
def cancel_tournament(id: int, reason: str, has_started: bool) -> Tournament:
    """Cancel a tournament"""
    if get_tournament(id).stage is not Stage.CANCELLED:
        because = notes.tidy(reason, Message("reason_needed"))
        directing.cancel_as_staff(site(), token().id, id, because, has_started)
    return get_tournament(id)


def _entry(id: int, which: int | str) -> Entry | None:
    with site().database.read() as connection:
        return tournaments.entry(connection, id, which)
