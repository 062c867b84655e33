"""The site's clock starts on Tuesday 1 January 2030, at midnight UTC."""

import json
import re
from datetime import UTC, datetime, timedelta

import icalendar
import pytest

from poker.home_game import orders
from poker.home_game.state import Stage
from poker.live.jobs import housekeeping, next_nights
from poker.services.accounts import closing
from poker.services.protection import restrictions
from poker.store.database import WriteFailed
from tests.live.notifications.phones import phones_of
from tests.web.client import hidden_fields, signed_up, submit, words
from tests.web.guests.party import Party, person_of

FRIDAY, IN_UTC = "2030-01-04T20:00", datetime(2030, 1, 4, 19, tzinfo=UTC)
IN_BERLIN = "04 Jan 2030, 20:00 (Europe/Berlin)"
IN_A_NOTICE = "04 Jan 2030, 19:00 UTC"  # until a page's script gives its reader's time
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def value_of(name, page):
    return re.search(rf'name="{name}"[^>]* value="([^"]*)"', page.text)[1]


class Weekly(Party):
    """Sam and Tia are guests in it, and its first night has ended."""

    def __init__(self, site):
        super().__init__(site)
        self.sam, self.tia, self.form = self.guest(), self.guest("Tia"), f"{self.book}/next-night"
        self.order(orders.End())
        site.sql("DELETE FROM notices")

    def send(self, browser, path, page, **fields):
        return browser.post(
            path, data=hidden_fields(page) | {"seen": value_of("seen", page)} | fields
        )

    def set(self, starts_at=FRIDAY, zone="Europe/Berlin", page=None):
        page = page or self.browser.get(self.form)
        return self.send(self.browser, self.form, page, starts_at=starts_at, zone=zone)

    def call_off(self):
        path = f"{self.form}/call-off"
        return self.send(self.browser, path, self.browser.get(path))

    def say(self, browser, answer, page=None):
        page = page or browser.get(self.book)
        return self.send(browser, f"{self.form}/answer", page, answer=answer)

    def reopen(self):
        return submit(self.browser, f"{self.book}/reopen", form_at=self.book)

    def card(self, browser=None):
        return words((browser or self.browser).get(f"{self.form}/card"))

    def offered(self):
        page = self.browser.get(self.form)
        return value_of("starts_at", page), re.search("<option selected>(.*?)<", page.text)[1]

    def notices(self, name):
        query = f"SELECT words(text) FROM notices WHERE user_id = {self.person(name).id}"
        return [text for (text,) in self.site.sql(query)]

    def go_to(self, moment):
        self.site.clock.elapsed = (moment - self.site.clock.start).total_seconds()
        next_nights.look(self.site.live)


@pytest.fixture
def game(site):
    return Weekly(site)


def test_with_no_date_only_the_host_sees_anything_and_only_they_can_set_one(game):
    assert words(game.browser.get(game.book)).lower().count("next night") == 1
    for page in game.sam.get(game.book), game.sam.get("/games"), game.browser.get("/games"):
        assert "next night" not in words(page).lower()
    assert game.sam.get(f"{game.form}.ics").status_code == 404
    game.set()
    for path in game.form, f"{game.form}/call-off":
        assert game.send(game.sam, path, game.sam.get(game.book)).status_code == 403
    assert "Fri 4 Jan, 19:00 UTC" in game.card()


def test_guests_are_told_and_answer_between_nights(game):
    page = game.browser.get(game.form)
    assert [game.set(page=page).location for _ in range(2)] == [game.book] * 2
    told = f"The next night of Friday is on {IN_A_NOTICE}. Say whether you can come."
    assert (game.notices("Sam"), game.notices("Ada")) == ([told], [])
    assert "Yes 1 Ada No answer 2 Sam , Tia" in game.card()

    for browser, answer in (game.sam, "no"), (game.tia, "no"), (game.sam, "maybe"):
        assert game.say(browser, answer).location == game.book
    assert game.notices("Sam") == []
    assert game.say(game.sam, "perhaps").status_code == 400
    for path in game.book, "/games":
        page = game.sam.get(path)
        assert "Yes 1 Ada Maybe 1 Sam No 1 Tia" in words(page)
        assert re.findall(r'value="(\w+)" aria-pressed="true"', page.text) == ["maybe"]
        assert '<time datetime="2030-01-04T19:00:00+00:00" data-weekday>' in page.text


def test_a_friend_can_follow_the_link_between_nights_only_while_a_date_is_set(site, game):
    uma, vic = site.app.test_client(), signed_up(site, "Vic")
    assert "This game has ended" in words(uma.get(game.link))
    game.set()
    assert "The next night is on Fri 4 Jan, 19:00 UTC" in words(uma.get(game.link))
    assert game.answer(uma, "<Uma>").location == game.book
    game.say(uma, "yes")
    assert "<bdi>&lt;Uma&gt;</bdi>" in game.sam.get(game.book).text
    assert game.link not in uma.get(game.book).text
    game.call_off()
    assert submit(vic, game.link, form_at="/account").status_code == 403


