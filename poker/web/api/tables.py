"""The house's cash tables."""

from dataclasses import replace
from typing import Any

from flask import abort
from marshmallow import Schema

from poker.live.runners.cash_table import LiveTable
from poker.operations.staff import house_tables
from poker.rules.games import GAMES, MOST_PLAYERS, USUAL_SEATS
from poker.services.api import tables
from poker.services.api.shapes import Page, Window
from poker.services.api.tables import Table
from poker.services.staff.roles import Scope
from poker.table.faults import check_settings
from poker.table.settings import (
    LARGEST_BLIND,
    LARGEST_BUY_IN,
    LONGEST_NAME,
    MOST_RAKE,
    Kind,
    State,
    house_table,
)
from poker.web.api import inputs
from poker.web.api.access import token
from poker.web.api.groups import group_field, id_of_group
from poker.web.api.inputs import PageQuery
from poker.web.api.resource import Resource
from poker.web.core.current import site

blueprint = Resource("Tables", "The house's cash tables. Home games are private, and left out.")

GAME_OF_WORD = {game.word: game for game in GAMES.values()}


class NewTable(Schema):
    id = inputs.text(40, "For its address, `/tables/<id>`.", "nl25", required=True)
    name = inputs.text(LONGEST_NAME, example="Indigo", required=True)
    small_blind = inputs.number(1, LARGEST_BLIND, "In cents.", 10, required=True)
    big_blind = inputs.number(1, LARGEST_BLIND, "In cents.", 25, required=True)
    game = inputs.choice(GAME_OF_WORD, load_default="no-limit")
    seat_count = inputs.number(2, MOST_PLAYERS, load_default=USUAL_SEATS)
    ante = inputs.number(0, LARGEST_BLIND, "In cents.", load_default=0)
    least_buy_in = inputs.number(1, LARGEST_BUY_IN, "In cents. Without it, 40 big blinds.")
    most_buy_in = inputs.number(1, LARGEST_BUY_IN, "In cents. Without it, 100 big blinds.")
    rake_basis_points = inputs.number(0, MOST_RAKE, "300 is 3%.", load_default=300)
    rake_cap = inputs.number(0, LARGEST_BUY_IN, "In cents. Without it, two big blinds.")
    group = group_field()


class TableState(Schema):
    state = inputs.choice(State, "Closing it cashes everyone out.", required=True)


@blueprint.reads("/tables", PageQuery)
def list_tables(window: Window) -> Page[Table]:
    """List tables, the lowest stakes first"""
    every = [each for each in site().tables.values() if each.table.settings.kind is Kind.HOUSE]
    every.sort(key=lambda each: (each.table.settings.stakes.big_blind, each.table.settings.id))
    page = window.cut_from(every)
    return Page(list(map(_table, page.items)), page.next_cursor)


@blueprint.changes("/tables", Scope.TABLES, NewTable, key="optional", status=201)
def create_table(
    id: str,
    name: str,
    small_blind: int,
    big_blind: int,
    game: str,
    seat_count: int,
    ante: int,
    rake_basis_points: int,
    rake_cap: int | None = None,
    group: str | None = None,
    **buy_in: Any,
) -> Table:
    """Create a table

    Its other options are set in the console.
    """
    cap = 2 * big_blind if rake_cap is None else rake_cap
    usual = house_table(id, name, seat_count, (small_blind, big_blind), cap)
    rake = usual.stakes.rake._replace(basis_points=rake_basis_points)
    stakes = usual.stakes._replace(game=GAME_OF_WORD[game], ante=ante, rake=rake)
    settings = replace(usual, stakes=stakes, currency=site().settings.unit, **buy_in)
    settings = replace(settings, group_id=id_of_group(group))
    check_settings(settings)
    house_tables.add(site(), token().id, settings)
    return get_table(id)


@blueprint.reads("/tables/<id>")
def get_table(id: str) -> Table:
    """Get a table"""
    return _table(_running(id))


@blueprint.changes("/tables/<id>/state", Scope.TABLES, TableState, key="required")
def set_table_state(id: str, state: str) -> Table:
    """Open, pause or close a table

    A hand in play finishes first, and the table's `state` changes then.
    """
    _running(id)
    house_tables.set_state(site(), token().id, id, State(state))
    return get_table(id)


def _running(id: str) -> LiveTable:
    found = site().tables.get(id)
    return found if found and found.table.settings.kind is Kind.HOUSE else abort(404)


def _table(running: LiveTable) -> Table:
    with site().database.read() as connection:
        return tables.table_of(connection, running.table.settings, running.table.seats.values())
