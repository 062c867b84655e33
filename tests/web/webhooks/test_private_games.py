"""A home game and its tournaments are in no post, no answer and no page of a narrow role."""

from dataclasses import replace

import pytest

from poker.rules.actions import Verb
from tests.live.runners.test_tournaments import HEADS_UP, register
from tests.web.api.caller import Caller, error
from tests.web.guests.party import Party
from tests.web.staff.desk import Desk


@pytest.fixture
def party(site, receiver):
    made = Party(site)
    made.guest()
    receiver.add()
    return made


def check_untold(site, receiver, *paths):
    site.act(Verb.FOLD)
    assert site.sql("SELECT count(pot) FROM hands") == [(1,)]
    bot = Caller(site)
    assert receiver.after() == []
    assert bot.every("/hands") == bot.every("/hands", table_id=site.table_id) == []
    for path in ("/hands/1", f"/tables/{site.table_id}", *paths):
        assert error(bot.get(path)) == (404, "not_found")


def test_its_cash_table(site, receiver, party):
    party.deal()
    check_untold(site, receiver, f"/players/{party.person('Sam').id}")
    for role in ("cashier", "director"):
        page = Desk(site, role.title(), role).read(f"/staff/players/{party.host.id}")
        assert "At a home game" in page
        assert "Friday" not in page


def test_its_tournament(site, receiver, party):
    runner = site.open_tournament(replace(HEADS_UP, fee=0), game_id=party.id)
    id = runner.tournament.id
    for each in (party.host, party.person("Sam")):
        register(runner, each)
    (site.table_id,) = runner.tables
    site.wait_for_turn()
    check_untold(site, receiver, f"/tournaments/{id}", f"/tournaments/{id}/entries")
