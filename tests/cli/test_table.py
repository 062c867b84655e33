from pathlib import Path

import pytest

from poker.cli.main import GAME_WORDS
from poker.rules.games import GAMES
from poker.text.words import words
from tests.cli.remote import Remote
from tests.server import fairfelt

NINE = ("full-ring", "--name", "Lilac <b>", "--seats", 9, "--blinds", "10¢/0.25")


def add(server, *arguments):
    return fairfelt("table", "add", *arguments, "--instance", server.instance.folder)


def test_an_added_table_is_served_beside_the_house_tables(server):
    added = add(server, *NINE)
    assert added.stdout.endswith("9 seats, 10¢/25¢, rake capped at 50¢.\n")
    assert "already a table with the id" in add(server, *NINE).stderr
    ada = Remote(server.start(), "Ada")
    lobby = ada.get("/")
    assert (lobby.count('id="table-'), "Lilac &lt;b&gt;" in lobby) == (5, True)
    assert ada.get("/tables/full-ring").count("Sit here") == 9
    assert add(server, "more", *NINE[1:]).returncode == 0
    assert ada.get("/tables/more").count("Sit here") == 9


def test_a_table_can_have_another_game_and_options(server):
    options = ("--ante", "5c", "--straddles", "--run-twice", "--bomb-pots", "1/10")
    added = add(server, *NINE, "--game", "omaha", *options)
    assert "Omaha, ante 5¢, straddles, run it twice, bomb pots ($1 each, every 10" in added.stdout
    assert server.sql("SELECT game, ante FROM tables WHERE id = 'full-ring'") == [("PO", 5)]
    assert "big-blind ante 25¢" in add(server, "more", *NINE[1:], "--big-blind-ante").stdout


def test_every_game_has_a_word():
    assert list(GAME_WORDS.values()) == list(GAMES)
    manual = (Path(__file__).parents[2] / "docs/reference/commands.md").read_text()
    assert [word for word in GAME_WORDS if f"`{word}`" not in manual] == []


def test_a_table_can_have_a_mix_and_is_told_what_a_full_one_does_without(server):
    mix = ("--rotation", "short-deck, five-card-omaha", "--hands-per-game", 3, "--seats", 10)
    bomb_pots = ("--bomb-pots", "1/10", "--two-boards", "--bomb-game", "omaha-hi-lo")
    added, note = add(server, *NINE, *mix, *bomb_pots).stdout.splitlines()
    assert "Short deck, Five-card Omaha, 3 hands each, bomb pots" in added
    assert "two boards, Pot-Limit Omaha Hi-Lo)" in added
    assert note.startswith("Five-card Omaha is passed over while more than 9 play")
    added = add(server, "more", *NINE[1:], "--dealers-choice", "all").stdout
    *_, last_but_one, last = (words(game.name) for game in GAMES.values())
    assert f"{last_but_one}, or {last}, for a round" in added


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("--blinds", "1"), "SMALL/BIG"),
        (("--blinds", "2/1"), "no more than the big blind"),
        (("--bomb-pots", "1"), "ANTE/HANDS"),
        (("--game", "fixed-limit", "--straddles"), "no straddles"),
        (("--game", "five-card-omaha", "--seats", 10), "9 players at most"),
        (("--rotation", "omaha,stud"), "two or more of these"),
        (("--rotation", "all", "--hands-per-game", 0), "1 to 100 hands"),
        (("--name", "\n"), "1 to 24 characters"),
        (("--rake-cap", "1000"), "rake cap"),
    ],
)
def test_a_table_that_could_not_run_is_refused_and_nothing_is_made(server, change, reason):
    refused = add(server, *NINE, *change)
    assert (refused.returncode, reason in refused.stderr) == (2, True)
    assert not server.instance.folder.exists()
