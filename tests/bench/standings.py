"""A league's standings and imports on the real server: `python -m tests.bench.standings`."""

import os
import re
from datetime import UTC, date, datetime, timedelta
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from sqlalchemy import insert, update
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

from poker.home_game.state import Stage
from poker.home_game.tables import home_table
from poker.rules.units import DOLLARS
from poker.services.accounts import guests
from poker.services.home_games import games, members
from poker.services.league import names, nights, uploads
from poker.store.engine import open_engine
from poker.store.models import SittingRow
from poker.store.models.games import GameRow, NightRow
from poker.table.seat import Person
from tests.bench.history import Duel, cpu_seconds, fetch
from tests.cli.remote import Remote
from tests.server import Server
from tests.web.league.league import ledger

PEOPLE = 100
FEW, MANY = 50, 500
MOST_MS, MOST_GROWTH = 150, 10
LOADS = 21
SECONDS = 5
HOST = Person(1, "Ada")
START = datetime(2015, 1, 2, 19, tzinfo=UTC)


def nets(random, count):
    others = [random.randint(-50_00, 50_00) for _ in range(count - 1)]
    return [*others, -sum(others)]


def add_game(db, id, people):
    games.create(db, home_table(id, "Friday"), HOST, START)
    db.execute(update(GameRow).filter_by(id=id).values(stage=Stage.ENDED))
    db.execute(update(NightRow).filter_by(game_id=id).values(ended_at=START))
    for person in people:
        members.add(db, id, person, START)


def add_usual(db, id, people, count, random):
    """Nine a night, played here, with two sittings each. The first load copies them in."""
    for number in range(2, count + 2):
        at = START + timedelta(weeks=number)
        night = {"night": number, "started_at": at, "ended_at": at}
        db.execute(insert(NightRow).values(game_id=id, number=number, opened_at=at, ended_at=at))
        rows = [
            {"key": f"{id}-{number}-{person.id}-{n}", "user_id": person.id, "table_id": id}
            | {"brought": 500_00, "taken": 500_00 + n * net, **night}
            for person, net in zip(random.sample(people, 9), nets(random, 9), strict=True)
            for n in (0, 1)
        ]
        db.execute(insert(SittingRow), rows)
    db.execute(update(GameRow).filter_by(id=id).values(night=count + 1))


def add_hard(db, id, people, count, random):
    """Everyone plays every night and its tournament, under two names that are merged."""
    own = [names.of_member(db, id, person) for person in people]
    earlier = [names.add(db, id, "Earlier", into=each) for each in own]
    for week in range(count):
        ids = random.sample(earlier if week < count // 2 else own, PEOPLE)
        places = {name: place for place, name in enumerate(ids, 1)}
        results = dict(zip(ids, nets(random, PEOPLE), strict=True))
        night = nights.New(START + timedelta(weeks=week), DOLLARS, results)
        nights.add(db, id, night._replace(tournaments=[nights.Tournament(PEOPLE, places)]))


def furnish(server):
    engine, random = open_engine(server.instance.database, writable=True), Random(1)
    with engine.begin() as db:
        called = [f"Friend {number}" for number in range(1, PEOPLE)]
        people = [HOST, *(Person(guests.create(db, name, START), name) for name in called)]
        for kind, add in (("usual", add_usual), ("hard", add_hard)):
            for count in (FEW, MANY):
                add_game(db, f"{kind}-{count}", people)
                add(db, f"{kind}-{count}", people, count, random)
        for id in ("two-years", "largest"):
            add_game(db, id, people[:14])
    engine.dispose()


def time_standings(host, kind):
    """The two sizes take turns, so that a slow spell of the machine hits both."""
    paths = {count: f"/games/{kind}-{count}/standings" for count in (FEW, MANY)}
    for count, path in paths.items():
        first = fetch(host, path)[0]
        assert f">{count} nights<" in host.get(path)
        print(f"{kind}, {count} nights: the first load takes {first:.2f} s")
    rounds = [[1000 * fetch(host, path)[0] for path in paths.values()] for _ in range(LOADS)]
    few, many = map(median, zip(*rounds, strict=True))
    used = cpu_seconds(host.server)
    for _ in range(LOADS):
        fetch(host, paths[MANY])
    cpu = 1000 * (cpu_seconds(host.server) - used) / LOADS
    is_met = many <= MOST_MS and many <= MOST_GROWTH * few
    print(
        f"{kind}: median {few:.0f} ms for {FEW} nights and {many:.0f} ms for {MANY}, which is "
        f"{many / few:.1f} times. The target is {'met' if is_met else 'MISSED'}. "
        f"The server's own CPU time for {MANY}, which other work changes less, is {cpu:.0f} ms."
    )


def import_files(host, game_id, files, rows):
    """Returns the work to time, once the files are made."""
    path, random, form = f"/games/{game_id}/import", Random(2), MultiDict()
    for week in range(files):
        players = enumerate(nets(random, rows))
        day = date(2015, 1, 2) + timedelta(weeks=week)
        name, data = ledger(day, *((f"Friend {n}", f"id-{n}", net) for n, net in players))
        form.add("files", FileStorage(BytesIO(data), name))
    form["csrf_token"] = re.search(r'name="csrf_token" value="([^"]+)', host.get(path))[1]
    boundary, body = encode_multipart(form)
    kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}

    def work():
        http = build_opener(ProxyHandler({}), HTTPCookieProcessor(host.cookies))
        start = perf_counter()
        with http.open(Request(host.server.url + path, body, kind), timeout=120) as response:
            page = response.read().decode()
        previewed = perf_counter()
        fields = re.findall(r'name="(csrf_token|request|parcel|wanted)" value="([^"]*)', page)
        assert f"{files} nights were imported" in host.get(path, urlencode(fields).encode())
        return f": preview {previewed - start:.1f} s, import {perf_counter() - previewed:.1f} s"

    return work


def measure(server):
    server.set_timing(after_deal=0, results_after_folds=0.02, before_hand=0.02)
    host = Remote(server.start(), HOST.name)
    furnish(server)
    print(f"{PEOPLE} people, load average {os.getloadavg()[0]:.1f}")
    for kind in ("usual", "hard"):
        time_standings(host, kind)

    def reload():
        until = perf_counter() + SECONDS
        while perf_counter() < until:
            fetch(host, f"/games/hard-{MANY}/standings")

    usual = import_files(host, "two-years", 104, 14)
    most = uploads.MOST_FILES
    largest = import_files(host, "largest", most, uploads.MOST_ROWS // most)
    duel = Duel(server)
    duel.during("Nothing else", lambda: sleep(SECONDS))
    duel.during("The hard standings, again and again", reload)
    duel.during("Importing two years", usual)
    duel.during("The largest import", largest)
    print(f"Load average {os.getloadavg()[0]:.1f}")


def main():
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            measure(server)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
