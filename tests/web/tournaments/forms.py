"""Filling in a new tournament's form as a browser would."""

import re
from html.parser import HTMLParser

from poker.web.tournaments.form_levels import read_levels
from poker.web.tournaments.pasted.sheet import read_sheet

NEW = "/tournaments/new"


def reading(text, minutes=10, big_blind_ante=None):
    return read_levels(read_sheet(text), minutes, big_blind_ante, players=8)


class Filled(HTMLParser):
    """What a page's fields hold."""

    def __init__(self, page):
        super().__init__()
        self.values, self._open, self._is_chosen = {}, None, False
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        self._is_chosen = tag == "textarea" or "selected" in has
        if tag in ("textarea", "select"):
            self._open = has["name"]
        if self._is_chosen and "value" in has:
            self.values[self._open], self._is_chosen = has["value"], False
        is_sent = has.get("type") not in ("radio", "checkbox") or "checked" in has
        if tag == "input" and "name" in has and is_sent:
            name, value = has["name"], has.get("value", "")
            self.values[name] = [*self.values.get(name, ()), value] if name == "games" else value

    def handle_data(self, data):
        if self._is_chosen:
            self.values[self._open], self._is_chosen = data.strip(), False


def send(client, path=NEW, **changes):
    return client.post(path, data=Filled(client.get(path)).values | changes)


def create(site, client, path=NEW, **changes):
    """Returns its runner."""
    page = send(client, path, **changes)
    assert page.status_code == 303
    site.settle()
    return site.live.tournaments.runners[int(re.search(r"\d+", page.location)[0])]
