"""The unit in which a player sees a table's amounts."""

from poker.rules.counting import Counting
from poker.services.accounts import preferences
from poker.table.state import Table
from poker.web.core.current import site
from poker.web.core.language import current_language


def plain_counting(table: Table) -> Counting:
    return Counting(
        table.settings.unit, table.settings.stakes.big_blind, language=current_language()
    )


def own_counting(table: Table, person_id: int) -> Counting:
    with site().database.read() as connection:
        in_blinds = preferences.load(connection, person_id).big_blinds
    return plain_counting(table)._replace(in_blinds=in_blinds)
