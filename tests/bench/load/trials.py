"""What a hand takes on disk, a crash, a soak, and the most tables that the server can hold."""

from bisect import bisect_left
from itertools import islice
from statistics import linear_regression
from time import perf_counter

from poker.cli.serve import MOST_CONNECTIONS
from poker.cli.worker import KEPT_FOR_PAGES
from tests.bench.load import servers, spells
from tests.bench.load.crowd import SEATS
from tests.bench.load.spells import KEEPING_UP, PACE
from tests.bench.load.wires import Loop
from tests.server import SERVE

MOST_TABLES = int(MOST_CONNECTIONS * (1 - KEPT_FOR_PAGES)) // SEATS
MOST_P99_MS = 250
STEPS = 30
WARMED_AT_ONCE = 100
SAMPLES = 20


def storage(run, sizes):
    """Few tables and many hands, so that little but the hands is stored."""
    with servers.site(Loop(), run.folder / "storage", max(1, sizes.tables // 25)) as crowd:
        server = crowd.server
        size_before, hands_before = stored(server)
        run.note("Flat out", spells.play(crowd, spells.FLAT_OUT, 6 * sizes.seconds))
        size, hands = stored(server)
        run.audit(server)
    each = (size - size_before) / (hands - hands_before)
    run.say(f"{each:,.0f} bytes a hand, over {hands - hands_before:,} hands")
    return {"bytes_per_hand": each, "hands": hands - hands_before}


def stored(server):
    server.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    ((size,),) = server.sql(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    return size, server.sql("SELECT count(ended_at) FROM hands")[0][0]


def recovery(run, sizes):
    """From `kill -9`: until the server listens, and until every table has its buttons back."""
    loop = Loop()
    with servers.site(loop, run.folder / "recovery", sizes.tables) as crowd:
        spells.warm_up(crowd)
        server, interrupted = crowd.server, _in_play(crowd.server)
        with run.expecting_quiet("recovery"):
            loop.run(PACE)
        server.kill()
        began = perf_counter()
        crowd.close()
        server.start(SERVE)
        listening = perf_counter() - began
        crowd.connect()
        loop.must(lambda: all(table.actor for table in crowd.tables), 60, "the turns")
        playing = perf_counter() - began
        if len(interrupted) != sizes.tables or _in_play(server) != interrupted:
            raise RuntimeError("the hands did not come back as they were")
        crowd.usage = servers.Usage(server.process)
        spells.warm_up(crowd)
        run.audit(server)
    run.say(f"{len(interrupted)} hands: loaded in {listening:.1f} s, in play in {playing:.1f} s")
    return {"hands": len(interrupted), "seconds_to_listen": listening, "seconds_to_play": playing}


def _in_play(server):
    return server.sql(
        "SELECT number, (SELECT count(*) FROM actions WHERE hand_number = number)"
        " FROM hands WHERE ended_at IS NULL ORDER BY number"
    )


def soak(run, sizes):
    samples, apart = [], sizes.minutes / SAMPLES
    with servers.site(Loop(), run.folder / "soak", sizes.tables) as crowd:
        spells.warm_up(crowd)
        first = crowd.usage.rss_mb
        crowd.begin(PACE)
        with run.expecting_quiet("soak"):
            for number in range(1, SAMPLES + 1):
                spell, rss_mb = spells.measure(crowd, 60 * apart), crowd.usage.rss_mb
                run.note(f"{rss_mb:.1f} MB", spell)
                samples.append({"minute": number * apart, "rss_mb": rss_mb, **spell._asdict()})
        crowd.rest()
        run.audit(crowd.server)
    late = [(each["minute"], each["rss_mb"]) for each in samples[SAMPLES // 2 :]]
    slope = 60 * linear_regression(*zip(*late, strict=True)).slope
    run.say(f"From {first:.0f} MB to {rss_mb:.0f}; {slope:+.1f} MB an hour in the second half")
    return {"first_mb": first, "last_mb": rss_mb, "late_mb_an_hour": slope, "samples": samples}


def capacity(run, sizes):
    """A search by halves, up to three times the tables or all that the server will admit."""
    loop, most, tries = Loop(), min(MOST_TABLES, 3 * sizes.tables), {}
    counts = sorted({max(1, most * step // STEPS) for step in range(1, STEPS + 1)})
    with servers.filled(run.folder / "capacity", most) as (server, players):
        run.say(f"Warming up {most:,} tables")
        tables = iter(players.items())
        while some := dict(islice(tables, WARMED_AT_ONCE)):
            with servers.connected(loop, server, some) as crowd:
                spells.warm_up(crowd)

        def falls_behind(count):
            _wait_until_idle(loop, servers.Usage(server.process))
            with servers.connected(loop, server, dict(islice(players.items(), count))) as crowd:
                try:
                    with run.expecting_quiet("capacity"):
                        spell = spells.play(crowd, PACE, 3 * sizes.seconds, warm_up=2 * PACE)
                except RuntimeError as failure:  # such as an action refused for coming too late
                    run.say(f"{count:,} tables: {str(failure)[:200]}")
                    tries[count] = {"failure": str(failure)}
                    return True
                tries[count] = spell._asdict() | {"rss_mb": crowd.usage.rss_mb}
            run.note(f"{count:,} tables", spell)
            return spell.p99_ms > MOST_P99_MS or spell.actions_a_second < KEEPING_UP * count / PACE

        first = bisect_left(counts, True, key=falls_behind)
        run.audit(server)
    holds, fails = [0, *counts, None][first : first + 2]
    beyond = f"not with {fails:,}" if fails else "no more were tried"
    if holds == MOST_TABLES:
        beyond = "admits no more sockets"
    run.say(f"It keeps up with {holds:,} tables, and {beyond}")
    return {"keeps_up_with": holds, "falls_behind_at": fails, "tries": tries}


def _wait_until_idle(loop, usage):
    """Thousands of sockets that have just closed leave it work to do."""
    for _ in range(60):
        before = usage.cpu_seconds
        loop.run(1)
        if usage.cpu_seconds - before < 0.1:
            return
