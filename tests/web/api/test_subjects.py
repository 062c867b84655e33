"""Each subject, from end to end."""

import json
import re
from datetime import date

from poker.operations import accounts, money
from poker.operations.tournaments import leaderboards
from poker.rules.actions import Verb
from poker.services.leaderboards.named_series import Plan
from poker.services.leaderboards.scope import Scoring
from poker.services.money.cash_requests import Kind
from poker.services.protection import limits
from tests.history.records import all_records
from tests.web.api.caller import Caller, error
from tests.web.hands.past import with_hands
from tests.web.hands.test_hand_secrets import visible
from tests.web.leaderboards.club import Club


def log(site):
    return site.sql(
        "SELECT staff.name, words(action), player.name FROM staff_log "
        "JOIN users staff ON staff.id = staff_id LEFT JOIN users player ON player.id = user_id"
    )


def test_a_player_is_created_credited_and_suspended_under_the_tokens_name(site, bot):
    made = bot.do("/players", name="Müller", email="m@club.example")
    assert (made["balance"], made["created_at"]) == (1000_00, "2030-01-01T00:00:00Z")
    assert error(bot.post("/players", name="MÜLLER")) == (409, "username_taken")
    assert bot.every("/players", name="müller") == [made]
    assert bot.every("/players", name="nobody") == []
    path = f"/players/{made['id']}"
    credit = bot.do(f"{path}/adjustments", change=25_00, reason="League prize")
    assert bot.every(f"{path}/transactions", limit=1)[0] == credit
    assert (credit["kind"], credit["balance"], credit["note"]) == (
        "adjustment",
        1025_00,
        "League prize",
    )
    assert bot.do(f"{path}/suspend", reason="Dues", hours=2)["restrictions"] == ["suspension"]
    assert bot.do(f"{path}/unsuspend", reason="Paid")["restrictions"] == []
    link = bot.do(f"{path}/welcome-link")["url"]
    assert "Müller" in site.app.test_client().get(link[link.index("/welcome") :]).text
    assert {(by, to) for by, _, to in log(site)} == {("Bot 1 (API)", "Müller")}
    assert len(log(site)) == 5
    assert site.faults() == []


def test_cash_requests_are_settled_once(site):
    site.change_settings(money="real")
    ada, bot, other = site.sign_up("Ada"), Caller(site), Caller(site)
    money.ask_cashier(site.live, ada.id, Kind.DEPOSIT, 50_00, "By bank", "a")
    (asked,) = bot.every("/cash-requests", state="pending", player_id=ada.id)
    assert (asked["kind"], asked["amount"], asked["player_note"]) == ("deposit", 50_00, "By bank")
    for _ in range(2):
        assert bot.do("/cash-requests/1/confirm", reference="T1")["state"] == "confirmed"
    assert error(bot.post("/cash-requests/1/reject", reason="No")) == (409, "request_settled")
    money.ask_cashier(site.live, ada.id, Kind.WITHDRAWAL, 20_00, "", "b")
    assert bot.do("/cash-requests/2/start-paying")["state"] == "paying"
    for second in (bot, other):
        assert error(second.post("/cash-requests/2/start-paying")) == (409, "request_being_paid")
    assert bot.do("/cash-requests/2/stop-paying")["state"] == "pending"
    assert bot.do("/cash-requests/2/reject", reason="Wrong account")["state"] == "rejected"
    assert (site.balance(ada), site.faults()) == (50_00, [])


def test_tables_are_listed_created_and_closed(site, bot):
    ada, bob = site.deal_heads_up()
    accounts.save_preferences(site.live, bob.id, {"listed": False})
    assert [each["id"] for each in bot.every("/tables", limit=3)] == [
        "nl10",
        "hu50",
        "nl50",
        "nl200",
    ]
    assert [each["player"] for each in bot.read("/tables/nl10")["seats"]] == [ada._asdict(), None]
    terms = {"id": "plo", "name": "Indigo", "small_blind": 10, "big_blind": 25, "game": "omaha"}
    made = bot.do("/tables", **terms)
    assert (made["games"], made["most_buy_in"], made["rake_cap"]) == (["omaha"], 25_00, 50)
    assert bot.post("/tables", **terms).status_code == 409
    assert bot.post("/tables", **terms | {"id": "odd", "small_blind": 50}).status_code == 409
    assert bot.do("/tables/plo/state", state="closed")["state"] == "closed"


