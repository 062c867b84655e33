"""What each shuffle costs, on a real server of its own: `python -m tests.bench.shuffles`.

A number after that is the count of rounds.
"""

import sys
from contextlib import ExitStack
from math import sqrt
from statistics import stdev
from typing import NamedTuple

from tests.bench.load import runs, servers, spells, trials
from tests.bench.load.crowd import SEATS, Tally
from tests.bench.load.wires import Loop
from tests.worked import open_seed

TABLES = 5  # few, so that each plays long enough to retire an open seed
ROUNDS = 60
ACTIONS_A_ROUND = 200
MOST_SECONDS = 1800


class Cost(NamedTuple):
    cpu_ms_by_round: list[float]  # for an action
    hands: int
    actions: int
    update_bytes: float  # this and the rest are for a hand
    proof_bytes: float
    stored_bytes: float

    @property
    def cpu_ms(self):
        return sum(self.cpu_ms_by_round) / len(self.cpu_ms_by_round)


def choose_open_seed(server):
    for (table,) in server.sql("SELECT id FROM tables"):
        server.sql(open_seed(table))


def compare(crowds, rounds, actions=ACTIONS_A_ROUND):
    """Each one's `Cost`. The rounds are short, so that a change in the machine's speed hits all."""
    stored, cpu = {}, {name: [] for name in crowds}
    for name, crowd in crowds.items():
        spells.warm_up(crowd)
        stored[name], crowd.tally = trials.stored(crowd.server), Tally()
    for number in range(rounds):
        for name in list(crowds)[:: -1 if number % 2 else 1]:
            cpu[name].append(_play_a_round(crowds[name], actions))
    return {name: _cost(crowd, cpu[name], *stored[name]) for name, crowd in crowds.items()}


def _play_a_round(crowd, count):
    tally, seconds, actions = crowd.tally, crowd.usage.cpu_seconds, crowd.tally.actions
    crowd.begin(spells.FLAT_OUT)
    crowd.loop.must(lambda: tally.actions >= actions + count, 60, "a round")
    crowd.rest()
    return 1000 * (crowd.usage.cpu_seconds - seconds) / (tally.actions - actions)


def _cost(crowd, cpu, size_before, hands_before):
    (size, hands), tally = trials.stored(crowd.server), crowd.tally
    hands -= hands_before
    sent = (each / hands / SEATS for each in (tally.bytes, tally.proof_bytes))
    return Cost(cpu, hands, tally.actions, *sent, (size - size_before) / hands)


def cpu_ratio(cost, other):
    ratios = [a / b for a, b in zip(cost.cpu_ms_by_round, other.cpu_ms_by_round, strict=True)]
    error = stdev(ratios) / sqrt(len(ratios))
    return f"{cost.cpu_ms / other.cpu_ms:.3f}, with a standard error of {error:.3f}"


def report(costs):
    """Each is set against the first."""
    print(f"{'':36}" + "".join(f"{name:>12}" for name in costs))
    for label, write in {
        "Hands": lambda cost: f"{cost.hands:,}",
        "Actions": lambda cost: f"{cost.actions:,}",
        "CPU for an action, ms": lambda cost: f"{cost.cpu_ms:.3f}",
        "CPU for a hand, ms": lambda cost: f"{cost.cpu_ms * cost.actions / cost.hands:.1f}",
        "To one player for an action, bytes": (
            lambda cost: f"{cost.update_bytes * cost.hands / cost.actions:,.0f}"
        ),
        "To one player for a hand: updates": lambda cost: f"{cost.update_bytes:,.0f}",
        "To one player for a hand: the proof": lambda cost: f"{cost.proof_bytes:,.0f}",
        "Stored for a hand, bytes": lambda cost: f"{cost.stored_bytes:,.0f}",
    }.items():
        print(f"{label:36}" + "".join(f"{write(cost):>12}" for cost in costs.values()))
    first, *others = costs
    for name in others:
        print(f"CPU for an action, {name} over {first}: {cpu_ratio(costs[name], costs[first])}")


def main(rounds=ROUNDS):
    with runs.running(MOST_SECONDS, sockets=2 * TABLES * SEATS) as run, ExitStack() as held:
        loop, one, two = Loop(), run.folder / "1", run.folder / "2"
        sites = {
            "Open seed": servers.site(loop, one, TABLES, before_start=choose_open_seed),
            "Sealed deck": servers.site(loop, two, TABLES),
        }
        crowds = {name: held.enter_context(site) for name, site in sites.items()}
        with run.expecting_quiet("shuffles"):
            costs = compare(crowds, max(2, rounds))
        for crowd in crowds.values():
            run.audit(crowd.server)
    report(costs)
    for warning in run.warnings:
        print(f"Warning: {warning}")


if __name__ == "__main__":
    main(*map(runs.size, sys.argv[1:]))
