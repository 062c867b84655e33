"""How long a leaderboard of 2,000 tournaments and 50,000 entries takes, and holds up the tables.

Run it as `python -m tests.bench.leaderboards`.
"""

import gc
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median

import gevent
from sqlalchemy import insert

from poker.services.leaderboards import months
from poker.services.leaderboards.scope import Scoring
from poker.store.instance import Instance
from poker.store.models import UserRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from tests.site import FakeClock, OpenSite, give_database
from tests.web.leaderboards.club import NOW, Club, entry_row, tournament_row

TOURNAMENTS, ENTRIES, PLAYERS, RUNS = 2000, 50_000, 3000, 7


def fill(db):
    """All in one month, with every size of field that there can be."""
    random, sizes = Random(1), [*range(4, 201)]
    each, more = divmod(ENTRIES - sum(sizes), rest := TOURNAMENTS - len(sizes))
    sizes += [each + (number < more) for number in range(rest)]
    user = {"password_hash": "", "created_at": NOW}
    names = [f"player{id}" for id in range(2, PLAYERS + 1)]
    db.execute(insert(UserRow), [user | {"name": x, "folded_name": x} for x in names])
    for id, size in enumerate(sizes, 10):
        at = NOW - timedelta(minutes=id)
        db.execute(insert(TournamentRow), tournament_row(at, id=id))
        field = enumerate(random.sample(range(1, PLAYERS + 1), size), 1)
        db.execute(insert(EntryRow), [entry_row(id, who, place, at) for place, who in field])


def measure(club):
    """Seconds for the page, and the longest that another greenlet had to wait meanwhile."""
    began, longest = time.perf_counter(), 0.0
    page = gevent.spawn(club.ada.get, "/leaderboards")
    while not page.ready():
        before = time.perf_counter()
        gevent.sleep(0.001)
        longest = max(longest, time.perf_counter() - before)
    assert f"{TOURNAMENTS} tournaments counted" in page.get().text
    return time.perf_counter() - began, longest


def main():
    with tempfile.TemporaryDirectory() as folder:
        give_database(instance := Instance(Path(folder)))
        club = Club(site := OpenSite(instance, FakeClock()))
        site.live.schedule.stop()  # these entries have no transfers, so an audit would fail
        site.write(fill)
        gc.freeze()  # as a server does
        for best_of in (0, 10):
            rules = months.Rules(scoring=Scoring(best_of=best_of))
            site.write(lambda db, rules=rules: months.set_rules(db, None, rules, NOW))
            measure(club)
            pages, waits = zip(*(measure(club) for _ in range(RUNS)), strict=True)
            print(
                f"best {best_of or 'all'}: page {median(pages) * 1000:.0f} ms, longest wait "
                f"{median(waits) * 1000:.0f} ms (worst of {RUNS}: {max(waits) * 1000:.0f} ms)"
            )
        site.close()


if __name__ == "__main__":
    main()
