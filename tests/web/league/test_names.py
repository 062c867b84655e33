"""Merging, renaming, and a friend taking an imported name."""

from tests.web.client import signed_up, submit, words
from tests.web.league.league import sample


def test_merged_names_who_met_count_one_night_and_the_merge_can_be_undone(site, league):
    sam = league.guest()
    league.guest("Sammy")
    league.play()
    league.type_night({"Sam": 5, "Sammy": -2, "Ada": -3}, places=[3, 1, 2])
    before, (one, other) = league.table(), map(league.key, ("Sam (member)", "Sammy (member)"))
    for merge, into in ((one, other), (one, other), (other, one)):  # twice, and then in a ring
        assert league.post("names", merge=merge, into=into).status_code == 303
    assert league.table("Net", "Nights", "Best night", "Points")[0] == "Sammy 3.25 2 3.00 3"
    assert "Sammy 1st +$3.00 Ada 2nd" in words(sam.get(f"{league.standings}/nights/2"))
    assert "Sam " in words(sam.get(league.book))
    league.post("names", undo_merge=one)
    assert league.table() == before


def test_a_merge_gives_nobody_anothers_hands(site, league):
    league.guest()
    other = league.guest("Eve")
    league.play()
    league.post("names", merge=league.key("Sam (member)"), into=league.key("Eve (member)"))
    assert league.table()[0] == "Eve 0.25 1"
    assert other.get("/hands/1").status_code == 404


def test_a_rename_is_for_the_standings_and_can_be_undone(league):
    league.guest()
    league.play()
    sam = league.key("Sam (member)")
    refused = league.post("names", rename=sam, name="ADA")
    assert ("Ada is in the standings" in refused.text, 'value="ADA"' in refused.text) == (
        True,
        True,
    )
    league.post("names", rename=sam, name=" Samuel ")
    assert league.table()[0] == "Samuel 0.25 1"
    assert "Ada pays Sam $0.25" in words(league.browser.get(league.book))
    assert "Samuel is on the list twice" in league.type_night({"Samuel": 1, "Sam": -1}).text
    league.type_night({"Sam": 1, "Ada": -1})
    league.post("names", undo_rename=sam)
    assert league.table()[0] == "Sam 1.25 2"


def test_a_friend_takes_their_imported_name_as_they_join_if_the_host_agrees(site, league):
    zoe, rival = site.app.test_client(), signed_up(site, "Eve")
    assert "Played with this group" not in zoe.get(league.link).text
    league.bring(sample("cents"))
    offer, name = words(zoe.get(league.link)), league.key("Zoë 🐺")
    assert ("Yes, as Zoë 🐺" in offer, "Yes, as Ada" in offer) == (True, False)
    league.answer(zoe, "Zo", earlier_name=name)
    submit(rival, league.link, earlier_name=name)
    assert "You have asked the host for the results of Zoë 🐺" in words(zoe.get(league.standings))
    assert "Eve asks for the earlier results of “Zoë 🐺”" in words(league.browser.get("/hands"))
    assert "2 to answer" in league.browser.get("/games").text

    league.post("requests", zoe, do="approve", name=name, asker="Zo")
    assert league.table()[0] == "Zoë 🐺 26.25 1"
    for _ in range(2):
        league.post("requests", do="approve", name=name, asker="Zo")
    assert league.table()[0] == "Zo 26.25 1"
    assert "are now yours" in zoe.get("/games").text
    assert "did not give you" in rival.get("/games").text
    assert "asks for the earlier" not in league.browser.get("/games").text
    assert "league_requests" not in league.stored()
    league.post("requests", rival, name=name)
    assert "belongs to a member now" in rival.get(league.standings).text


def test_a_request_can_be_declined_or_withdrawn(league):
    league.bring(sample("cents"))
    sam, before = league.guest(), league.stored()
    for browser, do in ((None, "decline"), (sam, "withdraw")):
        league.post("requests", sam, do="ask", name=(name := league.key("Bo, Jr.")))
        assert "Sam says that the earlier" in words(league.browser.get(league.standings))
        league.post("requests", browser, do=do, name=name, asker="Sam")
        assert league.stored() == before


def test_the_host_is_offered_a_member_who_joined_under_an_imported_name(league):
    league.bring(sample("cents"))
    league.guest("zoe")
    question = "Is the member zoe the Zoë 🐺 of earlier nights?"
    assert question in words(league.browser.get(league.standings))
    league.post("names", merge=league.key("Zoë 🐺"), into=league.key("zoe (member)"))
    assert "Is the member" not in words(league.browser.get(league.standings))


def test_removing_a_night_keeps_the_merges_and_renames_of_members_who_have_not_played(league):
    league.guest()
    league.guest("Dee")
    league.bring(sample("cents"))
    league.post("names", merge=league.key("Sam (member)"), into=league.key("Bo, Jr."))
    league.post("names", rename=league.key("Dee (member)"), name="Deirdre")
    before = league.stored()
    league.type_night({"Xi": 1, "Yo": -1})
    league.post("nights/2")
    assert league.stored() == before


def test_a_name_with_no_night_goes_once_nothing_is_merged_into_it(site, league):
    league.bring(sample("cents"))
    league.bring(sample("escrow-column"))
    submit(league.browser, f"{league.importing}/1/undo", league.importing)
    ((bo,),) = site.sql("SELECT id FROM league_names WHERE original = 'Bo'")
    league.post("names", undo_merge=bo)
    assert league.table()[-1] == "Bo -15.50 1"
    assert "Bo, Jr." not in site.app.test_client().get(league.link).text


def test_undoing_an_import_takes_a_taken_name_and_leaves_the_members_own_nights(league):
    sam = league.guest()
    league.play()
    before = league.table()
    league.bring(sample("cents"))
    league.post("requests", sam, name=(name := league.key("Bo, Jr.")))
    league.post("requests", sam, name=league.key("Zoë 🐺"))
    league.post("requests", do="approve", name=name, asker="Sam")
    assert league.table()[-1] == "Sam -37.25 2"
    submit(league.browser, f"{league.importing}/1/undo", league.importing)
    assert league.table() == before
    assert "league_requests" not in league.stored()


def test_a_merged_name_is_known_by_what_it_was_renamed_to(league):
    league.type_night({"Xi": 1, "Yo": -3, "Ada": 2})
    league.post("names", rename=league.key("Xi"), name="Xavier")
    league.post("names", merge=league.key("Xavier"), into=league.key("Yo"))
    league.type_night({"Xavier": 1, "Ada": -1})
    assert league.table() == ["Ada 1.00 2", "Yo -1.00 2"]


def test_a_request_that_a_merge_answered_does_not_come_back(league):
    league.bring(sample("cents"))
    sam, name = league.guest(), league.key("Bo, Jr.")
    league.post("requests", sam, name=name)
    league.post("names", merge=name, into=league.key("Sam (member)"))
    league.post("names", undo_merge=name)
    assert "Sam says that the earlier" not in words(league.browser.get(league.standings))
