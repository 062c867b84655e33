"""Why a table is not dealing, when it is not for want of players."""

from enum import StrEnum, auto

from poker.table.settings import State
from poker.table.state import Freeze, Table


class Hold(StrEnum):
    NOT_STARTED = auto()
    FROZEN = auto()
    DRAW = auto()
    BY_STAFF = auto()
    BY_TOURNAMENT = auto()  # which says why
    SITE_WIDE = auto()
    GAME_ENDED = auto()
    CLOSED = auto()


def hold_on(table: Table) -> Hold | None:
    """Only a freeze stops a hand that is in play."""
    state = table.settings.state
    if table.freeze is Freeze.FOR_NOW:
        return Hold.FROZEN
    if table.running:
        return None
    if table.is_in_tournament:
        return Hold.BY_TOURNAMENT if table.is_paused else None
    if state is State.CLOSED:
        has_ended = table.settings.game_id and table.freeze is not Freeze.MERGED
        return Hold.GAME_ENDED if has_ended else Hold.CLOSED
    if state is State.PAUSED:
        return Hold.BY_STAFF
    if not table.site_deals:
        return Hold.SITE_WIDE
    if table.freeze is Freeze.FOR_THE_DRAW:
        return Hold.DRAW
    return Hold.NOT_STARTED if table.freeze else None
