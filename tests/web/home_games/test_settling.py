"""Ticking payments off, carrying them over, and how people like to be paid."""

import contextlib
import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest
from sqlalchemy import event
from sqlalchemy.engine import Engine

from poker.cli.main import main
from poker.home_game import orders
from poker.live.channels.channel import Viewer
from poker.live.channels.home_game import Watch
from poker.operations import hosting
from poker.rules.actions import Verb
from poker.services.accounts import closing
from poker.store.instance import Instance
from poker.tournament.schedule import COUNTDOWN
from tests.live.runners.test_tournaments import HEADS_UP, play_out, register
from tests.site import FakeClock, OpenSite, Screen, give_database
from tests.web.client import hidden_fields, signed_up, submit, words
from tests.web.guests.party import Party
from tests.web.home_games.test_book import finish
from tests.web.home_games.test_currency import CHIPS, count_in, results_of
from tests.web.staff.desk import Desk


@pytest.fixture
def friends(night):
    return {"Ada": night.browser, "Sam": night.guest(), "Cy": night.guest("Cy")}


def reopen(night):
    submit(night.browser, f"{night.book}/reopen", night.book)


def play(site, night, **nets):
    """A whole night, whose results are put straight into its sittings."""
    reopen(night)
    for seat, (name, net) in enumerate(nets.items(), 1):
        person = site.sit(night.person(name), seat)
        site.sql(
            f"UPDATE sittings SET taken = {net} WHERE user_id = {person.id} AND ended_at IS NULL"
        )
    night.order(orders.End())
    assert site.game.is_over


def press(browser, night, number, do):
    path = f"{night.book}/nights/{number}"
    data = hidden_fields(browser.get(path)) | {"do": do}
    return words(browser.post(f"{path}/payments", data=data, follow_redirects=True))


def ticks(site):
    return site.sql("SELECT is_sent, is_received FROM payments")


def test_payer_and_payee_tick_their_own_and_the_host_either(site, night, friends):
    play(site, night, Sam=-3_00, Cy=3_00)
    for name, labels in {"Ada": ["Sent", "Received"], "Sam": ["Sent"], "Cy": ["Received"]}.items():
        assert re.findall(r"aria-pressed[^>]*>(\w+)", friends[name].get(night.book).text) == labels
    assert "Only whoever pays" in press(friends["Cy"], night, 1, "sent 1 on")
    assert "Only whoever is paid" in press(friends["Sam"], night, 1, "received 1 on")
    for do in "to_carry 1 on", "carry", "take-in", "receive-earlier":
        assert "Only the host" in press(friends["Sam"], night, 1, do)
    assert ticks(site) == [(0, 0)]
    assert "You owe Cy $3.00 Friday , night 1" in words(friends["Sam"].get("/games"))
    assert "To settle" not in words(friends["Ada"].get("/games"))
    for _ in range(2):
        press(friends["Sam"], night, 1, "sent 1 on")
    assert "Sam owes you $3.00 Friday , night 1 · Sent" in words(friends["Cy"].get("/games"))
    assert "Sam pays Cy $3.00 (paid)" in press(friends["Cy"], night, 1, "received 1 on")
    assert "To settle" not in words(friends["Sam"].get("/games"))
    press(friends["Ada"], night, 1, "sent 1 off")
    assert ticks(site) == [(0, 1)]
    assert "has changed" in press(friends["Ada"], night, 1, "sent 7 on")
    assert "damaged" in press(friends["Ada"], night, 1, "sent")


def test_a_tick_reaches_every_page_that_shows_it_and_no_other_game(site, night, friends):
    play(site, night, Sam=-3_00, Cy=3_00)
    reopen(night)
    count_in(night, symbol="€")
    pages = {number: Viewer(Screen(), night.person("Cy").id) for number in (0, 1)}
    for number, viewer in pages.items():
        Watch(site.live.game_pages, night.id, night=number).join(viewer)
        assert "Sam pays Cy $3.00" in words(viewer.line)
    assert "€" not in words(pages[1].line)
    press(friends["Sam"], night, 2, "sent 1 on")
    assert all('"mark">Sent' in viewer.line.messages[-1] for viewer in pages.values())
    other = type(night)(site, "game-2", hosted_as=night)
    assert "has changed" in press(other.browser, other, 1, "received 1 on")


