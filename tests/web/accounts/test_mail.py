import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from gevent.lock import Semaphore

from poker.live.channels.outbox import CloseCode
from poker.services.accounts import emails, sign_ins
from poker.services.events import Change
from poker.services.messages import mail as mail_service
from poker.services.messages import smtp
from poker.store.instance import Instance
from tests.server import SERVE
from tests.site import PASSWORD, FakeClock, OpenSite
from tests.web.accounts.people import (
    NEW,
    is_in,
    path_in,
    person_of,
    signing_in,
    staff,
    sweep,
    token_of,
)
from tests.web.client import hidden_fields, signed_up, submit, words


def with_address(mail):
    client = signed_up(mail.site)
    submit(client, "/account/email", email="Ada@example.test", current=PASSWORD)
    (letter,) = mail.take()
    link = path_in(letter.get_content(), "confirm-email")
    assert client.get(link).status_code == 200
    assert mail.site.sql("SELECT * FROM emails") == []
    assert "Address confirmed" in words(submit(mail.site.app.test_client(), link))
    assert client.get(link).status_code == 410
    return client


def ask(site, who, host="localhost"):
    client, place = site.app.test_client(), f"http://{host}/reset"
    return client.post(place, data=hidden_fields(client.get(place)) | {"who": who})


def test_mail_that_a_crash_left_unsent_goes_out_once_at_the_next_start(mail):
    site, client = mail.site, with_address(mail)
    site.live.dispatcher.stop()  # as if the process ended with the commit
    submit(client, "/account/password", current=PASSWORD, password=NEW)
    assert mail.take() == []
    site.restart()
    assert [each["Subject"] for each in mail.take()] == ["Fairfelt: Your password was changed"]
    site.restart()
    assert mail.take() == []


@pytest.mark.parametrize("is_taken_while_stopping", [False, True])
def test_a_restart_sends_again_only_what_the_mail_server_has_not_taken(
    mail, monkeypatch, is_taken_while_stopping
):
    site, ada = mail.site, person_of(mail.site, with_address(mail))
    turns, send = Semaphore(1), smtp.send
    with monkeypatch.context() as slow:
        slow.setattr(smtp, "send", lambda *letter: turns.acquire() and send(*letter))
        changes = Change.TWO_STEP_ON, Change.TWO_STEP_OFF
        site.write(lambda db: [emails.warn(db, ada.id, change) for change in changes])
        site.settle()
        site.live.stop_play()
        if is_taken_while_stopping:
            turns.release()
            site.settle()
    site.restart()
    assert [each["Subject"].split()[-1] for each in mail.take()] == ["on", "off"]


def test_mail_that_waited_for_a_start_names_the_address_that_the_server_listens_on(
    open_mail, server
):
    mail = open_mail(address="")
    client = with_address(mail)
    mail.site.live.dispatcher.stop()
    ask(mail.site, "Ada")
    submit(client, "/account/password", current=PASSWORD, password=NEW)
    mail.site.close()
    server.instance = mail.site.instance
    server.start(SERVE)
    letters, give_up_at = [], time.monotonic() + 10
    while len(letters := letters + mail.take()) < 2 and time.monotonic() < give_up_at:
        time.sleep(0.02)
    assert [server.url in each.get_content() for each in letters] == [True, True]


def test_a_mailed_link_resets_once_and_cashes_the_seat_out(mail):
    site, old = mail.site, with_address(mail)
    ada = site.sit(person_of(site, old), 1)
    socket = site.watch(ada, token_of(old))
    answers = [
        ask(site, who, "other.test") for who in ("no@example.test", "Nobody", "ada@EXAMPLE.test")
    ]
    assert len({(each.status_code, each.location, each.text) for each in answers}) == 1
    assert site.sql("SELECT * FROM links WHERE purpose = 'reset'") == []  # not within the request
    (letter,) = mail.take()
    link = path_in(letter.get_content(), "reset")
    assert (letter["To"], letter["From"]) == ("Ada@example.test", "Fairfelt <site@poker.test>")
    assert f"https://poker.test{link}" in letter.get_content().split()
    assert link[-40:] not in str(site.sql("SELECT * FROM links"))

    client = site.app.test_client()
    assert submit(client, link, password="short").status_code == 422
    assert submit(client, link, password=NEW).status_code == 303
    assert (is_in(client), is_in(old), socket.closed_with) == (True, False, CloseCode.SIGNED_OUT)
    assert (site.table.seats, site.balance(ada)) == ({}, 1000_00)
    assert submit(old, link, "/login", password="another one").status_code == 410
    assert signing_in(site, password=NEW)[1].status_code == 303
    assert [each["Subject"] for each in mail.take()] == ["Fairfelt: Your password was reset"]


