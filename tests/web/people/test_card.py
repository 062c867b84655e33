"""The player card: notes, mutes, reports and the host's way in."""

import re
from datetime import timedelta
from html import unescape

import pytest

from poker.services.accounts import guests, users
from poker.services.hands import masks
from poker.services.people import player_notes
from poker.services.tables import mutes
from poker.table.commands import Leave
from poker.table.reasons import Reason
from tests.live.runners.test_tournaments import begin
from tests.web.client import submit, words
from tests.web.guests.party import Party
from tests.web.hands.past import signed_in
from tests.web.people.seats import Player
from tests.web.staff.desk import Desk


@pytest.fixture
def pair(site):
    """Ada watches, and Bob has seat 2."""
    return Player(site, "Ada"), Player(site, "Bob", 2)


def report_from(player, card):
    address = unescape(re.search(r'href="(/report[^"]+)"', player.get(card).text)[1])
    form = player.get(address).text
    name = re.search(r'name="player"[^>]* value="([^"]*)"', form)[1]
    assert f'action="/report?{address.partition("&")[2]}"' in form
    assert submit(player.browser, address, player=name, topic="abuse", text="Rude").location


def test_it_tells_the_time_at_the_table_and_ones_own_offers_the_picker(site, pair):
    ada, bob = pair
    card = ada.card(2)
    assert words(ada.get(card)).startswith("Bob Just sat down Mute Report Private note")
    site.clock.elapsed += 65 * 60
    assert "At the table for 1 h 5 min" in words(ada.get(card))
    own = bob.get(card).text
    assert ('name="character"' in own, "Mute" in own, "Private note" in own) == (True, False, False)
    assert "only on another player" in words(bob.post(card, note="Me"))
    assert (
        ada.get(card[:-1]).status_code == ada.get(card.replace("nl10", "nl50")).status_code == 404
    )


def test_a_note_shows_on_the_seat_to_its_writer_alone_and_follows_the_player(site, pair):
    ada, bob = pair
    cy, desk = Player(site, "Cy"), Desk(site)
    screens = [each.watch() for each in (ada, bob, cy)]
    typed = "<b>Bluffs</b> the river whenever it is checked to him\r\n\r\nSecond line"
    assert ada.post(ada.card(2), note=typed, colour="red").text == ""
    shown = 'data-colour="red">&lt;b&gt;Bluffs&lt;/b&gt; the river whenever it is…</p>'
    assert [shown in each.text for each in screens] == [True, False, False]
    assert "him\nSecond line</textarea>" in ada.get(ada.card(2)).text
    assert [x["name"] for x in ada.data()["notes_on_players"]] == ["Bob"]
    for other in bob, cy:
        assert "Bluffs" not in f"{other.data()}{other.get('/tables/nl10').text}"
    for page in f"players/{ada.person.id}", f"players/{bob.person.id}", "tables/nl10", "log":
        assert "Bluffs" not in desk.read(f"/staff/{page}")

    screen = ada.watch()
    site.runner.ask(Leave(bob.person.id, Reason.LEFT))
    site.sit(cy.person, 2)
    assert ("Bluffs" in screen.text, " hidden>" in ada.part("note-2")) == (False, True)
    site.sit(bob.person, 4)
    assert shown in screen.text
    ada.post(ada.card(4), note=" ", colour="")
    assert (" hidden>" in ada.part("note-4"), ada.data()["notes_on_players"]) == (True, [])


def test_a_note_can_be_finished_after_its_player_has_left(site, pair):
    ada, bob = pair
    card = ada.card(2)
    site.runner.ask(Leave(bob.person.id, Reason.LEFT))
    assert ada.post(card, note="Hit and run").status_code == 200
    assert re.search("No longer at this table.*Hit and run", words(ada.get(card)))


def test_a_refused_note_comes_back_as_it_was_typed(site, pair, monkeypatch):
    ada, _ = pair
    monkeypatch.setattr(player_notes, "MOST_NOTES", 0)
    for note, colour, why in (
        ("x" * 501, "", "501"),
        ("Tight", "beige", "Choose one of the colours"),
        ("Tight", "red", "Clear one to add another"),
    ):
        page = ada.post(ada.card(2), note=note, colour=colour)
        assert (page.status_code, why in words(page), f">{note}<" in page.text) == (422, True, True)
    assert site.sql("SELECT * FROM player_notes") == []