def test_carried_debts_join_the_next_settle_up_and_both_nights_say_so(site, night, friends):
    play(site, night, Sam=-3_00, Cy=-1_00, Ada=4_00)
    press(friends["Cy"], night, 1, "sent 2 on")
    assert "$3.00 (goes into the next settle-up)" in press(night.browser, night, 1, "carry")
    play(site, night, Ada=-3_00, Cy=3_00)
    page = words(friends["Sam"].get(night.book))
    assert "night 2 Sam pays Cy $3.00 Sent That includes" in page
    assert "Sam owed Ada $3.00 for night 1" in page
    assert "Unpaid from earlier nights Cy pays Ada $1.00 (night 1) Sent" in page
    assert "has changed" in (first := press(friends["Sam"], night, 1, "sent 1 on"))
    assert "Sam pays Ada $3.00 (carried into night 2)" in first
    assert results_of(site, night, 2)[1] == {"Cy": 3_00, "Ada": -3_00}


def test_an_ended_night_takes_debts_in_only_until_somebody_has_paid(site, night, friends):
    play(site, night, Sam=-3_00, Ada=3_00)
    play(site, night, Ada=-3_00, Cy=3_00)
    press(night.browser, night, 2, "sent 2 on")
    assert "paying has begun" in press(night.browser, night, 2, "take-in")
    press(night.browser, night, 2, "sent 2 off")
    for _ in range(2):
        assert "night 2 Sam pays Cy $3.00" in press(night.browser, night, 2, "take-in")
    assert site.sql("SELECT id, carried_to FROM payments") == [(1, 2), (3, None)]
    assert "has changed" in press(night.browser, night, 2, "sent 2 on")


def test_a_carried_debt_waits_for_a_settled_night_in_its_currency(site, night, friends):
    play(site, night, Sam=-3_00, Ada=3_00)
    press(night.browser, night, 1, "carry")
    for fields in {"symbol": "€"}, {"symbol": "$", "money": "fun"}, {"money": "settled"}:
        assert "You owe Ada $3.00 Friday , night 1" in words(friends["Sam"].get("/games"))
        reopen(night)
        count_in(night, **fields)
        play(site, night)
    assert site.sql("SELECT night, carried_to FROM payments") == [(1, 4), (4, None)]


def test_whatever_is_ticked_and_carried_each_debt_is_owed_exactly_once(site, night, friends):
    random, won = Random(3), Counter()
    for number in range(1, 9):
        sam, cy = random.randint(-4, 4) * 100, random.randint(-4, 4) * 100
        play(site, night, **(nets := {"Sam": sam, "Cy": cy, "Ada": -sam - cy}))
        won.update({night.person(name).id: net for name, net in nets.items()})
        for _ in range(3):
            what = random.choice(["sent", "received", "to_carry"])
            one = f"{what} {random.randint(1, 2 * number)} {random.choice(['on', 'off'])}"
            press(
                night.browser,
                night,
                number,
                random.choice([one, one, "carry", "carry-earlier", "take-in"]),
            )
        owed = Counter()
        standing = "SELECT payer_id, payee_id, amount FROM payments WHERE carried_to IS NULL"
        for payer, payee, amount in site.sql(standing):
            owed.update({payer: -amount, payee: amount})
        assert owed == won
    assert site.sql("SELECT count(*) > 3 FROM payments WHERE carried_to") == [(1,)]
    assert "Unpaid from earlier nights" not in press(night.browser, night, 8, "receive-earlier")


def test_someone_removed_still_ticks_their_own_and_it_is_not_carried(site, night, friends):
    submit(night.browser, f"{night.book}/nights/1/pay-note", night.book, note="@ada")
    play(site, night, Sam=-3_00, Ada=3_00)
    press(night.browser, night, 1, "carry")
    reopen(night)
    night.order(orders.Remove(night.person("Sam")))
    play(site, night, Ada=-1_00, Cy=1_00)
    page = press(friends["Sam"], night, 1, "sent 1 on")
    assert ("Sam pays Ada $3.00" in page, "Cy" in page, "@ada" in page) == (True, False, False)
    assert site.sql("SELECT is_sent, carried_to FROM payments") == [(1, None), (0, None)]
    for path in "payments", "pay-note":
        for browser, number in (friends["Sam"], 2), (signed_up(site, f"Bob-{path}"), 1):
            sent = submit(
                browser, f"{night.book}/nights/{number}/{path}", "/games", do="sent 1 off"
            )
            assert sent.status_code == 404


