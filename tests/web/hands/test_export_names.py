"""What a player's downloads call the site's money, and the people whom they played."""

import re
import tomllib

from poker.home_game import orders
from poker.rules.actions import Verb
from tests.web.client import signed_up, submit
from tests.web.guests.party import Party
from tests.web.hands.past import download


def play(party, name):
    party.deal(name)
    party.site.act(Verb.FOLD)
    party.order(orders.End())
    party.site.wait(10)


def test_each_person_has_one_name_of_their_own_across_games_and_files(site):
    first = Party(site)
    sam, bob = first.guest("Sam"), signed_up(site, "Bob")
    first.guest("Bob")
    submit(bob, first.link)
    play(first, "Sam")
    second = Party(site, "game-2", hosted_as=first)
    second.guest("Sam")
    second.answer(sam, "Sammy")
    submit(bob, second.link)
    play(second, "Sam")
    for party, name in (second, "Sammy"), (second, "Bob"), (first, "Bob 2"), (first, "Bob"):
        site.table_id = party.id
        submit(party.browser, f"/games/{party.id}/reopen", f"/games/{party.id}")
        play(party, name)

    expected = ["Sam", "Sam 2", "Sam", "Bob", "Bob", "Bob 2"]
    hands = tomllib.loads(download(first.browser, "/hands.phhs")).values()
    assert [set(hand["players"]) for hand in hands] == [{"Ada", name} for name in expected]
    in_one = download(first.browser, "/hands.txt")
    one_by_one = "".join(first.browser.get(f"/hands/{n}.txt").text for n in range(1, 7))
    assert in_one == one_by_one
    names = re.findall(r"^Seat 2: (\S+) \(10 in chips", in_one, re.MULTILINE)
    assert names == [name.replace(" ", "+") for name in expected]


def test_a_play_money_site_in_euros_writes_no_dollars(site):
    site.change_settings(currency="€")
    party = Party(site)
    party.guest()
    play(party, "Sam")
    for path in "/hands.txt", "/hands/1.txt":
        text = download(party.browser, path)
        assert ("(0.25/0.50)" in text, "(Play Money)" in text) == (True, True)
        assert not re.search(r"USD|\$", text)
    for path in "/hands.phhs", "/hands/1.phh":
        assert '_currency_symbol = "€"\n_play_money = true\n' in download(party.browser, path)


def test_a_later_sign_up_takes_no_guests_name(site):
    party = Party(site)
    party.guest("Sam")
    play(party, "Sam")
    site.table_id = "nl10"
    site.sit(party.host, 1), site.sit(site.sign_up("sam"), 2)
    site.act(Verb.FOLD)
    hands = tomllib.loads(download(party.browser, "/hands.phhs")).values()
    assert [set(hand["players"]) for hand in hands] == [{"Ada", "Sam"}, {"Ada", "sam 2"}]