def test_an_entry_is_made_within_the_players_own_limits_and_they_are_told(site, bot):
    ada = site.sign_up("Ada")
    made = bot.do(
        "/tournaments", name="Friday", buy_in=10_00, fee=1_00, starts_at="2030-01-01T21:00:00+01:00"
    )
    assert made["starts_at"] == "2030-01-01T20:00:00Z"
    path = f"/tournaments/{made['id']}/entries"
    assert error(bot.post(path, player_id=ada.id, most_to_pay=10_00)) == (409, "price_has_risen")
    entry = bot.do(path, player_id=ada.id)
    assert (entry["paid"], site.balance(ada)) == (11_00, 989_00)
    assert error(bot.post(path, player_id=ada.id)) == (409, "already_registered")
    bot.do(f"{path}/{entry['id']}/refund")
    told = [text for (text,) in site.sql("SELECT words(text) FROM notices")]
    assert told[0] == "The club has registered you for Friday, for $11.00 from your balance."
    assert "the club withdrew you" in told[1]
    assert [action for _, action, _ in log(site)[1:]] == ["registered", "unregistered"]
    site.sql(
        f"INSERT INTO limits (user_id, kind, value) VALUES ({ada.id}, '{limits.Kind.LOSS}', 500)"
    )
    assert error(bot.post(path, player_id=ada.id)) == (409, "limit_leaves_only")
    assert (site.balance(ada), site.faults()) == (1000_00, [])


def test_no_answer_holds_an_unshown_card_or_anything_of_the_shuffle(site, bot):
    ada, _ = site.deal_heads_up()
    site.play_raked_hand()
    site.wait_for_turn()
    for action in (Verb.RAISE, 50), (Verb.CALL,), *[(Verb.CHECK,)] * 6:
        site.act(*action)
    site.wait_for_turn()
    assert error(bot.get("/hands/3")) == (404, "not_found")
    second, first = bot.every("/hands", limit=1)
    assert [each["cards"] for each in first["players"]] == [[], []]
    assert (first["pot"], first["rake"], len(first["boards"][0])) == (2_00, 6, 3)
    assert bot.every("/hands", player_id=ada.id, table_id="nl10") == [second, first]
    assert bot.every("/hands", table_id="nl50") == []
    for hand in (first, second):
        ((stored,),) = site.sql(f"SELECT record FROM hands WHERE number = {hand['number']}")
        record = json.loads(stored)
        shown = "".join(
            each["cards"] for each in record["players"] if each["seat"] in record["shown"]
        )
        text = bot.get(f"/hands/{hand['number']}").text
        public = set(re.findall("[2-9TJQKA][cdhs]", record["board"] + shown))
        assert set(re.findall('"([2-9TJQKA][cdhs])"', text)) == public
        assert not re.search("[0-9a-f]{16}", text)
    assert any(each["cards"] for each in second["players"])
    assert not re.search('"[2-9TJQKA][cdhs]"|[0-9a-f]{16}', bot.get("/tables").text)


def test_reports_agree_with_the_hands(site, bot):
    site.deal_heads_up()
    site.play_raked_hand()
    days = {"first_day": "2029-12-30", "last_day": "2030-01-03"}
    totals = bot.read("/reports/totals", **days)
    assert (totals["hands"], totals["rake"], totals["active_players"], totals["new_players"]) == (
        1,
        6,
        2,
        2,
    )
    assert [each["rake"] for each in bot.every("/reports/days", limit=2, **days)] == [0, 0, 6, 0, 0]
    by_player = bot.every("/reports/players", limit=1, **days)
    assert [(each["name"], each["cash_net"]) for each in by_player] == [("Ada", 94), ("Bob", -100)]
    assert [each["id"] for each in bot.every("/reports/tables", **days)] == ["nl10"]
    backwards = bot.get("/reports/totals", first_day="2030-01-02", last_day="2030-01-01")
    assert error(backwards) == (409, "range_backwards")


def test_a_leaderboard_leaves_out_whoever_has_left_it(site):
    club, bot = Club(site), Caller(site)
    club.played("Ada Bob Cy Di Ed")
    leaderboards.leave(site.live, club.id_of("Bob"))
    standings = bot.every("/leaderboards/month", limit=3)
    named = [(each["rank"], each["player"]["name"]) for each in standings]
    assert named == [(1, "Ada"), (2, "Cy"), (3, "Di"), (4, "Ed")]
    assert bot.every("/leaderboards/month", month="2030-01") == []
    plan = Plan("Winter", date(2030, 1, 1), date(2030, 3, 1), "UTC", Scoring())
    id = leaderboards.create_series(site.live, bot.id, plan)
    assert [each["name"] for each in bot.every("/leaderboards")] == ["Winter"]
    assert bot.every(f"/leaderboards/{id}") == standings


def test_every_kind_of_hand_has_just_the_cards_that_the_table_saw(site):
    records = all_records()[::10]
    with_hands(site, records)
    hands = Caller(site).every("/hands", limit=100)[::-1]
    assert len(hands) == len(records)
    for hand, record in zip(hands, records, strict=True):
        given = set(re.findall('"([2-9TJQKA][cdhs])"', json.dumps(hand)))
        dealt = {key: value for key, value in record.items() if key != "rabbit"}
        assert given == set(map(str, visible(dealt, with_own=False)))
        assert sum(each["change"] for each in hand["players"]) == -hand["rake"]