def test_payments_stay_as_they_were_written_and_older_nights_have_none(site, night, friends):
    play(site, night, Sam=-3_00, Ada=3_00)
    site.sql("UPDATE sittings SET taken = brought")
    assert "Sam pays Ada $3.00" in words(friends["Sam"].get(night.book))
    play(site, night, Cy=-1_00, Ada=1_00)
    site.sql("DELETE FROM payments", "UPDATE nights SET has_payments = 0")  # as after the upgrade
    page = friends["Cy"].get(night.book)
    assert ("Cy pays Ada $1.00" in words(page), "aria-pressed" in page.text) == (True, False)
    assert "To settle" not in words(friends["Cy"].get("/games"))


def test_how_to_pay_is_text_beside_the_payee_and_goes_with_their_account(site, night, friends):
    path, note = f"{night.book}/nights/1/pay-note", '<a href="https://pay.example/cy">Cy</a>'
    play(site, night, Sam=-3_00, Cy=3_00)
    submit(friends["Cy"], path, night.book, note=f" {note}\n")
    page = friends["Sam"].get(night.book)
    assert (f"Sam pays Cy $3.00 {note} Copy" in words(page), note in page.text) == (True, False)
    for typed, why in ("x" * 101, "at most 100"), ("@cy\u202e", "cannot be shown"):
        page = submit(friends["Cy"], path, night.book, note=typed)
        assert (page.status_code, why in page.text, typed in page.text) == (422, True, True)
    assert site.sql("SELECT text FROM pay_notes") == [(note,)]
    site.write(lambda db: closing.erase(db, night.person("Cy").id, site.clock.now()))
    assert "Sam pays Cy $3.00 Sent" in words(friends["Sam"].get(night.book))


def test_the_page_asks_no_more_of_a_game_with_many_nights(site, night, friends):
    def asked():
        queries = []

        def note(*call):
            queries.append(call[2])

        event.listen(Engine, "before_cursor_execute", note)
        page = night.browser.get(night.book)
        event.remove(Engine, "before_cursor_execute", note)
        return len(queries), page.text.count("<small><time")

    counts = []
    for _ in range(2):
        for _ in range(9):
            play(site, night, Sam=-1_00, Ada=1_00)
        counts.append(asked())
    assert counts[0] == counts[1]
    assert counts[0][1] == 8
    assert "Newer nights" in words(night.browser.get(f"{night.book}/nights/1"))


def test_someone_removed_can_settle_a_debt_carried_into_a_night_they_missed(site, night, friends):
    play(site, night, Sam=-3_00, Ada=3_00)
    press(night.browser, night, 1, "carry")
    play(site, night, Ada=-3_00, Cy=3_00)
    reopen(night)
    night.order(orders.Remove(night.person("Sam")))
    assert "You owe Cy $3.00 Friday , night 2" in words(friends["Sam"].get("/games"))
    assert friends["Sam"].get(f"{night.book}/nights/2").status_code == 200
    assert "Sam pays Cy $3.00" in press(friends["Sam"], night, 2, "sent 2 on")
    assert ticks(site) == [(0, 0), (1, 0)]
    assert friends["Sam"].get(f"{night.book}/nights/3").status_code == 404


def test_the_debt_of_a_closed_account_is_not_passed_on_to_somebody_else(site, night, friends):
    play(site, night, Sam=-3_00, Ada=3_00)
    press(night.browser, night, 1, "carry")
    site.write(lambda db: closing.close_own(db, night.person("Sam").id, site.clock.now()))
    play(site, night, Ada=-3_00, Cy=3_00)
    page = words(friends["Cy"].get(night.book))
    assert "Ada pays Cy $3.00" in page
    assert "Sam pays Ada $3.00 (night 1)" in page


def test_the_host_is_offered_tonights_settle_up_only_for_debts_in_its_currency(
    site, night, friends
):
    play(site, night, Sam=-3_00, Ada=3_00)
    reopen(night)
    assert "Carry them into tonight’s settle-up" in words(night.browser.get(night.book))
    count_in(night, symbol="€")
    assert "Carry them into the next settle-up" in words(night.browser.get(night.book))


