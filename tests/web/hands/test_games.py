"""A history with several games in it, and with seven-deuce."""

import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import count

from alembic import command

from poker.home_game import orders
from poker.rules.actions import Verb
from poker.rules.games import GAMES, Stakes
from poker.rules.sealed_deck import SealedDeck
from poker.rules.shuffle import sha256
from poker.services.hands import voids
from poker.services.hands.hand_filter import HandFilter
from poker.services.hands.results import results
from poker.services.integrity import hand_review
from poker.store import schema
from poker.store.engine import open_engine
from poker.store.instance import Instance
from poker.table.commands import ShowCards
from poker.table.dealing.seven_deuce import is_seven_deuce
from poker.table.settings import Extras, house_table
from tests.history.records import house_records, more_game_records, viewer_of
from tests.store.test_history_migration import EARLIER
from tests.web.client import words
from tests.web.guests.party import Party
from tests.web.hands.past import download, listed, share, signed_in, with_hands

NO_SEEDS = {1: "none", 2: "none"}


def mixed():
    return [each for each in more_game_records(False)[:90] if "tournament" not in each]


def numbers_of(code):
    return [n for n, each in enumerate(mixed(), 1) if each["stakes"]["game"] == code][::-1]


def test_a_player_of_one_game_is_offered_no_choice_of_game(site):
    ada = with_hands(site, house_records()[:5])
    assert "All games" not in ada.get("/hands").text + ada.get("/hands/results").text
    assert "No hands match" in words(ada.get("/hands?game=NS"))


def test_the_list_the_results_and_the_downloads_go_by_game(site):
    ada = with_hands(site, mixed())
    assert 'value="PO5/8">5-card Hi-Lo' in ada.get("/hands").text
    by_game = site.live.database.read_long(lambda db: results(db, HandFilter(1)), 1).by_game
    for code in GAMES:
        numbers, page = numbers_of(code), ada.get(f"/hands?game={code.lower()}")
        assert listed(page) == numbers
        assert f"{len(numbers)} hands" in words(page)
        among = f"hand_number IN ({', '.join(map(str, numbers))})"
        due = site.sql(f"SELECT count(*), sum(change), sum(vpip) FROM results WHERE {among}")
        assert [(by_game[code].hands, by_game[code].net, by_game[code].vpip)] == due
        assert f"Over {len(numbers)} hands" in words(ada.get(f"/hands/results?game={code}"))
    assert "By game NL Hold’em" in words(ada.get("/hands/results"))
    text = download(ada, "/hands.txt?game=NS")
    assert text.count("PokerStars Hand") == text.count("6+ Hold'em") > 0
    for path in ("/hands", "/hands/results", "/hands.txt"):
        refused = ada.get(f"{path}?game=stud")
        assert (refused.status_code, "The game must be NT," in words(refused)) == (400, True)


def test_the_counts_of_a_download_are_those_of_its_files(site):
    ada = with_hands(site, mixed())
    page, phh, text = (download(ada, path) for path in ("/hands", "/hands.phhs", "/hands.txt"))
    assert f'id="phhs-count">{phh.count("variant = ")} hands' in page
    assert f'id="txt-count">{text.count("PokerStars Hand")} hands' in page
    assert 'variant = "PO5"' not in phh
    assert "Left out, because PHH has no variant for Five-card Omaha, so only" in page
    number = next(n for n in numbers_of("PO5") if ada.get(f"/hands/{n}.phh").status_code == 200)
    assert "only Fairfelt can read" in words(ada.get(f"/hands/{number}"))


def test_five_cards_find_their_hand(site):
    ada, number = with_hands(site, mixed()), numbers_of("PO5")[0]
    record = mixed()[number - 1]
    (cards,) = (each["cards"] for each in record["players"] if each["id"] == viewer_of(record))
    assert listed(ada.get("/hands", query_string={"cards": cards})) == [number]
    assert number in listed(ada.get("/hands", query_string={"cards": cards[::3]}))
    five_cards = sorted(numbers_of("PO5") + numbers_of("PO5/8"), reverse=True)
    assert listed(ada.get("/hands?cards=xxxxx")) == five_cards