@pytest.mark.parametrize(
    ("typed", "zone", "why"),
    [
        ("2029-12-31T20:00", "UTC", "That time has passed"),
        ("2030-03-31T02:30", "Europe/Berlin", "02:30"),
        ("soon", "UTC", "Give a day and a time"),
        (FRIDAY, "../etc", "Choose a time zone"),
    ],
)
def test_a_bad_time_is_refused_and_kept(game, typed, zone, why):
    page = game.set(typed, zone)
    assert (page.status_code, value_of("starts_at", page), game.card()) == (422, typed, "")
    assert why in words(page)


def test_answers_stand_for_another_time_but_not_for_another_day(game):
    game.set()
    game.say(game.sam, "yes")
    game.set("2030-01-04T21:00")
    assert "Yes 2 Ada , Sam" in game.card()
    assert game.notices("Sam") == [
        "The next night of Friday now starts on 04 Jan 2030, 20:00 UTC. Your answer stands."
    ]
    old_page = game.tia.get(game.book)
    game.set("2030-01-05T21:00")
    (moved,), (first_news,) = game.notices("Sam"), game.notices("Tia")
    assert "has moved to 05 Jan 2030, 20:00 UTC" in moved
    assert "is on 05 Jan 2030, 20:00 UTC" in first_news
    game.say(game.tia, "yes", old_page)
    assert "The time has changed since you opened the page" in words(game.tia.get(game.book))
    assert "Yes 1 Ada No answer 2" in game.card()


def test_a_stale_form_does_not_undo_a_later_change_unasked(game):
    stale = game.browser.get(game.form)
    game.set()
    page = game.set("2030-01-09T20:00", page=stale)
    assert page.status_code == 409
    assert f"has been set for {IN_BERLIN}" in words(page)
    game.set("2030-01-09T20:00", page=page)
    assert "Wed 9 Jan" in game.card()


def test_the_calendar_file_follows_one_night_through_its_changes(game):
    def event():
        page = game.sam.get(f"{game.form}.ics")
        assert game.link not in page.text
        (found,) = icalendar.Calendar.from_ical(page.data).walk("VEVENT")
        return found["uid"], found["sequence"], found["status"], found.start

    game.set()
    uid, *first = event()
    assert first == [0, "CONFIRMED", IN_UTC]
    game.set("2030-01-05T20:00")
    assert event() == (uid, 1, "CONFIRMED", IN_UTC + DAY)
    game.call_off()
    assert event() == (uid, 2, "CANCELLED", IN_UTC + DAY)
    game.set()
    assert event()[0] != uid


def test_the_reminder_comes_once_across_a_restart_to_all_but_those_who_said_no(site, game):
    game.set()
    game.say(game.sam, "maybe")
    game.say(game.tia, "no")
    game.go_to(IN_UTC - HOUR - timedelta(seconds=1))
    assert game.notices("Sam") == []
    site.fail_writes("notices")
    with pytest.raises(WriteFailed):
        game.go_to(IN_UTC - HOUR)
    site.mend_writes()
    game.go_to(IN_UTC - HOUR)
    assert (game.notices("Sam"), game.notices("Tia")) == (
        [f"Friday starts soon, on {IN_A_NOTICE}."],
        [],
    )
    assert "Open its table" in game.notices("Ada")[0]
    site.sql("DELETE FROM notices")
    site.close()
    site.open()
    game.go_to(IN_UTC)
    assert site.sql("SELECT * FROM notices") == []


def test_a_reminder_and_a_calling_off_reach_a_phone(site, game, tmp_path, monkeypatch):
    with phones_of(site, tmp_path, monkeypatch) as phones:
        sam = phones.of("Sam", "starting", client=game.sam)
        game.set()
        game.say(game.sam, "yes")
        for _ in range(2):
            game.go_to(IN_UTC - HOUR)
        game.call_off()
        sam.inbox.wait_for(2)
        phones.deliver_all()
    called_off = f"The night of Friday on {IN_BERLIN} is called off."
    assert {(x.said["title"], x.said["path"]) for x in sam.inbox.pushes} == {
        ("Next night: Friday", game.book)
    }
    bodies = sorted(each.said["body"] for each in sam.inbox.pushes)
    assert bodies == [f"Friday starts soon, on {IN_BERLIN}.", called_off]
    assert (game.notices("Sam"), game.card()) == ([called_off.replace(IN_BERLIN, IN_A_NOTICE)], "")


