"""`make bench`: the figures that docs/performance.md explains."""

from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from collections import defaultdict
from contextlib import ExitStack
from itertools import product
from statistics import median

from tests.bench.load import engines, growth, runs, servers, spells, wires
from tests.bench.load.crowd import SEATS
from tests.bench.load.spells import FLAT_OUT, PACE, Spell

MOST_SECONDS = 585  # which leaves time to clean up within ten minutes
ENGINE_HANDS, ENGINE_ROUNDS = 500, 5
PAGE_LOADS = 100
TARGETS = {
    "peak_vs_floor": ("at least", 0.3),
    "p99_vs_floor": ("at most", 10),
    "cpu_growth": ("at most", 1.3),
    "rss_mb": ("at most", 400),
    "bytes_per_update": ("at most", 1200),
    "engine_vs_pokerkit": ("at least", 10),
    "history_growth": ("at most", 1.5),
}


def measure_tables(run, sizes):
    loop, many, few = wires.Loop(), sizes.tables, max(1, sizes.tables // 10)
    names = {"ours": f"{many} tables", "floor": "the floor", "few": f"{few} tables"}
    with ExitStack() as held:
        run.say(f"Seating {many * SEATS:,} players at {many} tables, and {few * SEATS} at {few}")
        ours = held.enter_context(servers.site(loop, run.folder / "many", many))
        small = held.enter_context(servers.site(loop, run.folder / "few", few))
        spells.warm_up(small)
        spells.warm_up(ours)
        size = run.note("Warmed up", spells.play(ours, FLAT_OUT, 4, warm_up=0)).bytes_per_update
        floor = held.enter_context(servers.floor(loop, many, size))
        crowds, found = {"ours": ours, "floor": floor, "few": small}, defaultdict(list)
        # Paced play comes first, so that it does not pay for the chores that a peak leaves behind.
        with run.expecting_quiet("tables"):
            for mode, round in product(("paced", "peak"), range(1, sizes.rounds + 1)):
                run.say(f"{mode.capitalize()}, round {round} of {sizes.rounds}")
                for name, crowd in crowds.items():
                    if mode == "paced":
                        spell = spells.play(crowd, PACE, sizes.seconds)
                    else:
                        spell = spells.play(
                            crowd, 0 if crowd is floor else FLAT_OUT, sizes.seconds / 2
                        )
                    found[f"{name}_{mode}"].append(run.note(f"  {names[name]}", spell))
        rss_mb, audits = ours.usage.rss_mb, [run.audit(each.server) for each in (ours, small)]

    middle = {name: Spell(*map(median, zip(*each, strict=True))) for name, each in found.items()}
    peak, paced, few_paced = middle["ours_peak"], middle["ours_paced"], middle["few_paced"]
    if paced.actions_a_second < spells.KEEPING_UP * many / PACE:
        run.warn(f"The server did not keep up with {many} tables.")
    figures = {
        "peak_vs_floor": _ratio(peak.actions_a_second, middle["floor_peak"].actions_a_second, "/s"),
        "p99_vs_floor": _ratio(paced.p99_ms, middle["floor_paced"].p99_ms, " ms"),
        "cpu_growth": _ratio(paced.cpu_ms_per_action, few_paced.cpu_ms_per_action, " ms"),
        "rss_mb": (rss_mb, f"{many * SEATS:,} sockets"),
        "bytes_per_update": (paced.bytes_per_update, f"the floor sent {size:,.0f}"),
        "proof_bytes_per_hand": (peak.proof_bytes_per_hand, "to one player, besides the updates"),
    }
    return figures, {
        "medians": {name: spell._asdict() for name, spell in middle.items()},
        "rounds": {name: [spell._asdict() for spell in each] for name, each in found.items()},
        "audits": audits,
    }


def measure_engine(run, sizes):
    run.say(f"Playing {ENGINE_HANDS} hands through both engines, {ENGINE_ROUNDS} times")
    rates = engines.compare(ENGINE_HANDS, ENGINE_ROUNDS)
    return {"engine_vs_pokerkit": _ratio(rates["ours"], rates["pokerkit"], " hands/s")}, rates


def measure_history(run, sizes):
    found = growth.compare(run, sizes.hands, PAGE_LOADS)
    short, long = found["short"], found["long"]
    for page, ms in long["ms"].items():
        run.say(f"  {page}: {short['ms'][page]:.1f} ms, then {ms:.1f} ms")
    run.say(f"  start-up: {short['start_seconds']:.1f} s, then {long['start_seconds']:.1f} s")
    slowest = max(long["ms"], key=long["ms"].get)
    ratio = _ratio(long["ms"][slowest], short["ms"][slowest], f" ms, {slowest}")
    return {"history_growth": ratio}, found


PARTS = {"tables": measure_tables, "engine": measure_engine, "history": measure_history}


def main():
    parser = ArgumentParser("make bench", formatter_class=ArgumentDefaultsHelpFormatter)
    parser.add_argument("--only", choices=PARTS, help="print this part's figures, and save none")
    parser.add_argument("--tables", type=runs.size, default=500, help="of six players")
    parser.add_argument("--hands", type=runs.size, default=1_000_000, help="in the longer history")
    parser.add_argument("--rounds", type=runs.size, default=3, help="of each kind of spell")
    parser.add_argument("--seconds", type=runs.size, default=14, help="of a paced spell")
    sizes, figures, raw = parser.parse_args(), {}, {}
    with runs.running(MOST_SECONDS, sockets=sizes.tables * SEATS * 21 // 10) as run:
        if vars(sizes) != vars(parser.parse_args([])):
            run.warn("These are not the standard sizes, for which the targets are set.")
        for name in [sizes.only] if sizes.only else PARTS:
            found, raw[name] = PARTS[name](run, sizes)
            figures |= found

    _print_table(figures)
    for warning in run.warnings:
        print(f"Warning: {warning}")
    if not sizes.only:
        keys = {key: round(value, 3) for key, (value, _) in figures.items()}
        about = {"warnings": run.warnings, "sizes": vars(sizes), "seconds": run.seconds}
        runs.save(path := runs.RESULTS / "bench.json", keys | about | runs.machine() | {"raw": raw})
        print(f"Saved in {path}")


def _ratio(ours, other, unit):
    return ours / other, f"{_short(ours)} over {_short(other)}{unit}"


def _short(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def _judged(value, bound, target):
    is_met = value >= target if bound == "at least" else value <= target
    return f"{bound} {target:,}", "met" if is_met else "missed"


def _print_table(figures):
    print(f"\n{'Key':21}{'Figure':>7}  {'Target':15}{'':8}From")
    for key, (value, source) in figures.items():
        wanted, verdict = _judged(value, *TARGETS[key]) if key in TARGETS else ("none", "")
        print(f"{key:21}{_short(value):>7}  {wanted:15}{verdict:8}{source}")
    print()


if __name__ == "__main__":
    main()
