"""Adding up nights, in seasons and units, with tournaments' points."""

import json
import re
from contextlib import closing
from functools import partial

import pytest

from poker.operations import home_games, hosting
from poker.operations.tournaments import directing
from poker.rules.actions import Verb
from poker.services.accounts import guests
from poker.services.hands import voids
from poker.services.home_games import members
from poker.services.league import played_nights
from poker.text.refusal import Refusal
from tests.live.runners.test_tournaments import play_out
from tests.site import PASSWORD
from tests.store.first_release.club import Club, plain, recorded
from tests.web.client import signed_up, submit, words
from tests.web.home_games.test_currency import CHIPS, count_in
from tests.web.league.league import League, sample
from tests.web.tournaments.test_private import Evening


def test_a_night_counts_once_it_has_ended_and_only_once(site, league):
    sam = league.guest()
    league.deal()
    site.act(Verb.FOLD)
    assert "No nights yet" in words(sam.get(league.standings))
    league.end()
    assert league.table() == league.table() == ["Sam 0.25 1", "Ada -0.25 1"]
    assert f'href="{league.book}/nights/1"' in sam.get(f"{league.standings}/nights/1").text
    assert league.post("nights/1").status_code == 409
    # The league keeps a copy of the night, which is sound only while this holds.
    with site.live.database.read() as connection, pytest.raises(Refusal, match="house"):
        voids.plan(connection, 1)


def test_more_nights_than_one_transaction_copies_are_all_counted(site, league, monkeypatch):
    monkeypatch.setattr(played_nights, "NIGHTS_AT_A_TIME", 2)
    league.guest()
    for is_played in (True, False, True, True):
        league.play() if is_played else league.end()
        submit(league.browser, f"{league.book}/reopen", "/games")
    assert league.table("Nights") in (["Sam 3", "Ada 3"], ["Ada 3", "Sam 3"])
    assert "All time 3 nights" in words(league.browser.get(league.standings))


def test_played_imported_and_typed_nights_make_one_table(site, league):
    sam = league.guest()
    league.play()
    league.bring(sample("cents"))
    league.type_night({"ada": "-3", "Sam": "5", "Bo, Jr.": "-2"})
    assert league.table("Rank", "Net", "Nights", "Best night", "Worst night") == [
        "Zoë 🐺 1 26.25 1 26.25 26.25",
        "Ada 2 8.00 3 11.25 -3.00",
        "Sam 3 5.25 2 5.00 0.25",
        "Bo, Jr. 4 -39.50 2 -2.00 -37.50",
    ]
    page = sam.get(league.standings)
    assert "2 Ada +$8.00 3 +$11.25 −$3.00" in words(page)
    # In the order that they were played: typed, played here, imported.
    assert "1 Dec 2029 $0.00 −$3.00 +$5.00 −$2.00 1 Jan 2030 $0.00 −$3.25 +$5.25" in words(page)
    nights = words(sam.get(f"{league.standings}/nights"))
    assert re.search("7 Mar 2031 Imported .* 1 Jan 2030 Night 1 Sam .* Real cards Sam", nights)
    own = words(sam.get(f"{league.standings}/nights?player={league.key('Sam (member)')}"))
    assert ("Rank 3rd of 4 Nights 2 of 3" in own, "Imported" in own) == (True, False)


def test_currencies_and_nights_for_fun_are_never_added_together(site, league):
    league.guest()
    league.play()
    site.change_settings(currency="€")
    league.type_night({"Ada": 7, "Sam": -7}, currency="€")
    league.type_night({"Ada": 900, "Sam": -900}, for_fun="on")
    league.type_night({"Ada": 1, "Sam": -1})
    assert league.table("Currency", "For fun", "Net")[::2] == [
        "Ada $ no 0.75",
        "Ada € no 7.00",
        "Ada $ yes 900.00",
    ]
    assert "In $, for fun 1 night" in words(league.browser.get(league.standings))


def test_a_season_lasts_from_the_hosts_midnight_until_the_next_one(league):
    league.browser.set_cookie("zone", "Pacific/Auckland")
    league.bring(sample("cents"))  # which began on the 8th there
    league.type_night({"Ada": 1, "Cy": -1}, day="2029-06-30")
    league.type_night({"Ada": 2, "Cy": -2}, day="2029-07-01")
    for name, day in (("Winter", "2029-07-01"), ("Winter", "2029-07-01"), ("Next", "2031-03-08")):
        assert league.post("seasons", name=name, first_day=day).status_code == 303
    assert league.table(season="") == league.table(season=1) == ["Ada 2.00 1", "Cy -2.00 1"]
    assert "Ada 11.25 1" in league.table(season=2)
    assert "Ada 14.25 3" in league.table()
    assert "Winter 1 night · 1 Jul 2029 to 7 Mar 2031" in words(
        league.browser.get(league.standings)
    )

    refused = league.post("seasons", season=2, name="Kept", first_day="2029-07-01")
    assert ("Winter starts on that day" in refused.text, 'value="Kept"' in refused.text) == (1, 1)
    league.post("seasons", season=2, remove="")
    assert "Ada 13.25 2" in league.table(season=1)


