"""With one player left, whoever has just gone out still gets the re-entry that was promised."""

from poker.rules.values import replace
from poker.table.settings import Seconds
from poker.tournament import entering, schedule
from poker.tournament.state import Tournament

LASTS = 40.0  # the showdown, and then half a minute to decide


def mind(tournament: Tournament, now: Seconds) -> Tournament:
    """Begin it or end it. With one player left and none under way, the tournament is won."""
    ends = tournament.last_call_ends
    if tournament.players_left != 1 or not _is_owed(tournament):
        return tournament if ends is None else replace(tournament, last_call_ends=None)
    if ends is not None:
        return tournament if tournament.played < ends else replace(tournament, last_call_ends=None)
    closes = schedule.registration_closes(tournament.structure)
    ends = min(round(tournament.played_by(now) + LASTS, 3), closes)
    return replace(tournament, last_call_ends=ends)


def _is_owed(tournament: Tournament) -> bool:
    """Those who went out earlier have had their chance."""
    return any(
        not entering.why_not(tournament, entry.person.id)
        for entry in tournament.entries.values()
        if entry.exit and entry.exit.round == tournament.round
    )