def test_whoever_may_have_let_themselves_into_an_account_cannot_read_its_notes(site, pair):
    ada, _ = pair
    ada.post(ada.card(2), note="Earlier")
    site.write(lambda db: masks.put_on(db, ada.person.id, site.clock.now()))
    assert "Earlier" not in f"{ada.data()}{ada.part('note-2')}{ada.get(ada.card(2)).text}"
    site.clock.elapsed += 1
    ada.post(ada.card(2), note="Later")
    assert "Later" in ada.part("note-2")


def test_mute_is_the_chats_and_keeps_a_half_typed_note(site, pair):
    ada, bob = pair
    screen, card = site.watch(ada.person), ada.card(2)
    page = ada.post(f"{card}/mute", note="Half a", colour="blue")
    assert ("Unmute" in page.text, ">Half a<" in page.text) == (True, True)
    assert ('value="blue" checked' in page.text, "Bob is muted" in screen.text) == (True, True)
    assert "Unmute" not in ada.post(f"{card}/unmute").text
    assert site.sql("SELECT * FROM mutes") == []
    assert bob.post(f"{card}/mute").status_code == 422


def test_only_the_host_is_offered_manage_and_only_members_get_a_card(site):
    party = Party(site)
    host, sam = Player(site, browser=party.browser, seat=1), Player(site, browser=party.guest())
    site.sit(sam.person, 2)
    manage = re.search(r'hx-get="([^"]+)"[^>]*>Manage', host.get(host.card(2)).text)[1]
    assert "Correct the stack" in words(host.get(manage))
    assert "Manage" not in sam.get(sam.card(1)).text + sam.get(sam.card(2)).text
    assert sam.post(sam.card(1), colour="green").status_code == 200
    assert 'data-colour="green"></p>' in sam.part("note-1")
    assert Player(site, "Eve").get(host.card(2)).status_code == 404


def test_nothing_on_a_card_leads_to_the_username_behind_a_name_in_a_game(site):
    party = Party(site)
    ada, fish = Player(site, browser=party.browser), Player(site, browser=party.guest("Fish"))
    site.write(lambda db: users.give_account(db, fish.person.id, "Maya", "", site.clock.now()))
    site.sign_up("Fish")  # a stranger, whom the report must not be about
    site.sit(fish.person, 2)
    card = ada.card(2)
    ada.post(card, note="Calls anything")
    ada.post(f"{card}/mute")
    report_from(ada, card)
    assert site.sql("SELECT user_id FROM reports") == [(fish.person.id,)]
    Desk(site).do("/staff/review/1", note="Seen")
    with site.live.database.read() as connection:
        muted = mutes.muted_by(connection, ada.person.id)
    seen = f"{ada.get(card).text}{ada.get('/report').text}{ada.data()}{muted}"
    assert ("your report about Fish" in seen, "Maya" in seen) == (True, False)

    site.runner.ask(Leave(fish.person.id, Reason.LEFT))
    site.sit(fish.person._replace(name="Maya"), 1, table="nl10")
    assert " hidden>" in ada.part("note-1", "nl10")
    assert ada.card(1, "nl10").rpartition("/")[2] not in card
    at_house = ada.card(1, "nl10")
    assert "Unmute" not in ada.get(at_house).text
    ada.post(f"{at_house}/mute")
    ada.post(f"{at_house}/unmute")
    assert site.sql("SELECT name FROM mutes") == [("Fish",)]


def test_it_works_at_a_tournaments_table(site):
    runner, *people = begin(site)
    (table,) = runner.tournament.tables.values()
    viewer = Player(site, browser=signed_in(site, people[0].name))
    seat = table.seat_of(people[1].id).number
    card = viewer.card(seat, table.settings.id)
    assert "Just started in the tournament" in words(viewer.get(card))
    site.clock.elapsed += 121
    assert "In the tournament for 2 min" in words(viewer.get(card))
    viewer.post(card, note="Shoves light")
    assert "Shoves light" in viewer.part(f"note-{seat}", table.settings.id)
    report_from(viewer, card)
    assert site.sql("SELECT user_id, known_as FROM reports") == [(people[1].id, None)]


def test_a_guest_who_is_swept_away_takes_their_drawing_and_notes(site):
    party = Party(site)
    site.sit(party.host, 1)
    sam = Player(site, browser=party.guest())
    sam.choose("owl")
    sam.post(sam.card(1), note="Host")
    site.sql("UPDATE games SET stage = 'ended'")
    site.write(lambda db: guests.sweep(db, site.clock.now() + timedelta(days=400)))
    assert site.sql("SELECT name FROM users") == [("Ada",)]
    assert site.sql("SELECT 1 FROM avatars UNION SELECT 1 FROM player_notes") == []
