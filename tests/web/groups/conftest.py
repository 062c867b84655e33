from dataclasses import replace

import pytest

from poker.operations.staff import groups, house_tables
from tests.web.client import signed_up
from tests.web.guests.party import person_of
from tests.web.staff.desk import Desk


class Club:
    """Ada and Bob are in Regulars, whose table is Violet. Cy is not."""

    def __init__(self, site):
        self.site, self.desk = site, Desk(site)
        self.browsers = {name: signed_up(site, name) for name in ("Ada", "Bob", "Cy")}
        self.ada, self.bob, self.cy = (person_of(site, each) for each in self.browsers.values())
        self.id = groups.create(site.live, self.desk.id, "Regulars")
        self.page = f"/staff/groups/{self.id}"
        groups.add_named(site.live, self.desk.id, self.id, ["Ada", "Bob"])

    def keep_table(self):
        change = house_tables.change
        change(self.site.live, self.desk.id, "nl10", lambda old: replace(old, group_id=self.id))

    def remove(self, person):
        self.desk.do(f"{self.page}/members/{person.id}/remove")
        self.site.settle()

    def who_sees(self, text, path):
        browsers = self.browsers | {"visitor": self.site.app.test_client()}
        return [name for name, each in browsers.items() if text in each.get(path).text]


@pytest.fixture
def club(site):
    return Club(site)
