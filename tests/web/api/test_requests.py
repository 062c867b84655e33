"""What every route has in common: errors, pages and idempotency keys."""

import re

import gevent
import pytest

from poker.text.catalogue import english
from poker.web.api.app import specification
from tests.server import ROOT
from tests.web.api.caller import Caller, error

JSON = {"Content-Type": "application/json", "Idempotency-Key": "k"}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"{", (400, "bad_json")),
        (b"\xff\xfe{}", (400, "bad_json")),
        (b"[" * 30_000, (400, "bad_json")),
        (rb'{"change": 1, "reason": "\ud800"}', (400, "bad_json")),
        (b" " * 70_000, (413, "request_too_large")),
        (b"[]", (422, "invalid")),
        (b"", (422, "invalid")),
        *(
            (b'{"change": %s, "reason": "x"}' % x, (422, "invalid"))
            for x in (b"2.5", b'"25"', b"true", b"1e3")
        ),
        (b'{"change": 1, "reason": " "}', (422, "invalid")),
        (b'{"change": 1, "reason": "x", "amount": 1}', (422, "invalid")),
        (b'{"change": 0, "reason": "x"}', (409, "adjustment_range")),
        (b'{"change": -100001, "reason": "x"}', (409, "more_than_their_balance")),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_bad_body_moves_nothing(site, body, expected):
    ada = site.sign_up("Ada")
    answer = Caller(site).open("POST", f"/players/{ada.id}/adjustments", JSON, data=body)
    assert error(answer) == expected
    assert site.balance(ada) == 1000_00


def test_errors_outside_any_view_have_the_same_shape(bot):
    assert error(bot.get("/nothing")) == (404, "not_found")
    assert error(bot.get(f"/players/{10**30}")) == (404, "not_found")
    assert error(wrong := bot.open("DELETE", "/players")) == (405, "method_not_allowed")
    assert "POST" in wrong.headers["Allow"]
    form = bot.open("POST", "/players", {"Idempotency-Key": "k"}, data={"name": "Ada"})
    assert error(form) == (415, "wrong_content_type")
    assert bot.get("/players", nmae="Ada").json["error"]["fields"] == {"nmae": "Unknown field."}


def test_a_fault_names_its_field(bot):
    levels = [{"small_blind": 10, "big_blind": 20, "minutes": 5}, {"small_blind": 20}]
    answer = bot.post("/tournaments", name="Friday", buy_in=100, levels=levels)
    assert answer.json["error"]["fields"].keys() == {"levels.1.big_blind", "levels.1.minutes"}
    answer = bot.post("/tournaments", name="Friday", buy_in=100, fee=101)
    assert (answer.status_code, list(answer.json["error"]["fields"])) == (422, ["fee"])


def test_a_cursor_neither_skips_nor_repeats_while_players_join(bot):
    for number in range(5):
        bot.do("/players", name=f"old{'abcde'[number]}")
    first = bot.read("/players", limit=2)
    bot.do("/players", name="newcomer")
    rest = bot.every("/players", limit=2, cursor=first["next_cursor"])
    assert [each["name"][-1] for each in first["items"] + rest] == list("edcba")
    assert bot.read("/players", cursor="0")["items"] == []


def test_a_retry_gets_the_first_answer(site, bot):
    ada = site.sign_up("Ada")
    path = f"/players/{ada.id}/adjustments"
    at_once = [gevent.spawn(bot.post, path, "k", change=500, reason="Prize") for _ in range(3)]
    answers = [each.get() for each in at_once]
    assert {(each.status_code, each.text) for each in answers} == {(201, answers[0].text)}
    assert sum("Idempotent-Replayed" in each.headers for each in answers) == 2
    assert error(bot.post(path, "k", change=501, reason="Prize")) == (422, "key_reused")
    assert error(bot.post("/players", "k", name="Bob")) == (422, "key_reused")
    assert site.balance(ada) == 1005_00
    Caller(site).do(path, "k", change=500, reason="Another program's")
    assert site.balance(ada) == 1010_00


def test_a_refusal_does_not_use_its_key_up(site, bot):
    path = f"/players/{site.sign_up('Ada').id}/adjustments"
    assert bot.post(path, "k", change=-2000_00, reason="Dues").status_code == 409
    assert bot.do(path, "k", change=-20_00, reason="Dues")["balance"] == 980_00


def test_a_change_whose_answer_was_lost_in_a_crash_is_made_once(site, bot):
    def twice(path, **body):
        site.fail_writes("api_answers")
        assert error(bot.post(path, path, **body)) == (503, "unavailable")
        site.mend_writes()
        made = site.sql("SELECT count(*) FROM transfers UNION ALL SELECT count(*) FROM staff_log")
        answer = bot.do(path, path, **body)
        assert made == site.sql(
            "SELECT count(*) FROM transfers UNION ALL SELECT count(*) FROM staff_log"
        )
        return answer

    ada, bob = twice("/players", name="Ada")["id"], bot.do("/players", name="Bob")["id"]
    assert twice(f"/players/{ada}/adjustments", change=7, reason="x")["balance"] == 1000_07
    event = f"/tournaments/{twice('/tournaments', name='Friday', buy_in=500)['id']}"
    entry = twice(f"{event}/entries", player_id=ada)["id"]
    assert twice(f"{event}/entries/{entry}/refund")["is_refunded"]
    for id in (ada, bob):
        bot.do(f"{event}/entries", player_id=id)
    assert twice(f"{event}/start")["stage"] == "running"
    assert twice(f"{event}/cancel", reason="x", has_started=True)["stage"] == "cancelled"
    assert twice("/tables/nl10/state", state="closed")["state"] == "closed"
    assert site.faults() == []


def test_a_key_that_is_no_longer_kept_still_cannot_credit_twice(site, bot):
    path = f"/players/{site.sign_up('Ada').id}/adjustments"
    first = bot.do(path, "k", change=500, reason="Prize")
    site.sql("DELETE FROM api_answers")
    assert error(bot.post(path, "k", change=9, reason="Prize")) == (422, "key_reused")
    assert bot.do(path, "k", change=500, reason="Prize") == first


def test_whatever_can_move_money_needs_a_key(site, bot):
    without = {
        each["post"]["operationId"]
        for each in specification()["paths"].values()
        if "post" in each and not any(x["required"] for x in each["post"].get("parameters", ()))
    }
    assert without == {
        *("add_group_member", "decline_application"),
        *("suspend_player", "unsuspend_player", "make_welcome_link", "make_sign_in_link"),
        *("create_table", "control_tournament", "subscribe", "unsubscribe"),
    }
    answer = bot.open("POST", "/players", json={"name": "Ada"})
    assert answer.json["error"]["fields"] == {
        "Idempotency-Key": "Send this header, with a value that is new for each change."
    }
    assert bot.every("/players") == []


def test_every_error_code_that_the_docs_promise_is_one_of_the_sites():
    table = (ROOT / "docs/reference/api.md").read_text().partition("| Status |")[2]
    promised = set(
        re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| \d.*? \|(.*?)\|", table, re.M)))
    )
    assert len(promised) > 20
    assert promised - english().keys() == set()
