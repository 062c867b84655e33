"""The two servers: a site with its tables full, and the floor."""

import os
import resource
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from dataclasses import replace

import psutil

from poker.services import events
from poker.services.accounts import sign_ins, users
from poker.services.accounts.passwords import Passwords
from poker.services.clock import Clock
from poker.services.staff.site_settings import SiteSettings
from poker.services.tables import stored_tables
from poker.services.tables.saving import Change
from poker.table.commands import SitDown
from poker.table.handle import handle
from poker.table.seat import Person
from poker.table.settings import HOUSE_TABLES, Timing
from poker.web.app import create_app
from tests.bench.load.crowd import SEATS, Crowd, FloorPlayer
from tests.server import ROOT, SERVE, Server
from tests.site import PASSWORD

PAUSES = (
    *("after_deal", "after_street", "between_all_in_cards", "before_hand"),
    *("results_after_folds", "results_after_showdown", "results_per_side_pot"),
)
# The clock is long because a table stands still while the other server is measured.
NO_PAUSES = Timing(decision=3600, idle_seat=3600, **dict.fromkeys(PAUSES, 0))
TABLE = replace(HOUSE_TABLES[0], most_buy_in=SiteSettings.starting_balance, timing=NO_PAUSES)


def allow_sockets(count):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < count:
        resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))


def fill(server, table_count):
    """Seats signed-in players, too deep to go broke. Returns what a `Crowd` needs of them.

    Each comes from an address of their own, as a proxy would report it.
    """
    app = create_app(server.instance, Clock())
    site, signer = app.extensions["site"], app.session_interface.get_signing_serializer(app)
    site.stop_play()
    password_hash = Passwords().hash(PASSWORD)

    def seat_six(db, id):
        now = site.clock.instant()
        stored_tables.create_table(db, settings := replace(TABLE, id=id, name=id), now.date)
        table = stored_tables.load_seated(db, settings, now)
        for seat in range(1, SEATS + 1):
            name = f"{id}-{seat}".replace("bench-", "Player")
            person = Person(users.create(db, name, password_hash, now.date), name)
            seated = handle(
                table, SitDown(person, seat, SiteSettings.starting_balance, "bench"), now.seconds
            )
            Change.between(table, seated, now.date).store(db)
            table, session = seated, {"_user_id": sign_ins.start(db, person.id, now.date)}
            yield {
                "Cookie": f"{app.config['SESSION_COOKIE_NAME']}={signer.dumps(session)}",
                "X-Forwarded-For": f"10.0.{person.id // 250}.{person.id % 250 + 1}",
            }

    ids = [f"bench-{number}" for number in range(1, table_count + 1)]
    players = site.database.write(
        lambda db: {f"/tables/{id}/ws": [*seat_six(db, id)] for id in ids}
    )
    site.database.write(events.forget_all)
    site.close()
    (server.instance.folder / "config.toml").write_text("proxies = 1\n")
    return players


class Usage:
    """Of gunicorn's master and its worker."""

    def __init__(self, process):
        master = psutil.Process(process.pid)
        self._processes = [master, *master.children()]
        self.worker = self._processes[-1]

    @property
    def cpu_seconds(self):
        return sum(sum(each.cpu_times()[:2]) for each in self._processes)

    @property
    def rss_mb(self):
        return sum(each.memory_info().rss for each in self._processes) / 1e6


@contextmanager
def filled(folder, table_count, command=SERVE, before_start=lambda server: None):
    """Yields the running server, and what `fill` returned."""
    folder.mkdir()
    server = Server(folder)
    players = fill(server, table_count)
    before_start(server)
    server.log.touch()
    try:
        yield server.start(command), players
    finally:
        server.kill()
        if complaints := server.log.read_text():
            print(f"The server logged:\n{complaints[-2000:]}", file=sys.stderr)


@contextmanager
def connected(loop, server, players):
    """Yields a `Crowd` with a turn at every table. It has the `server` and its `usage`."""
    crowd = Crowd(loop, server.port, players)
    try:
        crowd.server, crowd.usage = server, Usage(server.process)
        crowd.connect().rest()
        yield crowd
    finally:
        crowd.close()


@contextmanager
def site(loop, folder, table_count, command=SERVE, before_start=lambda server: None):
    with (
        filled(folder, table_count, command, before_start) as (server, players),
        connected(loop, server, players) as crowd,
    ):
        yield crowd


@contextmanager
def floor(loop, table_count, update_bytes):
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    options = ["--worker-class=gevent", "--worker-connections=10000", "--no-control-socket"]
    options += [f"--bind=fd://{listener.fileno()}", "--log-level=warning"]
    process = subprocess.Popen(
        [sys.executable, "-m", "gunicorn", *options, "tests.bench.load.floor:app"],
        cwd=ROOT,
        env=os.environ | {"UPDATE_BYTES": str(round(update_bytes))},
        pass_fds=[listener.fileno()],
        start_new_session=True,
    )
    paths = {f"/tables/{number}/ws": [{}] * SEATS for number in range(table_count)}
    crowd = Crowd(loop, listener.getsockname()[1], paths, FloorPlayer)
    try:
        crowd.connect().rest()
        crowd.usage = Usage(process)
        yield crowd
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        crowd.close()
        listener.close()
