import re

import gevent

from poker.live.channels.table import Trouble
from poker.operations import messages
from poker.rules.actions import Verb
from poker.rules.pots import Rake
from poker.table.settings import State
from tests.web.staff.desk import Desk, logged

NEW, EDIT = "/staff/tables/new", "/staff/tables/nl10/edit"


def test_a_table_of_nine_needs_only_a_name_and_blinds_and_is_made_once(site, desk):
    fields = {"name": "Café Nine", "seats": "9", "small_blind": "50c", "big_blind": "1"}
    desk.do(NEW, **fields)
    assert "has that name" in desk.refused(NEW, **fields)
    site.restart()
    made = site.live.tables["cafe-nine"].table.settings
    assert (made.seat_count, made.least_buy_in, made.most_buy_in) == (9, 40_00, 100_00)
    assert made.stakes.rake == Rake(300, 2_00)
    assert logged(site) == ["created the table cafe-nine"]


def test_a_bad_setting_is_refused_beside_its_field_and_kept(site, desk):
    for field, typed in (
        *(("name", "violet"), ("name", "x" * 25), ("address", "new"), ("address", "a/b")),
        *(("small_blind", "0.51"), ("big_blind", "0"), ("big_blind", "9" * 30)),
        *(("least_buy_in", "0.49"), ("most_buy_in", "19.99"), ("cap", "50.01")),
        *(("rake", "10.01"), ("rake", "nan"), ("decision", "4"), ("decision", "121")),
        *(("hands_per_gain", "0"), ("bank_at_most", "29"), ("bank_gain", "-1")),
    ):
        page = desk.post(NEW, **{"name": "Teal", field: typed})
        (marked,) = re.findall(r'<input[^>]*aria-invalid="true"[^>]*>', page.text)
        assert f'name="{field}"' in marked
        assert f'value="{typed}"' in marked
    assert "Choose one" in desk.refused(NEW, name="Teal", seats="11")
    assert logged(site) == []


def test_changes_add_up_and_wait_for_the_hand(site, desk):
    ada, _ = site.deal_heads_up()
    desk.do(EDIT, big_blind="0.20", rake="2,5%", no_cap="y", decision="20")
    gevent.joinall([gevent.spawn(desk.do, "/staff/tables/nl10/pause") for _ in range(2)])
    page = desk.read("/staff/tables/nl10")
    assert "Blinds 5¢/10¢ → 5¢/20¢" in page
    assert "State open → paused" in page
    assert logged(site) == ["changed the table nl10"] * 2

    site.act(Verb.FOLD)
    site.wait(30)
    settings = site.table.settings
    assert (settings.stakes.rake, settings.timing.decision) == (Rake(250, None), 20)
    assert (settings.state, site.table.play) == (State.PAUSED, None)
    assert "Close Violet?" in desk.read("/staff/tables/nl10/close")
    desk.do("/staff/tables/nl10/close")
    assert (site.balance(ada), site.faults()) == (999_95, [])
    assert "Violet" not in desk.read("/")
    desk.do("/staff/tables/nl10/open")
    assert "Violet" in desk.read("/")


def test_a_halted_table_is_shown_and_cashed_out_once(site):
    ada, _ = site.deal_heads_up()
    site.act(Verb.RAISE, 100)
    site.sql("UPDATE actions SET amount = 1")
    site.restart()
    assert site.runner.trouble is Trouble.HALTED
    desk = Desk(site)
    for path in ("/staff", "/staff/tables/nl10"):
        assert "Violet has halted" in desk.read(path)
    assert "stopped after a fault" in desk.refused(EDIT, name="Teal")
    assert "2 players, with $20.00" in desk.read("/staff/tables/nl10/cash-out")
    desk.do("/staff/tables/nl10/cash-out")
    assert "not halted" in desk.do("/staff/tables/nl10/cash-out")
    assert (site.balance(ada), site.faults()) == (1000_00, [])


def test_a_removed_message_goes_from_open_pages_and_stays_in_the_log(site, desk):
    ada, bob = site.sign_up("Ada"), site.sign_up("Bob")
    screen = site.watch(bob)
    for text in ("hello", "<rude>"):
        messages.say(site.live, "nl10", ada, text)
    assert "<rude>" in desk.read("/staff/tables/nl10/chat/2/remove")
    assert "is gone" in desk.do("/staff/tables/nl50/chat/2/remove")
    assert "<rude>" not in desk.do("/staff/tables/nl10/chat/2/remove")
    for shown in (screen.messages[-1], site.watch(bob).text):
        assert "hello" in shown
        assert "rude" not in shown
    assert "is gone" in desk.do("/staff/tables/nl10/chat/2/remove")
    assert "Olive removed a message at nl10 from Ada <rude>" in desk.read("/staff/log")
