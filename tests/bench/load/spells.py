"""One measured spell of play."""

from time import perf_counter, process_time
from typing import NamedTuple

from tests.bench.load.crowd import SEATS

PACE = 2.0
# The quickest pace that the server does not take for flooding. It holds back only a few tables.
FLAT_OUT = 1 / 60
KEEPING_UP = 0.95  # of the actions that the pace asks for
WARM_UP_ACTIONS = 30  # at each table, which is about two hands


class Spell(NamedTuple):
    actions_a_second: float
    p50_ms: float
    p99_ms: float
    most_ms: float
    cpu_ms_per_action: float
    bytes_per_update: float  # with deals, payouts and client seeds, shared over the actions
    proof_bytes_per_hand: float  # to one player, besides the updates
    client_cpu: float  # of one core; near 1, the clients are the limit

    def __str__(self):
        return (
            f"{self.actions_a_second:,.0f} actions/s, p50 {self.p50_ms:.1f} ms, "
            f"p99 {self.p99_ms:.1f} ms, most {self.most_ms:.0f} ms, "
            f"{self.cpu_ms_per_action:.2f} ms of CPU an action, {self.bytes_per_update:,.0f} B"
        )


def measure(crowd, seconds, until=lambda: False):
    """Of a crowd that is already playing."""
    began, cpu, own_cpu = perf_counter(), crowd.usage.cpu_seconds, process_time()
    tally = crowd.count(seconds, until)
    took = perf_counter() - began
    return Spell(
        tally.actions / took,
        *map(tally.percentile, (0.5, 0.99, 1)),
        1000 * (crowd.usage.cpu_seconds - cpu) / tally.actions,
        tally.bytes / tally.actions / SEATS,
        tally.proof_bytes / max(1, tally.proofs),
        (process_time() - own_cpu) / took,
    )


def play(crowd, pace, seconds, warm_up=2):
    crowd.begin(pace)
    crowd.loop.run(warm_up)
    spell = measure(crowd, seconds)
    crowd.rest()
    return spell


def warm_up(crowd):
    """Flat out, until the tables are no longer all at the same point of a hand."""
    crowd.begin(0)
    enough = WARM_UP_ACTIONS * len(crowd.tables)
    spell = measure(crowd, 120, until=lambda: crowd.tally.actions >= enough)
    crowd.rest()
    return spell