def test_a_tournament_played_here_gives_points(site):
    evening = Evening(site)
    evening.start()
    play_out(site)
    evening.settle()
    evening.post(evening.host, f"{evening.book}/end")
    page = words(evening.guest.get(f"{evening.book}/standings"))
    assert re.search(r"1 (\w+) \+\$10.00 .* Best 1 \1 2 1 1 1st 2 \w+ 1 1 0 2nd", page)


def test_a_disqualified_player_gets_no_points_and_the_others_keep_theirs(site):
    evening = Evening(site)
    evening.start()
    directing.disqualify(site.live, evening.ada.id, 2, evening.sam.id, "Rude", has_started=True)
    play_out(site)
    evening.settle()
    evening.post(evening.host, f"{evening.book}/end")
    page = words(evening.guest.get(f"{evening.book}/standings"))
    assert "Best 1 Ada 2 1 1 1st" in page
    assert "Sam 1 1 0 2nd" not in page


def test_a_new_formula_leaves_other_seasons_as_they_were(league):
    nets = {"Ada": 20, "Bo": 0, "Cy": -10, "Di": -10}
    league.type_night(nets, "2029-01-05", places=[1, 2, 3, 4])
    league.type_night(nets, "2029-07-05", places=[2, 1, 4, 3])
    league.post("seasons", name="One", first_day="2029-01-01")
    league.post("formula", season=1, formula="top_six")
    league.post("seasons", name="Two", first_day="2029-07-01")
    assert league.table("Points", season=2) == ["Ada 7", "Bo 10", "Cy 3", "Di 5"]
    league.post("formula", season=2, formula="square_root")
    assert league.table("Points", season=2) == ["Ada 14", "Bo 20", "Cy 10", "Di 12"]
    assert league.table("Points", season=1) == ["Ada 10", "Bo 7", "Cy 5", "Di 3"]
    assert league.table("Points", "Tournaments", "Wins")[0] == "Ada 7 2 1"


def test_names_stay_text(league):
    league.type_night({"=1+1": 5, "<b>x": -5})
    assert league.table() == ["'=1+1 5.00 1", "<b>x -5.00 1"]
    for path in ("", "/nights", "/nights/1", "/names", "/nights/new"):
        assert "<b>x" not in league.browser.get(league.standings + path).text


def test_members_read_and_only_the_host_changes(site, league):
    sam, stranger = league.guest(), signed_up(site, "Eve")
    league.bring(sample("cents"))
    before = league.stored()
    for path in ("names", "seasons", "formula", "nights/new", "nights/1", "../import/1/undo"):
        path = f"{league.standings}/{path}".replace("standings/../", "")
        assert submit(sam, path, "/games").status_code == 403, path
    assert league.preview(sample("escrow-column"), browser=sam).status_code == 403
    assert league.stored() == before
    for path in ("", ".csv", "/nights", "/nights/1"):
        found = [each.get(league.standings + path).status_code for each in (sam, stranger)]
        assert found == [200, 404]
    assert f'href="{league.standings}"' in sam.get("/games").text
    submit(league.browser, f"{league.book}/players/{league.person('Sam').id}/remove")
    assert sam.get(league.standings).status_code == 404


def test_a_co_host_keeps_the_league_for_as_long_as_they_are_one(site, league):
    sam, sam_id = league.guest(), league.person("Sam").id
    for is_one, status in ((True, 303), (False, 403)):
        site.write(
            partial(members.set_co_host, game_id=league.id, user_id=sam_id, is_co_host=is_one)
        )
        assert league.post("seasons", sam, name="One", first_day="2029-01-01").status_code == status


def test_a_stand_in_runs_later_nights_but_the_league_stays_with_the_host(site, league):
    bob = signed_up(site, "Bob")
    submit(bob, league.link)
    site.sit(stand_in := league.person("Bob"), 1)
    site.away.add(league.host.id)
    site.wait(310)

    def may_start_a_season():
        season = {"name": "One", "first_day": "2029-01-01"}
        return [
            league.post("seasons", x, **season).status_code != 403 for x in (league.browser, bob)
        ]

    for _ in range(2):
        assert (site.game.host, site.game.stands_in_for) == (stand_in, league.host.id)
        hosting.end(site.live, league.id, stand_in.id)
        assert may_start_a_season() == [True, False]
        home_games.reopen(site.live, league.id, stand_in.id)
    hosting.end(site.live, league.id, stand_in.id)
    home_games.reopen(site.live, league.id, league.host.id)
    assert (site.game.host, site.game.stands_in_for) == (league.host, None)
    assert may_start_a_season() == [True, False]


