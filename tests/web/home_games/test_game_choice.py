"""Choosing games, mixes and their options, in a host's forms and in staff's."""

import re
from dataclasses import replace

import pytest

from poker.home_game import orders
from poker.rules.games import GAMES
from tests.web.client import signed_up, words
from tests.web.guests.party import Party
from tests.web.home_games.test_opening import games_of
from tests.web.staff.desk import Desk
from tests.web.tournaments.forms import Filled, send

NEW = "/games/new"


def unfolded(page):
    return re.findall(r"<details[^>]* open>\s*<summary>(.*?)<", page.text)


def marked(page):
    return re.findall(r'<input[^>]*aria-invalid="true"[^>]* name="(\w+)"', page.text)


def notes(page):
    return re.findall(r'data-most="\d+">(.*?)<', page.text)


def codes(settings):
    return [game.code for game in settings.games]


@pytest.fixture
def night(site):
    return Party(site)


def save(night, **changes):
    page = send(night.browser, f"{night.book}/settings", **changes)
    night.site.settle()
    return page


def test_a_plain_form_has_the_rest_folded_away_and_every_game_has_its_line(site):
    page = signed_up(site).get(NEW)
    assert (unfolded(page), notes(page), Filled(page).values["game"]) == ([], [], "NT")
    assert "Short deck No card under a six." in words(page)


def test_every_game_can_be_chosen_and_is_in_sight_when_the_form_is_opened_again(site, night):
    for number, code in enumerate(GAMES):
        assert save(night, game=code).text == ""
        assert codes(site.table.settings) == [code]
        page = night.browser.get(f"{night.book}/settings")
        assert unfolded(page) == ["More games, or a mix"] * (number > 3)


def test_a_new_game_takes_every_option_and_keeps_it_over_a_restart(site):
    mix = {"mix": "choice", "games": list(GAMES), "hands_per_game": "1"}
    bomb_pots = {"bomb_ante": "2", "double_board": "y", "bomb_game": "PO5/8"}
    assert send(signed_up(site), NEW, seven_deuce="1", **mix, **bomb_pots).status_code == 303
    site.restart()
    (table,) = games_of(site)
    extras = table.settings.extras
    assert codes(table.settings) == list(GAMES)
    assert (extras.dealers_choice, extras.hands_per_game, extras.seven_deuce) == (True, 1, 1_00)
    assert (extras.double_board, extras.bomb_game) == (True, "PO5/8")


def test_what_is_wrong_is_said_at_its_field_and_nothing_typed_is_lost(site):
    ada = signed_up(site)
    mix = {"mix": "rotation", "games": ["NT", "PO/8"]}
    for field, typed, why in (
        ("game", {"game": "PO5", "seats": "10"}, "Five-card Omaha can deal 9 players at most"),
        ("games", {"mix": "choice", "games": ["NT"]}, "Choose at least one more game."),
        ("hands_per_game", mix | {"hands_per_game": "101"}, "1 to 100"),
        ("hands_per_game", mix | {"hands_per_game": "0"}, "1 to 100"),
        ("bomb_ante", {"double_board": "y"}, "Say what each player puts into a bomb pot."),
        ("seven_deuce", {"game": "NS", "seven_deuce": "1"}, "needs a game of Hold'em"),
        ("seven_deuce", {"seven_deuce": "lots"}, "is not an amount"),
    ):
        page = send(ada, NEW, **typed)
        assert (page.status_code, marked(page), why in words(page)) == (422, [field], True)
        assert Filled(page).values.items() >= typed.items()
    page = send(ada, NEW, seats="10", bomb_ante="1", bomb_game="PO5")
    assert re.search(r'id="bomb_game-note">Five-card Omaha can deal 9', page.text)
    for field in ("game", "mix", "games", "bomb_game"):
        page = send(ada, NEW, **mix | {field: "<b>"})
        assert (page.status_code, words(page).count("Choose one.")) == (422, 1)
    assert games_of(site) == []


