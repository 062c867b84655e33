"""A full sit-and-go starts once everyone is there, and frees the place of whoever stays away."""

from poker.rules.values import replace
from poker.table.settings import Seconds
from poker.text.message import Message
from poker.tournament import ending, entering
from poker.tournament.state import Call, Fresh, Tournament

CALLED_AFTER = 3.0  # longer than it takes to go from page to page
CALL_LASTS = 60.0


def mind(tournament: Tournament, now: Seconds, fresh: Fresh) -> Tournament:
    if tournament.waits_only_for_entrants:
        tournament = entering.refund_busy(tournament)
    if not tournament.waits_only_for_entrants:
        return replace(tournament, calls={}) if tournament.calls else tournament
    missing = [each for each in tournament.entries.values() if each.person.id in tournament.away]
    if not missing:
        return entering.start(replace(tournament, calls={}), now, fresh)
    calls = {}
    for entry in missing if tournament.site_deals else ():
        call = tournament.calls.get(entry.person.id, Call(now + CALLED_AFTER))
        if now < call.due_at:
            calls[entry.person.id] = call
        elif call.is_made:
            tournament = ending.refund(tournament, entry, Message("away_when_it_filled"))
        else:
            calls[entry.person.id] = Call(now + CALL_LASTS, is_made=True)
    return replace(tournament, calls=calls if tournament.waits_only_for_entrants else {})
