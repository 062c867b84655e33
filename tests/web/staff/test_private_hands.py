"""Every way by which staff might reach the unshown cards of a home game."""

import json
from dataclasses import replace

import pytest

from poker.home_game import orders
from poker.rules.actions import Verb
from poker.rules.shuffle import sha256
from poker.services.accounts import recovery
from poker.services.integrity import chip_flow, review
from poker.services.staff.staff_log import COMMAND_LINE
from tests.live.runners.test_tournaments import HEADS_UP, register
from tests.site import PASSWORD
from tests.web.client import submit, words
from tests.web.guests.party import Party
from tests.web.staff.desk import Desk
from tests.web.staff.test_hands import cards_on, hole

HAND = "/staff/hands/1"
TOLD = (
    "Olive, of the site’s staff, has seen every player’s cards in hand 1 of Friday, "
    "because one of its players reported it."
)


class Played(Party):
    """Ada and Sam play, and Tia only watches."""

    def __init__(self, site):
        super().__init__(site)
        self.sam, self.tia = self.guest(), self.guest("Tia")

    def fold_a_hand(self):
        self.site.wait_for_turn()
        self.cards = set().union(*(hole(self.site, seat) for seat in self.site.table.seats))
        self.site.act(Verb.FOLD)
        return self

    def told(self):
        query = "SELECT name, words(text) FROM notices JOIN users ON users.id = user_id"
        return sorted(self.site.sql(f"{query} WHERE text LIKE '%staff_read_hand%'"))


def report(browser, number=1, **fields):
    path = f"/report?hand={number}" if number else "/report"
    return submit(browser, path, "/report", topic="collusion", text="Odd.", **fields).status_code


@pytest.fixture
def game(site):
    (played := Played(site)).deal()
    return played.fold_a_hand()


def test_a_report_opens_that_hand_alone_and_members_are_told_once_for_each_reader(site, game, desk):
    cards = game.cards
    game.fold_a_hand()
    page = desk.get(HAND)
    assert (page.status_code, cards_on(page), game.told()) == (200, set(), [])
    assert "you see only what the table saw" in words(page)

    assert "can let staff see every player’s cards" in words(game.sam.get("/report?hand=1"))
    assert report(game.sam) == 303
    assert "tells all the game’s members" in desk.read("/staff/review/1")
    assert (cards_on(desk.get("/staff/hands/2")), game.told()) == (set(), [])
    assert [cards_on(desk.get(HAND)) for _ in range(2)] == [cards, cards]
    assert game.told() == [("Ada", TOLD), ("Sam", TOLD), ("Tia", TOLD)]
    assert TOLD in words(game.tia.get(game.book))
    assert "Olive saw every player’s cards" in words(game.browser.get("/hands/1"))
    assert "saw every player’s cards" not in words(game.browser.get("/hands/2"))
    log = desk.read("/staff/log")
    assert (log.count("its members were told"), log.count("only what the table saw")) == (2, 2)

    assert cards_on(Desk(site, "Pat", "staff").get(HAND)) == cards
    assert len(game.told()) == 6
    desk.do("/staff/review/1", note="Nothing in it.")
    assert cards_on(desk.get(HAND)) == set()


@pytest.mark.parametrize("table", ["notices", "staff_log"])
def test_no_card_is_shown_unless_both_the_notices_and_the_log_are_stored(site, game, desk, table):
    report(game.sam)
    site.fail_writes(table)
    page = desk.get(HAND)
    assert (page.status_code, cards_on(page), game.told()) == (503, set(), [])
    assert site.sql("SELECT * FROM staff_log") == []
    site.mend_writes()
    assert (cards_on(desk.get(HAND)), len(game.told())) == (game.cards, 3)


def test_a_removed_player_is_told_of_their_own_hand_only(game, desk):
    for name in "Sam", "Tia":
        game.order(orders.Remove(game.person(name)))
    report(game.browser)
    desk.get(HAND)
    assert [name for name, _ in game.told()] == ["Ada", "Sam"]


def test_a_games_tournament_is_as_private(site, desk):
    game = Played(site)
    runner = site.open_tournament(replace(HEADS_UP, fee=0), game_id=game.id)
    for person in game.host, game.person("Sam"):
        register(runner, person)
    (site.table_id,) = runner.tables
    game.fold_a_hand()
    assert cards_on(desk.get(HAND)) == set()
    report(game.sam)
    assert (cards_on(desk.get(HAND)), len(game.told())) == (game.cards, 3)