def test_one_games_host_cannot_reach_into_another_game(site, league):
    league.bring(sample("cents"), sample("escrow-column"))
    league.post("seasons", name="One", first_day="2029-01-01")
    before, other = league.stored(), League(site, "game-2", hosted_as=league)
    assert other.importing in other.browser.get("/games").text
    assert other.browser.get(f"{other.standings}/nights/1").status_code == 404
    other.post("nights/1")
    other.post("seasons", season=1, remove="")
    other.post("formula", season=1, formula="top_six")
    other.post("requests", name=league.key("Cy"))
    submit(other.browser, f"{other.importing}/1/undo", "/games")
    for id in range(1, 9):
        other.post("names", undo_merge=id)
        other.post("names", merge=id, into="member:ada")
    assert league.stored() == before


def test_results_outlast_closed_accounts_and_guests_who_are_tidied_away(site, league):
    bob = signed_up(site, "Bob")
    submit(bob, league.link)
    league.guest("Cy")  # who only ever plays with real cards
    watcher = league.guest("Dee")
    league.play("Bob")
    league.type_night({"Cy": 4, "Bob": -1, "Old": -3})
    league.post("requests", watcher, name=league.key("Old"))
    league.post("names", merge=league.key("Old"), into=league.key("Bob (member)"))
    own = json.loads(bob.get("/account/data.json").text)
    assert sorted(each["net"] for each in own["league_results"]) == [-300, -100, 25]

    before = league.table()
    submit(bob, "/account/close", current=PASSWORD, sure="y")
    site.sql("DELETE FROM sign_ins WHERE user_id != 1")
    for years in (0, 2):
        later = site.clock.now().replace(year=2030 + years)
        site.write(lambda db, later=later: guests.sweep(db, later))
    assert site.sql("SELECT name, closed_at NOT NULL FROM users") == [
        ("Ada", 0),
        ("Bob", 1),
        ("Cy", 1),
    ]
    assert league.table() == before == ["Cy 4.00 1", "Ada -0.25 1", "Bob -3.75 2"]


@pytest.mark.whole_site
def test_the_nights_of_the_first_release_are_in_the_standings(tmp_path):
    with closing(Club(tmp_path, "play")) as club:
        page = plain(club.pages("Ada", f"/games/{recorded('play')['ids']['settled']}/standings"))
    rows = "1 Ada +€7.37 2 +€6.00 +€1.37 2 Rude €0.00 1 €0.00 €0.00 3 Bob −€3.00 1 −€3.00 −€3.00"
    assert f"{rows} 4 Zoë O'Neil −€4.37 2 −€1.37 −€3.00" in page


def test_chips_count_as_money_at_their_rate_and_else_stand_alone(site, league):
    league.guest()
    assert count_in(league, **CHIPS).status_code == 200
    league.play()
    league.type_night({"Ada": 1, "Sam": -1}, currency="€")
    league.type_night({"Ada": "2k", "Sam": "-2,000"}, currency="")
    league.bring(sample("whole-units"), currency="", **{"unit-0": "whole"})
    ((lost,),) = site.sql("SELECT brought - taken FROM sittings WHERE user_id = 1")
    (euros, chips) = (line for line in league.sheet() if line["Player"] == "Ada")
    assert (chips["Currency"], chips["Net"], chips["Nights"]) == ("chips", "1972", "2")
    assert (euros["Currency"], euros["Nights"], lost) == ("€", "2", 25)
    assert euros["Net"] in ("0.87", "0.88")  # 25 chips are worth 12½ cents
    assert "In chips 2 nights" in words(league.browser.get(league.standings))
    refused = league.confirm(league.preview(sample("saved-by-a-spreadsheet")), currency="")
    assert "has fractions, so it is not in chips" in refused.text


def test_renaming_a_season_from_another_time_zone_moves_no_night(league):
    league.browser.set_cookie("zone", "Pacific/Auckland")
    league.bring(sample("cents"))  # which began on the 8th there
    league.post("seasons", name="Next", first_day="2031-03-08")
    league.browser.set_cookie("zone", "Europe/London")
    league.post("seasons", season=1, name="Autumn", first_day="2031-03-08")
    assert "Ada 11.25 1" in league.table(season=1)