def test_the_note_of_someone_removed_stands_only_under_a_payment_to_them(site, night, friends):
    play(site, night, Sam=3_00, Cy=-3_00)
    reopen(night)
    night.order(orders.Remove(night.person("Sam")))
    submit(friends["Sam"], f"{night.book}/nights/1/pay-note", "/games", note="@zed")
    assert friends["Cy"].get(night.book).text.count("@zed") == 1
    assert 'value="@zed"' in friends["Sam"].get(night.book).text
    assert "@zed" not in press(night.browser, night, 2, "received 1 on")


@pytest.mark.parametrize("restarts", [False, True])
def test_a_tournament_that_starts_in_a_games_last_hand_is_in_its_payments(
    site, night, friends, restarts
):
    night.guest("Dee")
    night.deal()
    runner = site.open_tournament(replace(HEADS_UP, fee=0), game_id=night.id)
    register(runner, night.person("Cy"))
    Desk(site).do(f"/staff/tables/{night.id}/close")
    register(runner, night.person("Dee"))
    site.act(Verb.FOLD)
    site.wait(10)
    [site.table_id] = runner.tables
    if restarts:
        site.restart()
        site.wait(COUNTDOWN)
    assert "$20.00 is in a prize pool" in words(night.browser.get(night.book))
    assert night.browser.get(night.page, follow_redirects=True).status_code == 200
    play_out(site)
    site.settle()
    page = words(night.browser.get(night.book))
    assert re.search("Ended .* (Cy pays Dee|Dee pays Cy) .10.00 Sent", page)
    assert (site.sql("SELECT amount FROM payments"), site.faults()) == ([(10_00,), (25,)], [])


def test_a_co_host_ticks_and_carries_until_they_are_one_no_longer(site, night, friends):
    hosting.set_co_host(site.live, night.id, night.host.id, cy := night.person("Cy").id, True)
    play(site, night, Sam=-3_00, Ada=3_00)
    assert "goes into the next" in press(friends["Cy"], night, 1, "carry")
    assert "(paid)" in press(friends["Cy"], night, 1, "received 1 on")
    reopen(night)
    hosting.set_co_host(site.live, night.id, night.host.id, cy, False)
    assert "Only whoever is paid" in press(friends["Cy"], night, 1, "received 1 off")
    assert "Only the host" in press(friends["Cy"], night, 2, "carry-earlier")


@pytest.mark.parametrize(("worth", "net"), [("200", "$5.00"), ("10", "$0.25")])
def test_a_restore_takes_carrying_back_and_tells_the_host_a_lost_night_in_money(
    tmp_path, worth, net
):
    give_database(instance := Instance(tmp_path / "instance"))
    copy = [str(tmp_path / "copy.sqlite3"), "--instance", str(instance.folder)]
    with contextlib.closing(OpenSite(instance, FakeClock(datetime.now(UTC)))) as site:
        (night := Party(site)).guest()
        night.deal()
        site.act(Verb.FOLD)
        finish(site, night)
        assert main(["backup", *copy]) == 0
        press(night.browser, night, 1, "carry")
        reopen(night)
        count_in(night, **CHIPS | {"symbol": "$", "rate_worth": worth})
        night.deal()
        site.act(Verb.FOLD)
        finish(site, night)
        assert "Ada owed Sam $0.25 for night 1" in words(night.browser.get(night.book))
        site.close()
        assert main(["restore", *copy]) == 0
        site.open()
        assert site.sql("SELECT amount, is_to_carry, carried_to FROM payments") == [(25, 0, None)]
        [(news,)] = site.sql("SELECT words(text) FROM notices WHERE text LIKE '%lost_game_play%'")
        assert news.endswith(f"stood at: Sam {net}, Ada −{net}.")


def test_a_debt_that_tonight_already_counts_is_not_asked_for_beside_it(site, night, friends):
    play(site, night, Sam=-3_00, Ada=3_00)
    press(night.browser, night, 1, "carry")
    reopen(night)
    page = words(friends["Sam"].get(night.book))
    assert "Unpaid from earlier nights Already counted tonight" in page
    press(friends["Sam"], night, 1, "sent 1 on")
    page = words(friends["Sam"].get(night.book))
    assert ("Already counted" in page, "Nobody owes anything" in page) == (False, True)
