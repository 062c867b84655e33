"""A player at a table, as their browser sees the others."""

import io
import json
import re

from poker.live.channels.channel import Viewer
from tests.site import Screen
from tests.web.client import hidden_fields, signed_up
from tests.web.guests.party import person_of


class Player:
    def __init__(self, site, name=None, seat=None, browser=None):
        self.site, self.browser = site, browser or signed_up(site, name)
        self.person = person_of(site, self.browser)
        self.token = hidden_fields(self.browser.get("/account/picture"))
        if seat:
            site.sit(self.person, seat)

    def get(self, path):
        return self.browser.get(path)

    def post(self, path, **fields):
        return self.browser.post(path, data=self.token | fields)

    def choose(self, character, ground="blue"):
        return self.post("/account/picture", character=character, ground=ground)

    def upload(self, file):
        return self.post("/account/picture/upload", picture=(io.BytesIO(file), "photo.jpg"))

    def part(self, id, table_id=None):
        page = self.get(f"/tables/{table_id or self.site.table_id}").text
        return re.search(rf'<(\w+) id="{id}".*?</\1>', page)[0]

    def card(self, seat, table_id=None):
        return re.search(r'hx-get="([^"]+)"', self.part(f"face-{seat}", table_id))[1]

    def picture(self, seat, table_id=None):
        return re.search(r'src="([^"]+)"', self.part(f"face-{seat}", table_id))[1]

    def watch(self):
        """What their socket is sent of faces and notes, after it has joined."""
        viewer = Viewer(Screen(), self.person.id)
        self.site.runner.faces.join(viewer)
        viewer.line.messages.clear()
        return viewer.line

    def data(self):
        with self.get("/account/data.json") as download:
            return json.loads(download.text)
