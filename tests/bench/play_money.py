"""A bonus and a new season for 10,000 members, by a table: `python -m tests.bench.play_money`."""

import os
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from tests.bench import members
from tests.bench.history import SECONDS
from tests.cli.remote import Remote
from tests.server import Server

PAGE = "/staff/play-money"


def measure(server):
    server.set_timing(after_deal=0, results_after_folds=0.02, before_hand=0.02)
    boss = Remote(server.start(), "Boss")
    server.sql("UPDATE users SET role = 'operator'")
    boss.upload(members.PAGE, members.preview(boss, members.member_list(members.MEMBERS)))
    duel = members.SteadyDuel(server)
    print(f"{members.MEMBERS:,} members, load average {os.getloadavg()[0]:.1f}")

    def timed(path, **fields):
        start = perf_counter()
        assert "Play money" in boss.submit(path, **fields)
        return f": {perf_counter() - start:.2f} s"

    def bonus():
        form = {"amount": "25", "note": "Enjoy", "request": secrets.token_hex(12)}
        return timed(f"{PAGE}/bonus", **form, step="confirm")

    duel.during("Nothing else", lambda: sleep(SECONDS))
    for _ in range(3):
        duel.during("A bonus", bonus)
    # It cashes this table out. A home game waits for no longer than the request takes.
    print(f"A new season, with a hand in play{timed(f'{PAGE}/season')}")
    paid = server.sql("SELECT kind, count(*) FROM transfers GROUP BY kind")
    assert min(dict(paid)[kind] for kind in ("bonus", "new_season")) >= members.MEMBERS
    audit = server.audit()
    assert audit.returncode == 0, audit.stdout


def main():
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            measure(server)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
