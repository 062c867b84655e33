from datetime import timedelta

import pytest

from poker.home_game import orders
from poker.operations import messages, signing_in
from poker.rules.actions import Verb
from poker.services.accounts import guests
from poker.text.refusal import Refusal
from tests.site import PASSWORD
from tests.web.client import signed_up, submit, words
from tests.web.guests.party import Party

DAY = timedelta(days=1).total_seconds()


def test_a_guest_signs_up_in_mid_game_and_keeps_seat_name_and_hands(site, party):
    sam = party.guest()
    party.deal()
    site.act(Verb.FOLD)
    assert sam.get("/").location == "/games"
    assert "no password" in words(submit(sam, "/logout", "/account"))

    def sign_up(name):
        return submit(sam, "/signup", "/account", username=name, password=PASSWORD, adult="y")

    site.change_settings(sign_up="invitation")
    assert sign_up("samuel").status_code == 403
    site.change_settings(sign_up="open")
    assert "username is taken" in words(sign_up("ada"))
    assert [sign_up(name).status_code for name in ("samuel", "again")] == [303, 302]
    site.restart()
    person = site.signed_in_with(signing_in.sign_in(site.live, "samuel", PASSWORD))
    assert site.table.seats[2].person == (person.id, "Sam")
    assert (site.balance(person), site.faults()) == (1000_00, [])
    assert [sam.get(path).status_code for path in ("/hands/1", "/tables/nl10")] == [200, 200]


def test_limits_and_breaks_hold_a_guest(site, party):
    browser, sam = party.guest(), party.person("Sam")
    submit(browser, "/account/limits/wager", "/account/limits", value="15")
    with pytest.raises(Refusal, match="wager limit"):
        site.sit(sam, 2, 20_00)
    site.sit(sam, 2)
    submit(browser, "/account/limits/break", "/account/limits", length="24 hours")
    assert not site.table.seats
    with pytest.raises(Refusal, match="on a break"):
        site.sit(sam, 2, 1_00)


def test_chat_mutes_and_reports_go_by_the_name_in_the_game(site, party):
    site.sign_up("Sam")
    other = Party(site, "game-2", hosted_as=party)
    browser = party.guest("Samuel")
    other.answer(browser, "Sam")
    sam, screen = other.person("Sam"), site.watch(party.host)
    messages.say(site.live, other.id, sam, "hello")
    messages.mute_name(site.live, party.host.id, "Sam", other.id)
    messages.say(site.live, other.id, sam, "unheard")
    assert "Sam is muted" in screen.text
    assert "unheard" not in screen.text
    site.restart()
    screen = site.watch(party.host)
    messages.unmute_name(site.live, party.host.id, "Sam")
    assert "<b>Sam</b> <bdi>unheard" in screen.text

    def report(by, name):
        return words(submit(by, "/report", player=name, topic="abuse", text="Rude"))

    assert "More than one player has that name" in report(party.browser, "Sam")
    assert "No player has that name" in report(signed_up(site, "Bob"), "Samuel")
    report(party.browser, "Samuel")
    assert site.sql("SELECT user_id FROM reports") == [(sam.id,)]


def test_a_guest_takes_their_data_and_goes_but_a_host_ends_their_game_first(site, party):
    sam = party.guest()
    with sam.get("/account/data.json") as data:
        assert [each["name"] for each in data.json["home_games"]] == ["Sam"]
    assert submit(sam, "/account/close", sure="y").status_code == 303
    assert sam.get(party.page).status_code == 302
    assert "ask the host" not in party.answer(sam, "Sam").text
    assert "End the home games that you host" in words(party.browser.get("/account/close"))


def test_guests_who_come_back_stay_and_those_who_do_not_are_swept(site, party):
    regular, _, _ = map(party.guest, ("Reg", "Sam", "Looker"))
    site.sit(party.person("Sam"), 2)

    def after(days):
        site.clock.elapsed += days * DAY
        regular.get("/account")
        site.live.database.write(lambda db: guests.sweep(db, site.clock.now()))
        return site.sql("SELECT name, closed_at IS NOT NULL FROM users WHERE role = 'guest'")

    party.order(orders.End())
    assert after(20) == [("Reg", 0), ("Sam", 0), ("Looker", 0)]
    assert after(20) == [("Reg", 0), ("Sam", 0)]
    assert regular.get("/account").status_code == 200
    assert after(330) == [("Sam", 1)]
    assert site.faults() == []


def test_a_guest_who_wants_to_host_is_offered_an_account_and_comes_back(site, party):
    sam = party.guest()
    assert 'href="/games/new"' in sam.get("/games").text
    for path in "/games/new", "/tournaments/new":
        page = sam.get(path)
        assert "Forbidden" not in page.text
        assert f'href="/signup?next={path}"' in page.text
    site.change_settings(sign_up="invitation")
    assert "takes an invitation" in words(sam.get("/games/new"))
    site.change_settings(sign_up="open")
    fields = {"username": "samuel", "password": PASSWORD, "adult": "y"}
    assert submit(sam, "/signup?next=/games/new", **fields).location == "/games/new"
