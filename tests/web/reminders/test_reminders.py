"""A reminder comes once, by the ways that a person has, and only while it is right to send it."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from smtplib import SMTPDataError
from unittest.mock import Mock

import icalendar
import pytest

from poker.home_game import orders
from poker.live.jobs import reminders
from poker.services.accounts import closing, emails
from poker.services.messages import mail_log, smtp
from poker.services.protection import restrictions
from poker.services.reminders import asking, giving
from poker.tournament.commands import Cancel, Edit, Start
from tests.live.runners.test_tournaments import register
from tests.services.restore.club import write
from tests.tournament.hall import TURBO
from tests.web.client import signed_up, submit, words
from tests.web.guests.party import Party, person_of

START = datetime(2030, 1, 1, 20, tzinfo=UTC)
NOTICE = "Your reminder: Tuesday starts 01 Jan 2030, 20:00 UTC."


class Evening:
    def __init__(self, site, name="Tuesday", **options):
        self.site = site
        self.runner = site.open_tournament(
            replace(TURBO, name=name, fee=0), starts_at=START, **options
        )
        self.id = self.runner.tournament.id
        self.page = f"/tournaments/{self.id}"

    def post(self, client, action="reminder", **fields):
        answer = submit(client, f"{self.page}/{action}", "/terms", **fields)
        return words(client.get(answer.location))

    def asker(self, name="Ada", address=None, minutes=15):
        client = signed_up(self.site, name)
        if address:
            write(self.site, emails.confirm, person_of(self.site, client).id, address)
        said = self.post(client, minutes=minutes, **{"by_mail": "on"} if address else {})
        assert "You will be reminded" in said
        return client

    def go_to(self, minutes_before, with_mail=True):
        site = self.site
        site.clock.elapsed = (START - site.clock.start).total_seconds() - 60 * minutes_before
        reminders.look(site.live)
        if with_mail:
            reminders.send_mail(site.live)

    def move(self, minutes):
        start = START + timedelta(minutes=minutes)
        self.runner.ask(Edit(self.runner.tournament.structure, start.timestamp()))

    def event(self, client):
        file = client.get(f"{self.page}.ics")
        assert file.mimetype == "text/calendar"
        [event] = icalendar.Calendar.from_ical(file.data).events
        return event


def notices(site):
    query = "SELECT words(text) FROM notices WHERE words(text) LIKE 'Your reminder%'"
    return [text for (text,) in site.sql(query)]


def test_a_notice_comes_once_across_a_restart_and_goes_at_the_start(site):
    evening = Evening(site)
    ada = evening.asker()
    page = ada.get(evening.page)
    assert "Reminder 15 minutes before, on this site only" in words(page)
    assert "e-mail" not in words(page)
    evening.go_to(15.1)
    assert notices(site) == []
    evening.go_to(15)
    assert notices(site) == [NOTICE]
    assert "Your reminder: Tuesday starts Tue 1 Jan, 20:00 UTC" in words(ada.get("/account"))
    site.sql("DELETE FROM notices")
    site.restart()
    evening.go_to(14)
    assert notices(site) == []

    evening.post(ada, minutes=5)
    evening.go_to(5)
    assert notices(site) == [NOTICE]
    evening.go_to(0)
    assert (notices(site), site.sql("SELECT * FROM reminders")) == ([], [])


def test_an_e_mail_gives_the_askers_time_why_it_came_and_how_to_stop(mail):
    site, evening = mail.site, Evening(mail.site)
    ada = evening.asker(address="ada@example.org")
    ada.set_cookie("zone", "America/New_York")
    assert "Reminder 1 hour before, by e-mail" in evening.post(ada, minutes=60, by_mail="on")
    register(evening.runner, person_of(site, evening.asker("Bob", "bob@example.org")))
    assert "confirm an address" in words(evening.asker("Cy").get(evening.page))
    evening.go_to(60, with_mail=False)
    site.restart()
    evening.go_to(59)
    [letter] = mail.take()
    start = "Tuesday starts 01 Jan 2030, 15:00 (America/New York)"
    assert (letter["To"], letter["Subject"]) == ("ada@example.org", f"Fairfelt: {start}")
    for part in (
        f"{start}. You are not registered.",
        f"https://poker.test{evening.page}",
        "because you asked",
        "https://poker.test/account/reminders",
    ):
        assert part in letter.get_content()
    site.restart()
    evening.go_to(15)
    [letter] = mail.take()
    assert letter["To"] == "bob@example.org"
    assert "You are registered." in letter.get_content()


def take_a_break(evening, user_id):
    kind = restrictions.Kind.BREAK
    write(evening.site, restrictions.impose, user_id, kind, timedelta(days=1))


HAPPENINGS = {
    "a break": take_a_break,
    "closing": lambda evening, id: write(evening.site, closing.close_own, id),
    "stopping": lambda evening, id: evening.site.write(lambda db: asking.stop_all(db, id)),
    "cancelling": lambda evening, id: evening.runner.ask(Cancel("Snow")),
    "an early start": lambda evening, id: evening.runner.ask(Start()),
}


@pytest.mark.parametrize("happening", HAPPENINGS)
def test_nothing_is_sent_or_left_showing_after(mail, happening):
    """Even if it comes between the notice and the e-mail."""
    site, evening = mail.site, Evening(mail.site)
    register(evening.runner, site.sign_up("Xia"), site.sign_up("Yan"))
    ada = person_of(site, evening.asker(address="ada@example.org"))
    evening.go_to(15, with_mail=False)
    HAPPENINGS[happening](evening, ada.id)
    reminders.send_mail(site.live)
    evening.go_to(14)
    assert (mail.take(), notices(site), site.sql("SELECT * FROM reminders")) == ([], [], [])


def test_someone_on_a_break_is_offered_nothing_and_sent_nothing(site):
    evening = Evening(site)
    ada = evening.asker()
    take_a_break(evening, person_of(site, ada).id)
    assert 'id="reminder"' not in ada.get(evening.page).text
    assert "You cannot ask for a reminder" in evening.post(ada, minutes=15)
    site.clock.elapsed = 20 * 3600 - 600
    assert write(site, giving.give) == []


def test_a_site_that_was_down_or_closed_reminds_late_but_never_after_the_start(mail):
    site, evening = mail.site, Evening(mail.site)
    evening.asker(address="ada@example.org", minutes=60)
    site.change_settings(is_open=False)
    evening.go_to(30)
    assert notices(site) == []
    site.change_settings(is_open=True)
    evening.go_to(1, with_mail=False)
    assert notices(site) == [NOTICE]
    site.clock.elapsed += 60
    reminders.send_mail(site.live)
    assert mail.take() == []


def test_it_follows_a_new_start_time(mail):
    site, evening = mail.site, Evening(mail.site)
    evening.asker(address="ada@example.org")
    evening.move(-60)
    evening.go_to(75)
    assert ["19:00" in each["Subject"] for each in mail.take()] == [True]
    evening.move(30)
    evening.go_to(15)
    assert (mail.take(), notices(site)) == ([], [])
    evening.go_to(-15)
    assert ["20:30" in each["Subject"] for each in mail.take()] == [True]
    assert notices(site) == [NOTICE.replace("20:00", "20:30")]


def test_mail_is_tried_again_only_if_it_surely_did_not_go(mail, monkeypatch):
    site, evening = mail.site, Evening(mail.site)
    for name in ("ada", "bob", "nobody"):
        evening.asker(name, f"{name}@example.org")

    def fail_with(error):
        def send(*arguments):
            raise error

        with monkeypatch.context() as patched:
            patched.setattr(smtp, "send", send)
            evening.go_to(15)

    fail_with(ConnectionRefusedError())
    fail_with(TimeoutError())  # which the first of them may have had
    evening.go_to(14)
    evening.go_to(13)
    assert [each["To"] for each in mail.take()] == ["bob@example.org"]
    with site.live.database.read() as connection:
        assert len(mail_log.latest(connection)) == 4
        assert mail_log.standing_failure(connection) is None


def test_a_server_that_says_to_wait_is_not_asked_again_every_round(mail, monkeypatch):
    evening = Evening(mail.site)
    evening.asker("ada", "ada@example.org")
    with monkeypatch.context() as patched:
        patched.setattr(smtp, "send", send := Mock(side_effect=SMTPDataError(452, b"Full")))
        evening.go_to(15)
        evening.go_to(14)
    assert send.call_count == 1
    evening.go_to(13)
    assert [each["To"] for each in mail.take()] == ["ada@example.org"]


def test_a_notification_goes_to_a_browser_that_has_them_on(site, phones):
    evening, ada, bob = Evening(site), phones.of("Ada", "starting"), phones.of("Bob", "turn")
    assert "before, by notification" in evening.post(ada.client, minutes=15)
    assert "before, on this site only" in evening.post(bob.client, minutes=15)
    evening.go_to(15)
    phones.deliver_all()
    body = "It starts 01 Jan 2030, 20:00 (UTC). You are not registered."
    said = {"title": "Reminder: Tuesday", "body": body, "path": evening.page}
    assert ([each.said for each in ada.inbox.pushes], bob.inbox.pushes) == ([said], [])


def test_more_than_one_transactions_worth_are_all_reminded(site):
    evening = Evening(site)
    for number in range(giving.MOST_AT_ONCE + 1):
        wish = asking.Wish(15, False, "UTC")
        write(site, asking.ask, site.sign_up(f"P{number}").id, evening.id, wish)
    evening.go_to(15)
    assert len(notices(site)) == giving.MOST_AT_ONCE + 1
    evening.go_to(0)
    assert notices(site) == []


def test_a_refusal_says_why_and_keeps_the_reminder_that_there_was(site):
    evening = Evening(site)
    ada = evening.asker()
    assert 'value="1440"' not in ada.get(evening.page).text
    for fields, why in (
        ({"minutes": 1440}, "it now starts in less than 1 day"),
        ({"minutes": "9" * 30}, "Choose how long"),
        ({"minutes": "soon"}, "Choose how long"),
        ({"minutes": 5, "by_mail": "on"}, "this site sends no e-mail"),
    ):
        assert why in evening.post(ada, **fields)
    assert site.sql("SELECT minutes FROM reminders") == [(15,)]
    evening.page = "/tournaments/1"  # the house's sit-and-go
    assert "no start time to come" in evening.post(ada, minutes=5)
    assert 'id="reminder"' not in ada.get(evening.page).text
    assert ada.get("/tournaments/1.ics").status_code == 404


def test_the_account_lists_them_and_stops_one_or_all(site):
    one, *others = (Evening(site, name) for name in ("<i>One</i>", "Two", "Three"))
    ada = one.asker()
    for each in others:
        each.post(ada, minutes=60)
    assert "&lt;i&gt;One" in ada.get("/account/reminders").text
    assert "One" not in one.post(ada, "reminder/stop", **{"from": "list"})
    assert "Stop all 2" in words(ada.get("/account/reminders"))
    submit(ada, "/account/reminders/stop", "/terms")
    assert site.sql("SELECT * FROM reminders") == []


def test_a_private_tournament_is_only_for_its_members(site):
    party = Party(site)
    sam, outsider, evening = party.guest(), signed_up(site, "Cy"), Evening(site, game_id=party.id)
    assert evening.event(sam)["summary"] == "Tuesday"
    assert outsider.get(f"{evening.page}.ics").status_code == 404
    assert submit(outsider, f"{evening.page}/reminder", "/terms", minutes=15).status_code == 404
    for client in (sam, party.browser):
        assert "You will be reminded" in evening.post(client, minutes=15)
    party.order(orders.Remove(party.person("Sam")))
    evening.go_to(15)
    assert site.sql("SELECT user_id FROM reminders") == [(party.host.id,)]
    assert notices(site) == [NOTICE]


def test_the_calendar_file_takes_the_place_of_the_last_after_each_change(site):
    name = r"A;b,c\n\N END:VEVENT é"
    evening, ada = Evening(site, name), signed_up(site)
    first = evening.event(ada)
    assert r"SUMMARY:A\;b\,c\\n\\N END:VEVENT é" in ada.get(f"{evening.page}.ics").text.splitlines()
    assert (first.start, first["status"]) == (START, "CONFIRMED")
    assert timedelta(minutes=15) <= first.end - first.start <= timedelta(hours=2)
    assert first["url"].endswith(evening.page)
    site.clock.elapsed += 60
    assert evening.event(ada).to_ical() == first.to_ical()

    evening.move(30)
    moved = evening.event(ada)
    evening.runner.ask(Cancel("Snow"))
    cancelled = evening.event(ada)
    assert (moved.start, cancelled["status"]) == (START + timedelta(minutes=30), "CANCELLED")
    assert first["uid"] == moved["uid"] == cancelled["uid"]
    assert first["sequence"] < moved["sequence"] < cancelled["sequence"]
    assert "Mark it as cancelled there" in words(ada.get(evening.page))
