import re
from dataclasses import replace

import pytest

from poker.home_game import orders
from poker.home_game.state import Stage
from poker.live.jobs import housekeeping
from poker.text.refusal import Refusal
from tests.web.client import hidden_fields, submit, words
from tests.web.home_games.test_opening import USUAL
from tests.web.tournaments.forms import Filled


def ask_for_a_seat(site, night, amount="20"):
    sam = night.guest()
    night.tap(night.host, "approval-on")
    assert submit(sam, f"{night.page}/seats/2", amount=amount).text == ""
    return sam, site.game.requests[0].key


def test_a_buy_in_needs_no_balance_and_starts_at_what_the_first_friend_brought(site, night):
    sam, seat = night.guest(), f"{night.page}/seats/1"
    assert 'value="50.00"' in sam.get(seat).text
    assert not re.search("balance|Wait for big blind", words(sam.get(seat)))
    submit(night.browser, seat, amount="2000", meant="200000")
    assert 'value="2000.00"' in sam.get(seat).text
    assert submit(sam, seat, amount="2000").text == ""
    assert site.table.seats[2].person.name == "Sam"
    assert site.balance(night.host) == 1000_00


def test_a_request_is_shown_to_the_host_and_can_be_withdrawn_or_approved(site, night):
    host = night.screen(night.host)
    sam, key = ask_for_a_seat(site, night)
    assert "Sam asks to sit with $20" in words(host)
    assert "Waiting for Ada to approve your $20" in words(sam.get(night.page))
    assert key not in sam.get(night.page).text
    with pytest.raises(Refusal, match="Only the host"):
        night.tap(night.person("Sam"), "approve", key=key)
    night.tap(night.person("Sam"), "withdraw-request")
    with pytest.raises(Refusal, match="answered or withdrawn"):
        night.tap(night.host, "approve", key=key)
    submit(sam, f"{night.page}/seats/2", amount="30")
    site.watch(night.person("Sam"))
    night.tap(night.host, "approve", key=site.game.requests[0].key)
    assert site.table.seats[2].stack == 30_00


def test_someone_whose_page_has_gone_is_not_seated_until_they_come_back_for_it(site, night):
    sam, key = ask_for_a_seat(site, night)
    with pytest.raises(Refusal, match="no approved buy-in"):
        night.tap(night.person("Sam"), "take-seat")
    host = site.watch(night.host)
    night.tap(night.host, "approve", key=key)
    assert "Sam is away from the table, and can take the seat on coming back." in words(host)
    site.restart()
    sam.application = night.browser.application = site.app
    assert (site.table.seats, site.faults()) == ({}, [])
    shown = words(night.browser.get(night.page))
    assert "Sam may sit with $20" in shown
    assert "asks to sit" not in shown
    assert "The host has approved your $20" in words(sam.get(night.page))
    assert "as soon as the host approves" not in words(sam.get(night.page))
    site.sit(night.host, 2)
    night.tap(night.person("Sam"), "take-seat")
    assert (site.table.seats[1].stack, site.game.requests) == (20_00, ())


@pytest.mark.parametrize(("amount", "chips"), [("20", 20_00), ("2000", 0)])
def test_an_approval_that_was_kept_covers_any_seat_but_no_other_amount(site, night, amount, chips):
    sam, key = ask_for_a_seat(site, night)
    night.tap(night.host, "approve", key=key)
    submit(sam, f"{night.page}/seats/3", amount=amount, meant="200000")
    with pytest.raises(Refusal, match="no approved buy-in"):
        night.tap(night.person("Sam"), "take-seat")
    assert site.table.chips == chips


@pytest.mark.parametrize("answers", [["decline"], ["approve", "decline"]])
def test_someone_who_was_declined_while_away_is_told_on_coming_back(site, night, answers):
    sam, key = ask_for_a_seat(site, night)
    for answer in answers:
        night.tap(night.host, answer, key=key)
    assert key not in night.browser.get(night.page).text
    assert "The host has declined your $20" in words(sam.get(night.page))
    with pytest.raises(Refusal, match="answered or withdrawn"):
        night.tap(night.host, "approve", key=key)
    with pytest.raises(Refusal, match="no approved buy-in"):
        night.tap(night.person("Sam"), "take-seat")
    night.tap(night.person("Sam"), "withdraw-request")
    assert (site.game.requests, site.table.chips) == ((), 0)


def test_a_limit_still_holds_when_an_approved_seat_is_taken(site, night):
    sam, key = ask_for_a_seat(site, night)
    night.tap(night.host, "approve", key=key)
    submit(sam, "/account/limits/loss", "/account/limits", value="5")
    with pytest.raises(Refusal, match="Your loss limit of"):
        night.tap(night.person("Sam"), "take-seat")
    assert (site.table.chips, site.runner.trouble) == (0, None)


def test_a_request_goes_once_its_asker_has_bought_in_without_one(site, night):
    sam, _ = ask_for_a_seat(site, night)
    night.tap(night.host, "approval-off")
    submit(sam, f"{night.page}/seats/2", amount="30")
    assert (site.game.requests, site.table.chips) == ((), 30_00)


def test_only_the_player_learns_why_their_request_cannot_be_granted(site, night):
    sam, key = ask_for_a_seat(site, night)
    assert submit(sam, "/account/limits/loss", "/account/limits", value="5").status_code == 303
    site.watch(night.person("Sam"))
    with pytest.raises(Refusal) as told:
        night.tap(night.host, "approve", key=key)
    assert str(told.value) == "That request no longer stands. Sam has been told."
    assert "Your loss limit of $5" in words(sam.get(night.book))
    assert (site.game.requests, site.table.chips) == ((), 0)