def test_a_double_board_with_halves_is_told_shared_and_voided_to_the_cent(site):
    stakes = Stakes(5, 10, game=GAMES["PO5/8"])
    extras = Extras(bomb_ante=1_01, bomb_every=1, double_board=True)
    table = house_table("bombs", "Bombs", 6, (5, 10), 20)
    site.add_table(replace(table, stakes=stakes._replace(rake=table.stakes.rake), extras=extras))
    site.table_id = "bombs"
    site.seal_with(sha256("halves"))
    site.deal_heads_up()
    for _ in range(6):
        site.act(Verb.CHECK)
    ada = signed_in(site, "Ada")
    for path in ("/hands/1", "/hands/last/bombs", share(ada, 1)):
        page = words(ada.get(path))
        assert "Five-card Omaha Hi-Lo · bomb pot, ante $1.01 · two boards" in page
        assert "pot, low half" in page
        assert "second board, pot" in page.lower()
    changes = dict(site.sql("SELECT user_id, change FROM results"))
    staff, now = site.make_staff(site.sign_up("Sue")), site.clock.now()
    undone = site.write(lambda db: voids.void_finished(db, 1, "Why not", staff.id, now))
    assert {each.person.id: -each.paid for each in undone.repayments} == changes
    assert (undone.rake, undone.shortfall, site.faults()) == (6, 0, [])
    assert "No hands to count" in words(ada.get("/hands/results?game=PO5/8"))


def test_seven_deuce_is_in_every_net_that_is_shown(site):
    night = Party(site)
    sam = night.guest()
    night.order(orders.Change(replace(site.table.settings, extras=Extras(seven_deuce=1_00))))
    secrets = (sha256(str(number)) for number in count())
    secret = next(x for x in secrets if is_seven_deuce(SealedDeck.of(x).deck(NO_SEEDS)[:3:2]))
    tables = {night.id: replace(site.table, sealed=SealedDeck.of(secret))}
    site.game_runner.game = replace(site.game, tables=tables)
    night.deal()
    site.act(Verb.FOLD)
    site.runner.ask(ShowCards(night.person("Sam").id, 1))
    night.order(orders.End())
    site.wait(30)

    for browser, net in (sam, "+$1.25"), (night.browser, "−$1.25"):
        for path in ("/hands", "/hands/1", "/hands/results?game=NT", "/hands/sittings"):
            assert net in words(browser.get(path)), path
    assert "Seven-deuce +$1.00" in words(sam.get("/hands/1"))
    assert "before seven-deuce was paid: 1 hand" in words(sam.get("/hands"))
    recap = words(sam.get(f"{night.book}/nights/1/recap"))
    assert "1. Sam +$1.25" in recap
    assert "Seven-deuce: Sam took $1.00 more" in recap
    with site.live.database.read() as connection:
        assert [each.change for each in hand_review.summary(connection, 1).entrants] == [125, -125]
    assert site.faults() == []


def test_an_upgrade_gives_stored_results_their_game(tmp_path):
    instance = Instance(tmp_path)
    with closing(sqlite3.connect(instance.database)) as db:
        db.executescript(EARLIER.read_text())
    engine = open_engine(instance.database, writable=True, foreign_keys=False)
    with engine.begin() as connection:
        command.upgrade(schema.alembic_config(connection, instance), "0037")
    engine.dispose()
    with closing(sqlite3.connect(instance.database)) as db, db:
        db.execute("UPDATE hands SET record = json_set(record, '$.stakes.game', 'PO/8')")
    schema.upgrade(instance.database)
    with closing(sqlite3.connect(instance.database)) as db:
        for table, net in ("results", "change"), ("totals", "change"), ("days", "net"):
            rows = db.execute(f"SELECT game, {net} FROM {table}")
            assert Counter(rows) == {("PO/8", 94): 1, ("PO/8", -100): 1}
