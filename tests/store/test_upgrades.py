"""Databases from this and earlier schemas, each with one hand finished and a second in play."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from poker.rules.actions import Verb
from poker.rules.cards import format_cards
from poker.store.instance import Instance
from tests.site import PASSWORD, FakeClock, OpenSite

EARLIER = sorted((Path(__file__).parent / "earlier").glob("*.sql"))
WITH_GAMES = [dump for dump in EARLIER if dump.stem >= "0011"]


def opened(folder, dump):
    instance = Instance(folder)
    with closing(sqlite3.connect(instance.database)) as connection:
        connection.executescript(dump.read_text())
    return closing(OpenSite(instance, FakeClock()))


@pytest.mark.parametrize("dump", EARLIER, ids=lambda path: path.stem)
def test_an_earlier_database_opens_whole_and_its_hand_goes_on(tmp_path, dump):
    with opened(tmp_path, dump) as site:
        ada = site.live.users.signed_in_with(site.live.users.sign_in("Ada", PASSWORD))
        assert (site.balance(ada), site.faults()) == (990_00, [])
        assert site.table.recent_hands[0][:3] == (200, 2, 2)
        assert site.sql("SELECT hands, change FROM totals ORDER BY user_id") == [(1, 94), (1, -100)]
        hand = site.table.play.hand
        assert format_cards(hand.player(1).hole + hand.board) == "2d 8s Th Jh Ks"
        site.act(Verb.FOLD)
        assert [seat.stack for seat in site.table.seats.values()] == [1104, 940]
        site.wait(3600)
        assert (site.revealed, site.faults()) == (["d" * 64], [])


@pytest.mark.parametrize("dump", WITH_GAMES, ids=lambda path: path.stem)
@pytest.mark.parametrize(
    ("table_id", "holes", "stacks"),
    [
        ("game-1", ["Qc 7h 4s 8s", "7d 7c Qd 6s"], [1010, 1990]),
        ("tourney-1-1", ["5c 6h", "Ac Qs"], [1520, 1480]),
    ],
)
def test_its_home_game_and_its_tournament_go_on(tmp_path, dump, table_id, holes, stacks):
    with opened(tmp_path, dump) as site:
        site.table_id = table_id
        assert [format_cards(site.table.play.hand.player(seat).hole) for seat in (1, 2)] == holes
        site.act(Verb.FOLD)
        assert [site.table.seats[seat].stack for seat in (1, 2)] == stacks
        assert site.faults() == []