def test_the_host_answers_a_claim_without_opening_the_sheet(site, night):
    night.guest()
    host, phone = night.screen(night.host), site.app.test_client()
    for answer, state in ("decline-claim", "declined"), ("approve-claim", "approved"):
        night.answer(phone, "Sam", claim="y")
        claim = re.search(r'id="game-bar".*name="claim" value="(\d+)"', host.messages[-1])[1]
        with pytest.raises(Refusal, match="Only the host"):
            night.tap(night.person("Sam"), answer, claim=claim)
        night.tap(night.host, answer, claim=claim)
        assert phone.get("/claim/state").json == {"state": state}
        assert "says that they are" not in host.messages[-1]


def test_a_correction_is_made_once_and_shown_in_the_log_and_the_ledger(site, night):
    sam = night.guest()
    site.sit(night.person("Sam"), 2)
    path = f"{night.book}/players/{night.person('Sam').id}"
    form = hidden_fields(night.browser.get(path)) | {"amount": "2.50", "corrections": "0"}
    form["sitting"] = site.table.seats[2].sitting
    assert "Choose whether" in words(night.browser.post(path, data=form))
    assert night.browser.post(path, data=form | {"change": "take"}).text == ""
    assert "corrected since" in words(night.browser.post(path, data=form | {"change": "take"}))
    page = words(sam.get(night.page))
    assert "Sam $7.50 was $10.00 $0.00 $7.50 $0.00" in page
    assert "The host corrected Sam ’s stack by −$2.50" in page
    assert "Ada takes $2.50 from Sam's stack" in page


def test_the_dialogs_ask_first_and_are_the_hosts_alone(site, night):
    sam, ada = night.guest(), night.browser
    night.guest("Cy")
    night.deal()
    sams, cys = (f"/players/{night.person(name).id}" for name in ("Sam", "Cy"))
    for path in "/settings", "/end", "/replace-link", sams, f"{cys}/remove", f"{sams}/hand-over":
        before = site.table
        assert ada.get(night.book + path).status_code == 200
        assert submit(sam, night.book + path, "/games").status_code == 403
        assert site.table is before
    assert "Manage" not in sam.get(night.page).text

    submit(ada, f"{night.book}/settings", **USUAL | {"big_blind": "1", "clock": "off"})
    submit(ada, night.book + sams, change="sit-out")
    for path in "/replace-link", f"{cys}/remove", f"{sams}/hand-over":
        assert submit(ada, night.book + path).text == ""
    assert submit(sam, f"{night.book}/end").text == ""
    assert site.app.test_client().get(night.link).status_code == 404
    page = words(ada.get(night.page))
    for action in (
        "Ada sets blinds to 25¢/$1; clock to off, from the next hand",
        "Ada sits Sam out",
        "Ada replaces the invite link",
        "Ada removes Cy",
        "Ada hands hosting over to Sam",
        "Sam ends the game after this hand",
    ):
        assert action in page


def test_hosting_can_go_to_a_member_without_a_seat(site, night):
    night.guest()
    sam = night.person("Sam")
    path = f"{night.book}/players/{sam.id}"
    assert "Make host" in night.browser.get(path).text
    assert submit(night.browser, f"{path}/hand-over").text == ""
    assert (site.game.host, site.table.seats) == (sam, {})


def test_a_refused_setting_takes_the_focus_from_the_title(night):
    typed = USUAL | {"game": "FT", "straddles": "y"}
    dialog = submit(night.browser, f"{night.book}/settings", **typed).text
    [focused] = re.findall(r"<[^>]* autofocus[^>]*>", dialog)
    assert 'name="straddles"' in focused


def test_a_host_who_was_away_is_offered_hosting_back(site, night):
    night.guest()
    site.watch(site.sit(night.person("Sam"), 2))
    site.wait(301)
    assert "Sam is hosting for you. Take hosting back" in words(night.browser.get(night.page))
    night.tap(night.host, "take-hosting-back")
    assert "Start game" in night.browser.get(night.page).text


def test_with_the_clock_off_the_others_are_offered_one_in_a_minute(site, night):
    sam, settings = night.guest(), site.table.settings
    night.order(orders.Change(replace(settings, timing=replace(settings.timing, decision=None))))
    night.deal()
    site.wait(20)
    assert re.search(r'data-left="40.0".*Start a clock', sam.get(night.page).text)
    assert "Start a clock" not in night.browser.get(night.page).text


def test_everyone_sees_why_nothing_is_dealt(site, night):
    sam = night.guest()
    assert "Waiting for Ada to start the game" in words(sam.get(night.page))
    night.deal()
    assert 'id="answer-' in night.browser.get(night.page).text
    night.tap(night.host, "pause")
    assert "The game is paused until Ada resumes it" in words(sam.get(night.page))
    assert 'id="answer-' not in night.browser.get(night.page).text
    night.tap(night.host, "play")
    assert site.game.stage is Stage.PLAYING
    assert "paused" not in words(sam.get(night.page))


def test_a_clash_of_settings_takes_the_focus_to_the_top_of_the_dialog(night):
    path = f"{night.book}/settings"
    form = Filled(night.browser.get(path)).values
    night.browser.post(path, data=form | {"big_blind": "1"})
    page = night.browser.post(path, data=form | {"big_blind": "2"})
    assert "Big blind is now 1.00" in words(page)
    assert re.search('<h2 id="dialog-title"[^>]* autofocus', page.text)


def test_a_claim_that_lapses_leaves_the_hosts_page(site, night):
    night.guest()
    night.answer(site.app.test_client(), "Sam", claim="y")
    host = night.screen(night.host)
    assert "approve-claim" in host.messages.pop()
    site.clock.elapsed += 601
    housekeeping.lapse_claims(site.live)
    site.settle()
    assert 'id="game-bar"' in host.text
    assert "approve-claim" not in host.text
