"""A table after the server was frozen or asleep. Its timers have left that time out."""

from poker.rules.values import replace
from poker.table import dealer
from poker.table.settings import Seconds
from poker.table.state import Table


def wake(table: Table, slept: Seconds, now: Seconds) -> Table:
    """Seeds and departures age in real time, as they do while the server is down."""
    first, last = table.seed.first_dealt_at, table.seed.last_ended_at
    seed = replace(
        table.seed,
        first_dealt_at=None if first is None else first - slept,
        last_ended_at=None if last is None else last - slept,
    )
    departures = {
        id: each._replace(counts_until=each.counts_until - slept)
        for id, each in table.departures.items()
    }
    until = now + table.settings.timing.wait_after_restart
    return replace(table, seed=seed, departures=departures, reconnecting_until=until)


def note_presence(table: Table, person_ids: frozenset[int], now: Seconds) -> Table:
    """A page that is lost just after a sleep was lost to it, so the hand waits as on a restart."""
    gone, until = table.present - person_ids, table.reconnecting_until
    table = replace(table, present=person_ids)
    if until is None or now >= until or not gone & dealer.awaited(table):
        return table
    table = replace(table, clock_held_until=until)
    return dealer.stop_clock(table, now) if table.turn else table
