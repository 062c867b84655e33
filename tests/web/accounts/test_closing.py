import json
import re
from datetime import timedelta

from poker.services.accounts import personal_data
from poker.services.money import ledger
from poker.services.protection import restrictions
from poker.store.models import Base
from poker.table.reasons import Reason
from tests.site import PASSWORD
from tests.web.accounts.people import (
    NEW,
    is_in,
    person_of,
    signing_in,
    staff,
    sweep,
    turn_on_two_step,
)
from tests.web.client import signed_up, submit, words

UNCONFIRMED = {"confirmed_at": None, "follows_issued_reset": False, "is_reminded": False}


def close(client, current=PASSWORD):
    return submit(client, "/account/close", current=current, sure="y")


def set_address(client, email):
    return submit(client, "/account/email", email=email, current=PASSWORD).status_code


def test_every_column_that_names_a_player_is_in_the_download_or_left_out_on_purpose():
    naming = {
        str(column)
        for table in Base.metadata.tables.values()
        for column in table.c
        if column.name == "user_id"
        or any(key.target_fullname == "users.id" for key in column.foreign_keys)
    }
    included = {f"{part.table}.{part.column}" for part in personal_data.INCLUDED.values()}
    assert naming - included - personal_data.LEFT_OUT.keys() == set()


def test_the_download_is_whole_and_has_no_secret_or_card(site, monkeypatch):
    monkeypatch.setattr(personal_data, "ROWS_A_READ", 1)
    ada, bob = site.deal_heads_up()
    site.play_raked_hand()
    client, _ = signing_in(site)
    set_address(client, "ada@example.test")
    turn_on_two_step(site, client)
    site.sql(f"INSERT INTO mutes VALUES ({ada.id}, {bob.id}, 'Bob'), ({bob.id}, {ada.id}, 'Ada')")
    with client.get("/account/data.json") as page:
        text = page.text
    data = json.loads(text)
    assert (data["account"][0]["name"], data["emails"]) == (
        "Ada",
        [{"address": "ada@example.test", **UNCONFIRMED}],
    )
    assert [each["change"] for each in data["transactions"]] == [1000_00, -10_00]
    assert [each["change"] for each in data["hand_results"]] == [94]
    assert (len(data["sign_ins"]), data["muted_players"]) == (2, [{"name": "Bob"}])
    assert data["balances"] == [{"kind": "player", "balance": 990_00}]
    assert data["hands"]["phh"] == "http://localhost/hands.phhs"
    assert not re.search(r"argon2|[0-9A-Za-z]{24}|\b[2-9TJQKA][cdhs]\b", text)


def test_closing_returns_play_money_keeps_the_name_and_does_not_end_an_exclusion(site):
    client, bob = signed_up(site), signed_up(site, "Bob")
    ada = site.sit(person_of(site, client), 1)
    set_address(client, "ada@example.test")
    turn_on_two_step(site, client)
    assert "Leave your table" in words(close(client))
    site.live.enforcement.stand_up(ada.id, Reason.LEFT)
    kind, length = restrictions.Kind.SELF_EXCLUSION, timedelta(days=184)
    site.live.database.write(
        lambda db: restrictions.impose(db, ada.id, kind, length, site.clock.now())
    )
    assert close(client, "wrong").status_code == 422
    assert close(client).status_code == 303

    assert (is_in(client), site.balance(ada), site.faults()) == (False, 0, [])
    assert site.sql("SELECT kind, amount FROM transfers")[-1] == ("account_closed", 1000_00)
    assert site.sql("SELECT address FROM emails UNION SELECT secret FROM second_factors") == [
        (None,)
    ]
    assert signing_in(site)[1].status_code == 422
    assert "is taken" in words(submit(client, "/signup", username="ada", password=NEW, adult="y"))
    sweep(site)
    assert set_address(bob, "ADA+again@example.test") == 422
    site.clock.elapsed += length.total_seconds()
    sweep(site)
    assert site.sql("SELECT * FROM emails") == []
    assert set_address(signing_in(site, "Bob")[0], "ada@example.test") == 303


def test_real_money_must_be_settled_first_and_the_only_operator_must_stay(site):
    site.change_settings(money="real")
    client, account = signed_up(site), ledger.player_account(1)

    def move(kind, *accounts):
        transfer = ledger.Transfer(kind, kind, *accounts, 1)
        site.live.database.write(lambda db: ledger.make(db, transfer, site.clock.now()))

    move(ledger.Kind.DEPOSIT, ledger.CASHIER, account)
    assert "cannot be closed yet. Withdraw your balance of $0.01" in words(close(client))
    move(ledger.Kind.ADJUSTMENT, account, ledger.CASHIER)
    site.sql(
        "INSERT INTO cash_requests (key, user_id, kind, amount, state, player_note, asked_at) "
        "VALUES ('key', 1, 'deposit', 5, 'pending', '', '2030-01-01')"
    )
    assert "cannot be closed yet. Wait for staff" in words(close(client))
    site.sql("UPDATE cash_requests SET state = 'cancelled'", "UPDATE users SET role = 'operator'")
    assert "cannot be closed yet. Make somebody else an operator" in words(close(client))
    staff(site, role="operator")
    assert close(client).status_code == 303
    assert site.sql("SELECT role FROM users") == [("player",), ("operator",)]
