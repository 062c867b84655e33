"""A month's reports over a million hands, on the real server: `python -m tests.bench.activity`.

A number after that is how many hands. It fails if a target is missed.
"""

import os
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep

from sqlalchemy import insert

from poker.services.activity.day_range import Preset
from poker.services.tables import stored_tables
from poker.store.engine import open_engine
from poker.store.models import UserRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from tests.bench.history import LOADS, SECONDS, Duel, fetch
from tests.cli.remote import Remote
from tests.server import Server
from tests.web.leaderboards.club import entry_row, tournament_row

HANDS, MEMBERS, TABLES, TOURNAMENTS, ENTRANTS = 1_000_000, 10_000, 100, 2000, 25
A_SITTING = 19  # so few hands that every member plays on every day, which is the most work
RAKE = 15
SLOWEST_REPORT, SLOWEST_ACTION = 2, 0.25
MONTH = Preset.LAST_MONTH.on(datetime.now(UTC).date())
REPORT = "/staff/reports?range=last_month"
PAGES = (
    REPORT,
    f"{REPORT}&sort=name&page=400",
    *(f"{REPORT}&by={each}" for each in ("tables", "tournaments", "days")),
    f"/staff/reports?from={MONTH.last - timedelta(days=3659)}&to={MONTH.last}&by=days",
)
DOWNLOAD = "/staff/reports/players.csv?range=last_month"

# The site's own triggers add these up. Reports read no record, so the hands have none.
DEAL = f"""
    WITH RECURSIVE numbers(n) AS (SELECT :first UNION ALL SELECT n + 1 FROM numbers WHERE n < :last)
    INSERT INTO hands (number, table_id, dealt_at, ended_at, record)
    SELECT n, 'bench-' || (n / {A_SITTING} % {TABLES}), at, at, '{{}}' FROM (
        SELECT n, datetime(:begins, (:apart * (n - :first)) || ' seconds') || '.000000' AS at
        FROM numbers
    )
"""
FINISH = (
    f"UPDATE hands SET rake = {RAKE}, pot = 300, players = 6, saw_flop = 6, seconds = 60"
    " WHERE number BETWEEN :first AND :last",
    f"""
    INSERT INTO results (user_id, hand_number, seat, change, rake, table_id, dealt_at, big_blind,
        pot, acted_preflop, vpip, raised_preflop, saw_flop, went_to_showdown, won_at_showdown)
    SELECT 1 + (number / {A_SITTING} + value * {MEMBERS // 6}) % {MEMBERS}, number,
        value, iif(value = number % 6, 250 - {RAKE}, -50), iif(value = number % 6, {RAKE}, 0),
        table_id, dealt_at, 10, 300, 1, 1, 0, 1, 0, 0
    FROM hands CROSS JOIN json_each('[0, 1, 2, 3, 4, 5]') WHERE number BETWEEN :first AND :last
    """,
)


def add_members_and_tournaments(db):
    random, apart = Random(1), timedelta(days=len(MONTH)) / TOURNAMENTS
    user = {"password_hash": "", "created_at": MONTH.begins}
    names = [f"member{id}" for id in range(MEMBERS)]
    db.execute(insert(UserRow), [user | {"name": x, "folded_name": x} for x in names])
    for number in range(TOURNAMENTS):
        id, at = 10 + number, MONTH.begins + number * apart
        db.execute(insert(TournamentRow), tournament_row(at, id=id))
        field = enumerate(random.sample(range(1, MEMBERS + 1), ENTRANTS), 1)
        db.execute(insert(EntryRow), [entry_row(id, who, n, at, fee=1_00) for n, who in field])


def fill(path, hands):
    engine = open_engine(path, writable=True)
    with engine.begin() as db:
        add_members_and_tournaments(db)
        model = stored_tables.settings_of(db, "nl10")
        for id in (f"bench-{number}" for number in range(TABLES)):
            stored_tables.create_table(db, replace(model, id=id, name=id), MONTH.begins)
    engine.dispose()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA cache_size = -500000")
        which = {"first": 1, "last": hands, "begins": str(MONTH.first)}
        for statement in (DEAL, *FINISH):
            db.execute(statement, which | {"apart": len(MONTH) * 24 * 3600 / (hands + 1)})
        db.execute("INSERT INTO flow_marks SELECT table_id, max(number) FROM hands GROUP BY 1")


def time_finishing(path):
    """A hand's end and its six results, each committed, with the daily totals and without."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA synchronous = FULL")
        triggers = db.execute(
            "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"
            " AND (instr(sql, 'table_days') OR instr(sql, 'player_days'))"
        ).fetchall()
        numbers = count(db.execute("SELECT max(number) + 1 FROM hands").fetchone()[0], A_SITTING)

        def finish_one():
            which = dict.fromkeys(("first", "last"), next(numbers))
            with db:
                db.execute(DEAL, which | {"begins": str(MONTH.last), "apart": 0})
            began, used = perf_counter(), process_time()
            with db:
                for statement in FINISH:
                    db.execute(statement, which)
            return perf_counter() - began, process_time() - used

        times = {"with": [], "without": []}
        for _ in range(10):
            times["with"] += (finish_one() for _ in range(100))
            db.executescript("".join(f"DROP TRIGGER {name};" for name, _ in triggers))
            times["without"] += (finish_one() for _ in range(100))
            db.executescript(";".join(sql for _, sql in triggers))
    for name, each in times.items():
        wall, cpu = (1000 * median(column) for column in zip(*each, strict=True))
        print(f"Finishing a hand {name} daily totals: median {wall:.2f} ms, CPU {cpu:.2f} ms")


def measure(server, hands):
    server.set_timing(after_deal=0, results_after_folds=0.02, before_hand=0.02)
    fill(server.instance.database, hands)
    ada = Remote(server.start(), "Ada")
    server.sql("UPDATE users SET role = 'operator' WHERE name = 'Ada'")
    [(days,)] = server.sql("SELECT count(*) FROM player_days")
    print(f"{hands:,} hands, {days:,} players' days, load average {os.getloadavg()[0]:.1f}")
    duel, times = Duel(server), []

    def load(path):
        times.extend(own := [fetch(ada, path)[0] for _ in range(LOADS)])
        return f", each {median(own):.2f} s, at most {max(own):.2f} s"

    duel.during("Nothing else", lambda: sleep(SECONDS))
    for path in (*PAGES, DOWNLOAD):
        duel.during(path, lambda path=path: load(path))
    assert "halted" not in ada.get("/staff")
    page = ada.get(REPORT)
    assert f"{hands:,} at cash tables" in page
    assert f"${hands * RAKE / 100:,.2f} rake · ${TOURNAMENTS * ENTRANTS:,}.00 fees" in page
    server.kill()
    time_finishing(server.instance.database)
    print(f"Load average {os.getloadavg()[0]:.1f}")
    return max(times) < SLOWEST_REPORT and duel.slowest < SLOWEST_ACTION


def main():
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            if not measure(server, int(sys.argv[1]) if sys.argv[1:] else HANDS):
                sys.exit("A target was missed.")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
