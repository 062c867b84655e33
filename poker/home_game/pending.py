"""What waits for the end of a home game's hand. The log that said so does not survive a restart."""

from collections.abc import Iterator

from poker.home_game.state import HomeGame
from poker.rules.values import replace
from poker.table.changes import term_name, terms
from poker.table.facts import Announced
from poker.table.reasons import Reason
from poker.table.state import Table
from poker.text.message import Message


def announce_again(game: HomeGame, table: Table) -> Table:
    return replace(table, facts=(*table.facts, *map(Announced, _still_to_come(game, table))))


def _still_to_come(game: HomeGame, table: Table) -> Iterator[Message]:
    if table.bomb_pot_is_called:
        yield Message("pending_bomb_pot")
    if (play := table.running) is None:
        return
    settings, dealt = table.settings, play.deal.stakes
    was, coming = terms(replace(settings, stakes=dealt)), terms(settings)
    # A hand may have another game than the table's first, and a bomb pot has an ante of its own.
    has_own_game = settings.extras.other_games or (dealt.is_bomb_pot and settings.extras.bomb_game)
    compared = [] if has_own_game else ["game"]
    compared += [] if dealt.is_bomb_pot else ["blinds", "ante"]
    for term in compared:
        if was[term] != coming[term]:
            yield Message("pending_term", term=term_name(term), new=coming[term])
    for seat in table.seats.values():
        name, amount = seat.person.name, table.settings.unit.amount(abs(seat.correction))
        if seat.correction > 0:
            yield Message("pending_addition", amount=amount, name=name)
        elif seat.correction < 0:
            yield Message("pending_deduction", amount=amount, name=name)
        if seat.leave_reason is Reason.REMOVED:
            yield Message("pending_removal", name=name)
    if game.is_ending:
        yield Message("pending_end")