def test_the_form_says_what_a_full_table_does_without(night):
    def notes_after(**changes):
        assert save(night, **changes).text == ""
        return notes(night.browser.get(f"{night.book}/settings"))

    assert notes_after(mix="rotation", games=["NT", "PO5"]) == []
    assert notes_after(seats="10") == [
        "Five-card Omaha is passed over while more than 9 play: one deck has no cards for more."
    ]
    assert notes_after(seats="9", bomb_ante="1", double_board="y") == [
        "A bomb pot of Five-card Omaha has one board while more than 8 play."
    ]
    assert notes_after(bomb_game="PO") == []


def test_a_stored_order_of_games_is_kept(site, night):
    extras = replace(site.table.settings.extras, other_games=("NS", "PO/8", "PT"))
    night.order(orders.Change(replace(site.table.settings, extras=extras)))
    for change, order in (
        ({"name": "Sunday"}, "NT NS PO/8 PT"),
        ({"games": ["NT", "PT", "PO/8", "NS"]}, "NT NS PO/8 PT"),
        ({"games": ["NT", "NS", "PT", "FT"]}, "NT NS PT FT"),
        ({"game": "PT"}, "PT FT NT NS"),
    ):
        assert save(night, **change).text == ""
        assert codes(site.table.settings) == order.split()


def test_a_request_that_says_nothing_of_the_mix_leaves_it(site, night):
    save(night, mix="choice", games=["NT", "NS"], hands_per_game="3")
    path, before = f"{night.book}/settings", site.table.settings
    typed = Filled(night.browser.get(path)).values
    new = ("shown", "mix", "games", "hands_per_game", "bomb_game", "seven_deuce")
    page = night.browser.post(path, data={name: typed[name] for name in typed if name not in new})
    assert (page.text, site.table.settings) == ("", before)


def test_one_game_ends_a_mix_whatever_its_hidden_fields_hold(site, night):
    before = site.table.settings
    save(night, mix="choice", games=["NT", "NS"], hands_per_game="3")
    assert save(night, mix="one", hands_per_game="x").text == ""
    assert site.table.settings == before


def test_seven_deuce_follows_a_change_of_unit(site, night):
    save(night, seven_deuce="1.50")
    assert "More options" in unfolded(night.browser.get(f"{night.book}/settings"))
    assert save(night, counted_in="chips").text == ""
    assert (site.table.settings.unit.is_chips, site.table.settings.extras.seven_deuce) == (
        True,
        150,
    )


def test_a_slip_in_seven_deuce_is_asked_about_once_and_hides_no_other(site, night):
    site.sit(night.host, 1)
    assert "Did you mean $2.00?" in words(save(night, seven_deuce="200", bomb_ante="100"))
    assert site.table.settings.extras.seven_deuce == 0
    assert save(night, seven_deuce="200", meant="20000").text == ""
    assert save(night, name="Sunday").text == ""
    assert "Did you mean $1.00?" in words(save(night, bomb_ante="100"))


def test_staff_have_all_but_seven_deuce_and_hear_of_a_clash_by_name(site):
    desk, path = Desk(site), "/staff/tables/nl10/edit"
    stale = Filled(desk.client.get(path)).values
    assert "seven_deuce" not in stale
    bomb_pots = {"bomb_ante": "1", "bomb_every": "5", "bomb_game": "PO"}
    send(desk.client, path, mix="rotation", games=["NT", "FO/8"], seven_deuce="1", **bomb_pots)
    site.settle()
    assert (codes(site.table.settings), site.table.settings.extras.seven_deuce) == (
        ["NT", "FO/8"],
        0,
    )
    assert desk.client.post(path, data=stale | {"name": "Iris"}).status_code == 303
    assert codes(site.table.settings) == ["NT", "FO/8"]
    said = words(desk.client.post(path, data=stale | {"games": ["NT", "NS"], "bomb_game": "PO5"}))
    assert "Games in the mix is now No-Limit Hold'em, Fixed-limit Omaha Hi-Lo" in said
    assert "Bomb pot game is now Pot-Limit Omaha" in said
