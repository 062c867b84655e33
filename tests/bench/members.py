"""Importing 10,000 members on the real server, beside a table: `python -m tests.bench.members`."""

import os
import re
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from tests.bench.history import SECONDS, Duel
from tests.cli.remote import Remote
from tests.server import Server

MEMBERS = 10_000
SLOWEST_IMPORT, SLOWEST_HAND = 30, 0.25
PAGE = "/staff/players/import"
_STEMS = ("Ada", "Müller", "Иван", "李明", "محمد", "हिन्दी")


def member_list(size, first=0):
    """In no order, so that no index has it easy. Each has an address and a balance of their own."""
    random = Random(first)
    rows = (
        f"{random.choice(_STEMS)}{n},member{n}@example.org,{random.uniform(1, 500):.2f}\r\n"
        for n in random.sample(range(first, first + size), size)
    )
    return ("\ufeffName,E-mail,Opening balance\r\n" + "".join(rows)).encode()


def preview(staff, data):
    """Returns the fields of the form that imports it."""
    token = {"csrf_token": re.search(r'name="csrf_token" value="([^"]*)"', staff.get(PAGE))[1]}
    page = staff.upload(PAGE, token, file=data)
    return token | dict(re.findall(r'name="(previewed)" value="([^"]*)"', page))


class SteadyDuel(Duel):
    """From the end of one fold to the end of the next, so that a pause between hands counts too."""

    def fold(self):
        start = perf_counter()
        super().fold()
        return perf_counter() - start


def measure(server, size):
    server.set_timing(after_deal=0, results_after_folds=0.02, before_hand=0.02)
    boss = Remote(server.start(), "Boss")
    server.sql("UPDATE users SET role = 'operator'")
    duel, times = SteadyDuel(server), []
    print(f"{size:,} members, load average {os.getloadavg()[0]:.1f}")

    def bring(first):
        data, start = member_list(size, first), perf_counter()
        form = preview(boss, data)
        previewed = perf_counter()
        assert f"{size:,} members are imported" in boss.upload(PAGE, form)
        times.append(perf_counter() - start)
        return f": preview {previewed - start:.1f} s, import {perf_counter() - previewed:.1f} s"

    def download():
        assert boss.post(f"{PAGE}/links.csv", PAGE).count("/welcome/") == size

    duel.during("Nothing else", lambda: sleep(SECONDS))
    duel.during("Importing", lambda: bring(0))
    duel.during("Downloading their links", download)
    duel.during("Importing as many more", lambda: bring(size))
    audit = server.audit()
    assert audit.returncode == 0, audit.stdout
    return max(times) < SLOWEST_IMPORT and duel.slowest < SLOWEST_HAND


def main():
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            if not measure(server, int(sys.argv[1]) if sys.argv[1:] else MEMBERS):
                sys.exit("A target was missed.")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
