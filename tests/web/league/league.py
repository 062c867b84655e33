"""A home game's league, used through its pages."""

import csv
import io
import re
from datetime import datetime, timedelta
from html import unescape
from pathlib import Path

from werkzeug.datastructures import MultiDict

from poker.home_game import orders
from poker.rules.actions import Verb
from tests.web.client import hidden_fields, submit
from tests.web.guests.party import Party

SAMPLES = Path(__file__).parents[2] / "services/league/ledger_files/samples"
HEADINGS = "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net"


def sample(name):
    return f"{name}.csv", (SAMPLES / f"{name}.csv").read_bytes()


def ledger(day, *players, is_over=True):
    """A file as Poker Now writes it. Each player is a name, an id and a net."""
    text, start = io.StringIO(), datetime.fromisoformat(f"{day}T19:00")
    rows = csv.writer(text)
    rows.writerow(HEADINGS.split(","))
    for place, (name, id, net) in enumerate(players):
        sat = f"{start + timedelta(minutes=place):%Y-%m-%dT%H:%M:%S}.250Z"
        buy_in = max(2000, -net)
        left = (f"{day}T23:00:00.000Z", buy_in, buy_in + net, 0)
        rows.writerow((name, id, sat, *(left if is_over else ("", buy_in, "", buy_in + net)), net))
    return f"ledger_{day}.csv", text.getvalue().encode()


def options(page, label):
    """Of the list with that label: each one's value by its text, and the chosen one's text."""
    found = re.search(rf'(?s)<select name="([^"]+)" aria-label="{label}">(.*?)</select>', page.text)
    every = re.findall(r'<option value="([^"]*)"( selected)?>([^<]*)', found[2])
    values = {unescape(text): unescape(value) for value, _, text in reversed(every)}
    return found[1], values, next(unescape(text) for _, chosen, text in every if chosen)


def match_of(page, name):
    return options(page, f"Match for {name}")[2]


def as_shown(page):
    """What the preview's form would send, untouched."""
    fields = MultiDict(hidden_fields(page))
    for name, value in re.findall(r'name="(parcel|currency)" value="([^"]*)"', page.text):
        fields[name] = unescape(value)
    fields.setlist("wanted", re.findall(r'name="wanted" value="(\d+)" checked', page.text))
    for name, inside in re.findall(r'(?s)<select[^>]* name="([^"]+)"(.*?)</select>', page.text):
        if chosen := re.search(r'value="([^"]+)" selected', inside):
            fields[name] = unescape(chosen[1])
    return fields


class League(Party):
    def __init__(self, site, *arguments, **options):
        super().__init__(site, *arguments, **options)
        self.standings, self.importing = f"{self.book}/standings", f"{self.book}/import"

    def play(self, name="Sam"):
        """A night that the host loses 25¢ in."""
        self.deal(name)
        self.site.act(Verb.FOLD)
        self.end()

    def end(self):
        self.order(orders.End())
        self.site.wait(10)
        assert self.site.game.is_over

    def post(self, path, browser=None, **fields):
        return submit(browser or self.browser, f"{self.standings}/{path}", "/games", **fields)

    def preview(self, *files, browser=None):
        sent = [(io.BytesIO(data), name) for name, data in files]
        return submit(browser or self.browser, self.importing, "/games", files=sent)

    def confirm(self, page, matches=(), **changes):
        fields = as_shown(page)
        for name, choice in dict(matches).items():
            field, values, _ = options(page, f"Match for {name}")
            fields[field] = values[choice]
        for name, value in changes.items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        return self.browser.post(self.importing, data=fields)

    def bring(self, *files, **changes):
        assert self.confirm(self.preview(*files), **changes).status_code == 303

    def type_night(self, nets, day="2029-12-01", places=(), **more):
        fields = {"day": day, "currency": "$", **({"tournament": "on"} if places else {})}
        for n, (name, net) in enumerate(nets.items()):
            fields |= {f"name-{n}": name, f"net-{n}": str(net)}
        fields |= {f"place-{n}": str(place) for n, place in enumerate(places)}
        return submit(self.browser, f"{self.standings}/nights/new", **fields | more)

    def sheet(self, season="all"):
        text = self.browser.get(f"{self.standings}.csv?season={season}").text
        return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))

    def table(self, *columns, season="all"):
        """Each line of the standings, such as `Ada 11.25 1`."""
        columns = "Player", *(columns or ("Net", "Nights"))
        return [" ".join(line[each] for each in columns) for line in self.sheet(season)]

    def key(self, label):
        page = self.browser.get(f"{self.standings}/names").text
        found = re.findall(r'<option value="([^"]+)">([^<]*)', page)
        return next(
            unescape(key)
            for key, text in found
            if unescape(text).startswith(f"{label} ·") or unescape(text) == label
        )

    def stored(self):
        tables = self.site.sql("SELECT name FROM sqlite_master WHERE name LIKE 'league%'")
        return {
            name: rows for (name,) in tables if (rows := self.site.sql(f"SELECT * FROM {name}"))
        }