def test_asking_often_neither_floods_a_player_nor_voids_their_link_which_lasts_an_hour(mail):
    site, client = mail.site, with_address(mail)
    assert [ask(site, "ada").status_code for _ in range(21)] == [303] * 20 + [429]
    first, _, _ = mail.take()
    link = path_in(first.get_content(), "reset")
    site.clock.elapsed += 3599
    assert client.get(link).status_code == 200
    site.clock.elapsed += 1
    assert client.get(link).status_code == 410


def test_failed_mail_is_logged_without_its_link_and_the_queue_is_bounded(mail, caplog, monkeypatch):
    site, client = mail.site, with_address(mail)
    mail.is_refusing = True
    monkeypatch.setattr(mail_service, "MOST_WAITING", 3)
    assert ask(site, "Ada").status_code == 303
    assert (mail.take(), caplog.text.count("SMTPDataError 554")) == ([], 1)
    assert [site.live.mailer.post(list) for _ in range(4)] == [True, True, True, False]
    assert "/reset/" not in caplog.text

    mail.is_refusing = False
    ask(site, "Ada")
    (letter,) = mail.take()
    for email, current in ("a@b.test\r\nBcc: c@d.test", PASSWORD), ("", "wrong"):
        assert submit(client, "/account/email", email=email, current=current).status_code == 422
    submit(client, "/account/email", email="", current=PASSWORD)
    assert client.get(path_in(letter.get_content(), "reset")).status_code == 410
    assert "address was removed" in mail.take()[0]["Subject"]


def saved_without_mail(mail, address="ada@example.test"):
    client, site = signed_up(mail.site), mail.site
    site.live.database.write(lambda db: emails.change(db, 1, address, site.clock.now()))
    return client


def test_an_address_that_was_only_typed_gets_nothing_until_one_tap_confirms_it(mail):
    site, client = mail.site, saved_without_mail(mail)
    for who in ("Ada", "ada@example.test"):
        assert ask(site, who).status_code == 303
    submit(client, "/account/password", current=PASSWORD, password=NEW)
    assert mail.take() == []
    sweep(site)
    sweep(site)
    assert site.sql("SELECT count(*) FROM notices") == [(1,)]
    assert "only to a confirmed e-mail address" in words(client.get("/"))
    assert "Not confirmed" in words(client.get("/account/security"))

    submit(client, "/account/email/confirm", "/account/security")
    (letter,) = mail.take()
    submit(client, path_in(letter.get_content(), "confirm-email"))
    assert "Not confirmed" not in words(client.get("/account/security"))
    ask(site, "Ada")
    assert [each["Subject"] for each in mail.take()] == ["Fairfelt: Reset your password"]


def test_an_upgrade_trusts_no_stored_address_and_ends_the_resets_mailed_to_them(tmp_path):
    dump = Path(__file__).parents[2] / "store" / "earlier" / "0011.sql"
    rows = f"""
        INSERT INTO emails VALUES (1, 'digest', 'ada@example.test');
        INSERT INTO links VALUES
            ('{sign_ins.id_of("mailed")}', 'reset', 1, NULL, 'ada@example.test', '2030-01-02'),
            ('{sign_ins.id_of("issued")}', 'reset', 1, 2, '', '2030-01-02');
    """
    with closing(sqlite3.connect(Instance(tmp_path).database)) as connection:
        connection.executescript(dump.read_text() + rows)
    with closing(OpenSite(Instance(tmp_path), FakeClock())) as site:
        client, now = site.app.test_client(), site.clock.now()
        assert [client.get(f"/reset/{x}").status_code for x in ("mailed", "issued")] == [410, 200]
        assert site.live.database.write(lambda db: emails.make_resets(db, "Ada", now)) == []
        assert "ada@example.test" in signing_in(site)[0].get("/account/security").text


def test_a_players_mistyped_address_raises_no_alarm(mail):
    sam = staff(mail.site)
    submit(signed_up(mail.site), "/account/email", email="nobody@example.test", current=PASSWORD)
    assert mail.site.sql("SELECT fault FROM mail_log") == [("recipient",)]
    assert "Mail failed" not in words(sam.get("/staff"))
