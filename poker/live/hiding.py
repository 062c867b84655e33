"""Taking a player's cards off the running tables, when their account changes hands."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from poker.live.runners.cash_table import LiveTable
from poker.live.runners.tournament import TournamentRunner
from poker.table.commands import AtTable, ForgetBrowser, Leave
from poker.table.reasons import Reason
from poker.table.state import Table
from poker.text.refusal import Refusal
from poker.tournament.handle import is_done


def check_can_hide(tables: Mapping[str, LiveTable], person_id: int) -> None:
    """A table in trouble takes no order, and would go on showing the cards."""
    if any(each.trouble for each in _holding_cards(tables, person_id)):
        raise Refusal("cards_at_stopped_table")


def hide(tables: Mapping[str, LiveTable], person_id: int, reason: Reason) -> None:
    """Also at a table that they have left, where they could still show their last hand."""
    for each in _holding_cards(tables, person_id):
        with suppress(Refusal):
            each.ask(Leave(person_id, reason))


def hide_where_unseated(tables: Mapping[str, LiveTable], person_id: int) -> None:
    for each in _holding_cards(tables, person_id):
        if each.table.seat_of(person_id) is None:
            with suppress(Refusal):
                each.ask(ForgetBrowser(person_id))


def forget_browser(tournaments: Iterable[TournamentRunner], person_id: int) -> None:
    """Also at a table that they have left, whose last hand they could still show."""
    for runner in tournaments:
        for id, table in list(runner.tournament.tables.items()):
            if _knows(table, person_id) and not is_done(runner.tournament.tables.get(id, table)):
                runner.ask(AtTable(id, ForgetBrowser(person_id)))


def _knows(table: Table, person_id: int) -> bool:
    hands = filter(None, (table.play, table.cleared))
    return bool(table.seat_of(person_id)) or any(each.deal.seat_of(person_id) for each in hands)


def _holding_cards(tables: Mapping[str, LiveTable], person_id: int) -> list[LiveTable]:
    return [
        each
        for each in tables.values()
        if any(
            play and play.hidden_from(person_id) is not play
            for play in (each.table.play, each.table.cleared)
        )
    ]
