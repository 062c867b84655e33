"""A tournament's pages ask before what cannot be undone, and say what has really happened."""

import re
from dataclasses import replace

import pytest

from poker.rules.actions import Verb
from poker.tournament.commands import Cancel
from poker.tournament.state import Stage
from tests.live.runners.test_tournaments import HEADS_UP, register
from tests.web.client import signed_up, words
from tests.web.hands.past import signed_in
from tests.web.staff.desk import Desk
from tests.web.tournaments.forms import NEW, Filled, create

NEXT_WEEK = {"start": "time", "starts_at": "2030-01-08T20:00"}


@pytest.fixture
def desk(site):
    return Desk(site, role="staff")


@pytest.mark.parametrize("path", ["/tournaments/2", "/staff/tournaments/2"])
def test_start_now_asks_first_and_every_page_then_has_the_true_start(site, desk, path):
    runner = create(site, desk.client, late_levels="", **NEXT_WEEK)
    register(runner, site.sign_up("Ada"), site.sign_up("Bob"))
    assert f'method="post" action="{path}/start"' not in desk.get(path).text
    asked = desk.read(f"{path}/start")
    for said in (
        "8 Jan 2030, 20:00 UTC",
        "2 of 9",
        "Nobody else can enter",
        "Ada",
        "not on the site",
    ):
        assert said in asked
    assert runner.tournament.stage is Stage.REGISTERING

    site.clock.elapsed += 3600
    desk.do(f"{path}/start")
    assert "1 Jan 2030, 01:00 UTC" in site.live.render(
        site.live.tournament_pages.page(2).page_for(0)["start"]
    )
    for page in "/tournaments/2", "/staff/tournaments/2", "/staff/tournaments":
        assert "1 Jan 2030, 01:00 UTC" in desk.read(page)
        assert "8 Jan" not in desk.read(page)
    site.restart()
    assert site.live.tournaments.find(2).starts_at == site.clock.now().timestamp()


def test_changing_the_pace_keeps_what_was_typed_and_offers_to_replace_it(desk):
    def change(step):
        typed = Filled(desk.get(NEW)).values | {"levels": "7/14\n9/18", "late_levels": "1"}
        typed |= {"preset": "turbo", "step": step}
        return desk.client.post(NEW, data=typed, headers={"HX-Request": "true"})

    page = change("preset")
    filled = Filled(page).values
    assert filled["levels"] == "7/14\n9/18"
    assert (filled["starting_chips"], filled["minutes"]) == ("1,500", "3")
    assert "Kept as you typed them: Levels, Levels of late entry." in words(page)
    assert Filled(change("refill")).values["levels"].startswith("10/20\n15/30")


def test_changing_the_pace_leaves_no_mark_on_a_field_that_typing_would_not_clear(desk):
    typed = Filled(desk.get(NEW)).values | {
        "levels": "50/100 ante 10\n100/200 ante 200",
        "late_levels": "x",
    }
    typed |= {"preset": "turbo", "step": "preset"}
    page = desk.client.post(NEW, data=typed, headers={"HX-Request": "true"}).text
    assert page.count("so choose who pays the ante") == 1
    assert ("aria-invalid" in page, "autofocus" in page) == (False, False)


def test_the_invite_to_a_scheduled_tournament_has_its_date(site):
    create(site, host := signed_up(site), **NEXT_WEEK)
    link = re.search(r'(/invite/[^"]+)"', host.get("/tournaments/2").text)[1]
    page = site.app.test_client().get(link)
    assert "It starts on 8 Jan 2030, 20:00 UTC" in words(page)
    assert "8 Jan 2030" in re.search('og:description" content="([^"]*)', page.text)[1]


def test_a_cancelled_tournament_gives_no_place_to_those_who_were_still_in(site, desk):
    runner = site.open_tournament(HEADS_UP)
    register(runner, ada := site.sign_up("Ada"), site.sign_up("Bob"))
    site.live.tournaments.cancel(2, Cancel("Storm"))
    client = signed_in(site, "Ada")
    pages = [words(client.get(path)) for path in ("/tournaments", "/tournaments/2")]
    pages += map(desk.read, ("/staff/tournaments/2", f"/staff/players/{ada.id}/entries"))
    for page in pages:
        assert "still in" in page.lower()
        assert not re.search("1st|1=", page)
    with desk.get("/staff/cashier/entries.csv") as sheet:
        assert sheet.text.splitlines()[1].endswith("10.00,1.00,10.00,,no,0.00,0.00")


def test_the_wait_for_a_re_entry_is_said_and_ends_even_after_a_restart(site, desk):
    runner = site.open_tournament(replace(HEADS_UP, late_levels=4, reentries=1))
    register(runner, site.sign_up("Ada"), site.sign_up("Bob"))
    [site.table_id] = runner.tables
    site.clock.elapsed += 10
    site.settle()
    assert "Re-entry open" in desk.read("/tournaments")
    while len(site.table.seats) == 2:
        turn = site.wait_for_turn()
        site.act(*((Verb.RAISE, turn.raise_to.most) if turn.raise_to else (turn.call_verb,)))
        if not site.table.turn:
            site.wait(12)
    assert "wins unless someone re-enters" in desk.read("/tournaments/2")
    site.restart()
    site.wait(41)
    assert site.live.tournaments.find(2).stage is Stage.FINISHED
    assert site.faults() == []
