"""Drawings: who starts with which, choosing another, and what a table is sent."""

import re
from pathlib import Path

from poker.rules.actions import Verb
from poker.services.people import avatars
from poker.table.commands import Leave
from poker.table.reasons import Reason
from poker.table.views.faces import CHARACTERS, GROUNDS, Drawing
from tests.web.client import words
from tests.web.guests.party import Party
from tests.web.hands.past import signed_in
from tests.web.people.seats import Player


def starting(site, ids, game_id=None):
    with site.live.database.read() as connection:
        found = avatars.load(connection, "secret", ids, game_id)
    return [found[id].drawing for id in ids]


def test_every_character_and_ground_is_drawn(site):
    static = Path(site.app.static_folder)
    assert {file.stem for file in (static / "img/avatars").iterdir()} == set(CHARACTERS)
    styles = (static / "css/people/avatar.css").read_text()
    assert tuple(re.findall(r'data-ground="(\w+)"', styles)) == GROUNDS


def test_no_character_comes_twice_before_all_have_and_a_game_deals_its_own(site):
    ids = range(1, len(CHARACTERS) + 1)
    on_site, in_game = starting(site, ids), starting(site, ids, "game-1")
    for dealt in on_site, in_game:
        assert {each.character for each in dealt} == set(CHARACTERS)
        assert {each.ground for each in dealt} == set(GROUNDS)
    assert sum(a.character == b.character for a, b in zip(on_site, in_game, strict=True)) < 5


def test_at_one_table_only_those_who_chose_to_look_alike():
    fox = Drawing("fox", "blue")
    given, chosen = avatars.Avatar(fox, False, ""), avatars.Avatar(fox, True, "")
    ten = avatars.told_apart(dict.fromkeys(range(10), given), {7: fox})
    assert (ten[7], len({each.character for each in ten.values()})) == (fox, 10)

    later = avatars.told_apart(dict.fromkeys(range(8), given) | {20: chosen, 21: chosen}, ten)
    assert [id for id, each in later.items() if each == fox] == [20, 21]
    assert [id for id in range(8) if later[id] != ten[id]] == [7]


def test_a_choice_reaches_the_table_at_once_and_outlasts_a_restart(site):
    ada, bob = Player(site, "Ada", 1), Player(site, "Bob", 2)
    other = next(each for each in CHARACTERS if each not in ada.picture(1) + ada.picture(2))
    screen = bob.watch()
    assert ada.choose(other, "pink").status_code == 200
    assert re.findall(r'id="([\w-]+)"', screen.text) == ["face-1"]
    assert f'{other}.svg" data-ground="pink"' in screen.text
    site.restart()
    bob = Player(site, browser=signed_in(site, "Bob"))
    assert bob.picture(1).endswith(f"/{other}.svg")
    assert bob.get(bob.picture(1)).mimetype == "image/svg+xml"


def test_only_a_drawing_of_ours_can_be_chosen(site):
    ada = Player(site, "Ada")
    for character, ground in ("../logo", "blue"), ("fox", '"><'), ("", ""):
        page = ada.choose(character, ground)
        assert (page.status_code, "Choose one of the drawings" in words(page)) == (422, True)
    assert "has been removed" in words(ada.choose("uploaded"))
    assert ada.data()["avatar"] == []


def test_a_guest_is_shown_their_games_drawing_and_can_choose_but_not_upload(site):
    party = Party(site)
    sam = Player(site, browser=party.guest(), seat=2)
    assert sam.picture(2) in sam.get("/account").text
    assert 'type="file"' not in sam.get(sam.card(2)).text
    assert sam.upload(b"").status_code == 403
    sam.choose("owl")
    assert sam.picture(2).endswith("/owl.svg")


def test_hands_send_no_face_and_read_none(site, monkeypatch):
    ada, _ = Player(site, "Ada", 1), Player(site, "Bob", 2)
    screen = ada.watch()
    monkeypatch.delattr(avatars, "load")
    site.play_raked_hand()
    site.act(Verb.FOLD)
    site.wait_for_turn()
    assert (site.table.play.deal.number, screen.text) == (3, "")


def test_a_face_stays_for_as_long_as_the_seat_names_its_player(site):
    ada, bob = Player(site, "Ada", 1), Player(site, "Bob", 2)
    site.wait_for_turn()
    screen = bob.watch()
    site.runner.ask(Leave(ada.person.id, Reason.LEFT))
    site.settle()
    assert (1 in site.table.seats, site.runner.channel.public["seat-1"].name) == (False, "Ada")
    assert ("Player card of Ada" in bob.part("face-1"), screen.text) == (True, "")
    site.wait(30)
    assert re.fullmatch(r'<button id="face-1"[^>]* hidden></button>', screen.text)


def test_a_replay_shows_initials_and_no_face(site):
    ada, _ = Player(site, "Ada", 1), Player(site, "Bob", 2)
    ada.choose("unicorn")
    site.play_raked_hand()
    page = ada.get("/hands/1").text
    assert re.findall(r'data-initial="(.)"', page) == ["A", "B"]
    assert "unicorn" not in page
