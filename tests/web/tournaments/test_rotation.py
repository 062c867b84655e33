"""A tournament whose game changes with the level."""

from dataclasses import replace

import pytest

from poker.rules.games import GAMES
from poker.table.facts import Announced
from poker.text.words import words as said
from poker.tournament.structure import Level
from poker.tournament.views.progress import progress_of
from tests.live.runners.test_tournaments import HEADS_UP, register
from tests.tournament.hall import Hall
from tests.web.client import signed_up, words
from tests.web.guests.party import person_of
from tests.web.series.weeks import PAGE, TUESDAYS, edit, told
from tests.web.staff.desk import Desk
from tests.web.tournaments.forms import NEW, Filled, create, send

MIX = {"mix": "rotation", "games": ["NT", "PO/8", "NS"]}
IN_FULL = "No-Limit Hold'em, Pot-Limit Omaha Hi-Lo and Short deck, a level each"
OTHERS = GAMES["NS"], GAMES["PO/8"]


@pytest.fixture
def desk(site):
    return Desk(site, role="staff")


def test_a_rotation_is_named_on_every_page_and_in_its_series(site, desk):
    id = create(site, desk.client, **TUESDAYS | MIX).tournament.id
    page = desk.read(f"/tournaments/{id}")
    assert "Mixed games ·" in page
    assert all(x in page for x in ("1 10/20 NL Hold’em", "2 15/30 PL Omaha Hi-Lo"))
    assert "A mixed-game tournament" in desk.client.get(f"/tournaments/{id}").text
    assert "Mixed games" in desk.read("/tournaments")
    assert all(IN_FULL in desk.read(path) for path in (PAGE, f"/staff/tournaments/{id}"))


def test_a_tournament_of_one_other_game_says_how_it_differs(site, desk):
    for game, is_explained in ("NT", False), ("PO5/8", True):
        id = create(site, desk.client, game=game).tournament.id
        page = desk.client.get(f"/tournaments/{id}").text
        assert ("/rules#game-" in page, "takes half" in page) == (is_explained, is_explained)


def test_a_game_that_cannot_seat_a_table_is_refused_at_its_field(desk):
    for field, typed in ("game", {"game": "PO5"}), ("games", MIX | {"games": ["NT", "PO5"]}):
        page = send(desk.client, seats="10", **typed)
        assert f'id="{field}-note">Five-card Omaha can deal 9 players at most' in page.text
        assert Filled(page).values.items() >= typed.items()
    assert send(desk.client, **MIX | {"mix": "choice"}).status_code == 422


def test_a_copy_and_an_edit_keep_the_order_of_games(site, desk):
    id = site.open_tournament(replace(HEADS_UP, other_games=OTHERS)).tournament.id
    assert edit(desk.client, id, name="Renamed").status_code == 303
    copy = create(site, desk.client, f"{NEW}?copy={id}")
    for each in id, copy.tournament.id:
        assert site.live.tournaments.find(each).structure.other_games == OTHERS


def test_entrants_hear_of_a_change_to_the_games_after_the_first(site, desk):
    runner = create(site, desk.client, **TUESDAYS | {"how_often": "once"})
    register(runner, site.sign_up("Ada"))
    for change, will_be, is_now in (
        (MIX, f"The games will be {IN_FULL}.", f"The games are now {IN_FULL}."),
        ({"mix": "one"}, "The game will be No-Limit Hold'em.", "The game is now No-Limit Hold'em."),
    ):
        asked = edit(desk.client, runner.tournament.id, **change)
        assert will_be in words(asked)
        assert edit(desk.client, runner.tournament.id, asked).status_code == 303
        assert any(is_now in text for _, text in told(site))


def test_the_clock_names_this_levels_game_and_the_next(site):
    browsers = signed_up(site, "Ada"), signed_up(site, "Bob")
    runner = site.open_tournament(replace(HEADS_UP, other_games=OTHERS))
    for browser in browsers:
        register(runner, person_of(site, browser))
    site.table_id = f"tourney-{runner.tournament.id}-1"
    site.wait_for_turn()
    assert "Level 2: Short deck" in words(browsers[0].get(f"/tables/{site.table_id}"))
    page = words(browsers[0].get(f"/tournaments/{runner.tournament.id}"))
    assert "NL Hold’em Ends in" in page
    assert "Short deck Players left" in page


def test_the_log_gives_each_levels_game_and_a_break_looks_to_the_one_to_come():
    levels = Level(1, 2, 0, 1), Level(2, 4, 0, 1)
    hall = Hall(2, levels=levels, other_games=OTHERS, break_every=1, break_minutes=1).start()
    hall.until(lambda: hall.tournament.period[:2] == (2, True))
    assert said(progress_of(hall.tournament, False).next_game) == "Short deck"
    hall.until(lambda: not hall.tournament.period.is_break)
    facts = (fact for table in hall.tournament.tables.values() for fact in table.facts)
    assert "Level 2: blinds 2/4. From the next hand, the game is Short deck" in [
        said(fact.text) for fact in facts if isinstance(fact, Announced)
    ]
