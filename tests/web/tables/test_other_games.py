"""Other games and kinds of table, in the lobby, the list of hands, results and downloads."""

import re
import tomllib

from poker.history.formats.export_formats import PHH
from poker.history.seen import seen_by_public
from poker.home_game.tables import home_table
from poker.rules.actions import Verb
from poker.rules.games import POT_LIMIT_OMAHA, Stakes
from poker.services.home_games import games
from poker.table.settings import Extras
from tests.history.records import SUNDAY, option_records, scripted
from tests.history.stored import RECOUNT
from tests.web.client import words
from tests.web.hands.past import download, listed, with_hands
from tests.web.staff.desk import Desk
from tests.web.tournaments.forms import send

NEW = "/staff/tables/new"


def test_staff_open_another_game_and_the_lobby_and_the_rules_name_it(site):
    desk = Desk(site)
    options = {
        "ante": "5c",
        "straddles": "y",
        "run_twice": "y",
        "bomb_ante": "2",
        "bomb_every": "9",
    }
    for field, change in (
        *(("ante", {"ante": "0.51"}), ("straddles", {"game": "FT"}), ("straddles", {"seats": "3"})),
        *(("bomb_ante", {"bomb_ante": ""}), ("bomb_every", {"bomb_every": ""})),
    ):
        page = desk.post(NEW, name="Teal", **options | change)
        (marked,) = re.findall(r'<input[^>]*aria-invalid="true"[^>]*>', page.text)
        assert f'name="{field}"' in marked
    desk.do(NEW, name="Teal", game="PO", **options)
    site.restart()
    desk.client = site.app.test_client()
    made = site.live.tables["teal"].table.settings
    assert (made.stakes.game, made.stakes.ante) == (POT_LIMIT_OMAHA, 5)
    assert made.extras == Extras(straddles=True, run_twice=True, bomb_ante=200, bomb_every=9)
    lobby = desk.read("/?game=PO&stakes=5-10")
    assert "Ante 5¢ Straddles Run it twice Bomb pots ($2 each, every 9 hands)" in lobby
    assert "Amethyst" not in lobby
    assert "Teal: ante 5¢, straddles, run it twice" in desk.read("/rules")


def test_a_big_blind_ante_is_named_and_left_empty_it_follows_the_blinds(site):
    desk, path = Desk(site), "/staff/tables/teal/edit"
    desk.do(NEW, name="Teal", big_blind_ante="y")
    assert "Big-blind ante 50¢" in desk.read("/")
    assert "25¢/50¢ BB ante 50¢" in desk.read("/tables/teal")

    def edited(**changes):
        assert send(desk.client, path, **changes).status_code == 303
        site.settle()
        stakes = site.live.tables["teal"].table.settings.stakes
        return stakes.ante, stakes.big_blind_ante

    assert edited(big_blind="0.60") == (60, True)
    assert edited(ante="0.20") == (20, True)
    assert edited(big_blind_ante="") == (20, False)
    assert "20¢, from the big blind alone" in desk.read("/staff/log")
    assert edited(big_blind_ante="y", ante="0") == (0, False)


def test_the_public_guide_says_nothing_of_a_home_game(site):
    settings, host = home_table("game-1", "Secret Club"), site.sign_up("Ada")
    site.live.database.write(lambda db: games.create(db, settings, host, site.clock.now()))
    site.restart()
    assert "game-1" in site.live.tables
    for path in ("/rules", "/learn"):
        page = site.app.test_client().get(path)
        assert (page.status_code, "Secret Club" in page.text) == (200, False)


def test_a_download_says_which_hands_it_left_out_and_why(site):
    records = option_records()[:30]
    client = with_hands(site, records)
    hands = dict(enumerate(map(seen_by_public, records), 1))
    bomb_pots = [number for number, hand in hands.items() if hand.stakes.is_bomb_pot]

    text = download(client, "/hands.phhs")
    written = set(map(int, tomllib.loads(text)))
    notes = " ".join(re.findall("^# (.*)", text, re.MULTILINE))
    left_out = {
        int(number): reason
        for reason, numbers in re.findall(r"Left out, because (.*?): hands? ([\d, ]+)", notes)
        for number in numbers.split(",")
    }
    assert len(set(left_out.values())) == 3
    assert left_out == {n: str(PHH.why_not(hand)) for n, hand in hands.items() if n not in written}

    text = download(client, "/hands.txt")
    assert text.count("PokerStars Hand #") == 30 - len(bomb_pots)
    assert f"has no bomb pots: hands {', '.join(map(str, bomb_pots))}." in text
    refused, page = client.get(f"/hands/{bomb_pots[0]}.txt"), client.get(f"/hands/{bomb_pots[0]}")
    assert refused.status_code == 422
    assert all("PokerStars text has no bomb pots." in words(each) for each in (refused, page))
    assert f"/hands/{bomb_pots[0]}.txt" not in page.text


def test_chips_and_home_games_stay_out_of_the_sites_money(site):
    big = scripted(
        [9000, 9000],
        4000,
        Verb.CALL,
        Verb.CHECK,
        100,
        Verb.FOLD,
        stakes=Stakes(25, 50),
        event=SUNDAY,
    )
    small = scripted([100, 100], Verb.FOLD)
    client = with_hands(site, [small, small, small, big])
    site.sql(
        "UPDATE tables SET kind = 'home' WHERE id = 'nl200'",
        "UPDATE results SET kind = 'home', table_id = 'nl200' WHERE hand_number IN (2, 3)",
        "UPDATE tables SET kind = 'tournament' WHERE id = 'nl50'",
        "UPDATE results SET kind = 'tournament' WHERE hand_number = 4",
        *RECOUNT,
    )
    listing = words(client.get("/hands"))
    assert "4 hands · −$0.05 · −$0.10 in home games" in listing
    assert re.search(r"Hand 4 Sunday 25/50 [^$]* [+−]4,000 Pot 8,000 [^$]*Hand 3", listing)
    assert listed(client.get("/hands?min_pot=0")) == [3, 2, 1]
    assert listed(client.get("/hands?at=tournament")) == [4]
    assert "Winnings, after rake −$0.05 See 1 hand" in words(client.get("/hands/results"))
    for query in ("at=home", "table=nl200"):
        assert "home games −$0.10 See 2 hands" in words(client.get(f"/hands/results?{query}"))
    for query in ("at=tournament", "table=nl50"):
        results = words(client.get(f"/hands/results?{query}"))
        assert ("are not counted here" in results, "$40" in results) == (True, False)
    assert download(client, "/hands.txt?at=home").count("PokerStars Hand #") == 2

    hand = client.get("/hands/4").text
    assert "Sunday</a>, level 14" in hand
    assert "25/50" in hand
    assert "$" not in hand[hand.index("hand-bar") : hand.index('id="share"')]