def test_no_other_page_or_download_gives_a_card_a_salt_or_the_secret(site, game, desk):
    ((seal, secret),) = site.sql("SELECT seal, secret FROM hands WHERE number = 1")
    own = game.sam.get("/hands/1.json").json["shuffle"]
    secrets = [secret, *(each["salt"] for each in own["openings"])]
    sam = game.person("Sam").id
    paths = [
        *(f"/hands/1{kind}" for kind in ("", ".json", ".phh", ".txt")),
        *("/hands.txt", "/hands.phhs", f"/hands/last/{game.id}", "/account/data.json"),
        *(f"/fairness/seals/{seal}", "/fairness?hand=1", game.page, f"{HAND}/void"),
        *(f"/staff/hands?player={sam}", f"/staff/players/{sam}", f"/staff/tables/{game.id}"),
    ]
    report(game.sam)
    for path in paths:
        with desk.get(path) as page:
            assert not cards_on(page) & game.cards, path
            assert not any(each in page.text for each in secrets), path
            assert page.status_code == 404 or not path.startswith("/hands/1"), path
    assert game.told() == []
    assert not any(each in desk.get(HAND).text for each in secrets)


def test_an_earlier_releases_open_seed_and_client_seeds_are_kept_from_staff(site, game, desk):
    seed_hash = sha256(seed := "5eed" * 16)
    shuffle = json.dumps({"version": 1, "seed_hash": seed_hash, "nonce": 0})
    site.sql(
        "INSERT INTO table_seeds (hash, table_id, serial, secret, created_at, revealed_at) "
        f"SELECT '{seed_hash}', table_id, 0, '{seed}', dealt_at, ended_at "
        "FROM hands WHERE number = 1",
        f"UPDATE hands SET seal = NULL, secret = NULL, seed_hash = '{seed_hash}', nonce = 0, "
        f"record = json_set(record, '$.shuffle', json('{shuffle}'), "
        "'$.players[0].client_seed', 'own-seed') WHERE number = 1",
    )
    own = game.sam.get("/hands/1.json").text
    assert (seed in own, "own-seed" in own) == (True, True)
    for cards in set(), game.cards:
        page = desk.get(HAND)
        assert (cards_on(page), seed in page.text, "own-seed" in page.text) == (cards, False, False)
        for path in "/fairness", f"/fairness/deals?hash={seed_hash}&from=0":
            assert seed not in desk.get(path).text
        report(game.sam)


def test_a_flag_or_a_report_about_a_player_opens_nothing(site, game, desk):
    chip_flow.look_through_new_hands(site.live.database, site.clock.now())
    assert site.sql("SELECT * FROM flow_marks") == []
    pair, now = (game.host.id, game.person("Sam").id), site.clock.now()
    site.write(lambda db: review.raise_flag(db, review.Flag.CHIP_FLOW, pair, "Flow", now, [1]))
    assert report(game.sam, None, player="Ada") == 303
    assert (report(game.tia), report(desk.client)) == (404, 404)
    assert cards_on(desk.get(HAND)) == set()


def test_voiding_a_reported_hand_in_play_shows_nothing(site, game, desk):
    site.wait_for_turn()
    assert report(game.sam, 2) == 303
    assert cards_on(desk.get("/staff/hands/2")) == set()
    desk.do("/staff/hands/2/void", reason="To look")
    assert [cards_on(desk.get(f"/staff/hands/2{x}")) for x in ("", "/void")] == [set(), set()]
    assert game.told() == []


def test_staff_who_played_cannot_report_it_for_themselves_or_a_colleague(site, game, desk):
    own = cards_on(game.browser.get("/hands/1"))
    site.make_staff(game.host)
    assert report(game.browser) == 303
    assert (cards_on(game.browser.get(HAND)), len(own)) == (own, 2)
    assert (cards_on(desk.get(HAND)), game.told()) == (set(), [])


def test_staff_who_are_in_the_game_or_were_see_only_what_the_table_saw(game, desk):
    desk.do(game.link)
    report(game.sam)
    assert "You have joined this home game" in desk.read(HAND)
    game.order(orders.Remove(game.person("Olive")))
    assert (cards_on(desk.get(HAND)), game.told()) == (set(), [])


@pytest.mark.parametrize("by_command", [False, True])
def test_an_account_taken_by_a_reset_link_shows_no_card_and_its_report_opens_none(
    site, game, desk, by_command
):
    by, taken = COMMAND_LINE if by_command else desk.id, site.app.test_client()
    token = site.write(lambda db: recovery.issue_reset(db, by, game.host.id, site.clock.now()))
    assert submit(taken, f"/reset/{token}", password=f"new {PASSWORD}").status_code == 303
    assert report(taken) == 303
    assert (cards_on(taken.get("/hands/1")), cards_on(desk.get(HAND))) == (set(), set())