def test_opening_the_table_clears_the_plan_and_the_same_time_next_week_is_offered(site, game):
    game.set()
    assert "Open the table" not in game.card()
    game.go_to(IN_UTC - HOUR / 2)
    assert "Open the table" in game.card()
    assert "The host has yet to open the table" in game.card(game.sam)
    assert game.reopen().location.startswith(game.page)
    assert (game.card(), game.notices("Sam")) == ("", [])
    assert game.offered() == ("2030-01-11T20:00", "Europe/Berlin")


def test_next_week_is_by_the_hosts_clocks_even_when_they_change(site, game):
    site.sql("UPDATE nights SET opened_at = '2029-10-26 17:52:00.000000'")  # in summer time
    game.browser.set_cookie("zone", "Europe/Berlin")
    assert game.offered() == (FRIDAY, "Europe/Berlin")


def test_a_date_that_nobody_turns_up_for_goes_with_no_late_reminder(game):
    game.set()
    game.say(game.sam, "yes")
    game.go_to(IN_UTC + HOUR)
    assert (bool(game.card()), game.notices("Sam")) == (True, [])
    game.go_to(IN_UTC + 4 * HOUR)
    assert (game.card(), game.notices("Tia")) == ("", [])


def test_a_game_opened_early_waits_for_its_date_and_starting_it_clears_the_plan(site, game):
    game.set("2030-01-18T20:00")
    game.reopen()
    assert game.sam.get(game.link).location == game.book
    for day in range(35):
        game.go_to(site.clock.start + day * DAY / 2)
        site.settle()
    game.go_to(IN_UTC + 14 * DAY)
    assert (site.game.stage, bool(game.card())) == (Stage.NOT_STARTED, True)
    assert game.sam.get(game.link).location == game.page
    game.deal()
    game.go_to(site.clock.now())
    assert game.card() == ""


def test_a_game_left_in_play_still_ends_and_its_date_stays(site, game):
    game.set("2030-01-18T20:00")
    game.reopen()
    game.order(orders.Play())
    for day in range(17):
        game.go_to(site.clock.start + day * DAY / 2)
        site.settle()
    assert (site.game.stage, bool(game.card())) == (Stage.ENDED, True)


def test_someone_on_a_break_is_not_tempted_and_someone_removed_is_not_shown(site, game):
    game.set()
    game.say(game.tia, "yes")
    sams_page, sam = game.sam.get(game.book), game.person("Sam")
    now = site.clock.now()
    site.write(lambda db: restrictions.impose(db, sam.id, restrictions.Kind.BREAK, 7 * DAY, now))
    game.reopen()
    game.order(orders.Remove(game.person("Tia")))
    site.sql("DELETE FROM notices")
    game.say(game.sam, "yes", sams_page)
    game.go_to(IN_UTC - HOUR)
    assert (game.notices("Sam"), game.notices("Tia"), game.card(game.sam)) == ([], [], "")
    assert "Yes 1 Ada No answer 1 Sam" in game.card()
    for path in "/card", ".ics":
        assert game.tia.get(game.form + path).status_code == 404


def test_an_answer_is_its_givers_data_and_keeps_a_guest_until_the_night(site, game):
    game.set("2030-03-01T20:00")
    for browser in game.sam, game.tia:
        game.say(browser, "yes")
    (answer,) = json.loads(game.sam.get("/account/data.json").text)["next_night_answers"]
    assert answer["answer"] == "yes"
    sam = person_of(site, game.sam)
    site.write(lambda db: closing.close_own(db, sam.id, site.clock.now()))
    assert site.sql(f"SELECT * FROM next_night_answers WHERE user_id = {sam.id}") == []

    site.sql("DELETE FROM sign_ins")
    housekeeping.forget_guests(site.live)
    assert game.person("Tia")
    game.go_to(datetime(2030, 3, 2, tzinfo=UTC))
    housekeeping.forget_guests(site.live)
    assert site.sql("SELECT * FROM users WHERE name = 'Tia'") == []


def test_news_of_a_date_goes_by_its_game_and_not_by_the_games_name(site):
    weekly = Weekly(site)
    twin = Party(site, "game-9", hosted_as=weekly)
    submit(weekly.sam, twin.link)
    weekly.set()
    form = f"{twin.book}/next-night"
    weekly.send(weekly.browser, form, weekly.browser.get(form), starts_at=FRIDAY, zone="UTC")
    site.sql("UPDATE games SET name = 'Saturday' WHERE id = 'game-1'")
    weekly.call_off()
    told = site.sql(f"SELECT words(text) FROM notices WHERE user_id = {weekly.person('Sam').id}")
    assert [("Saturday" in text, "called off" in text) for (text,) in told] == [
        (False, False),
        (True, True),
    ]
