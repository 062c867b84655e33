"""The site's clock starts on Tuesday 1 January 2030, at midnight UTC."""

import json
import re
from datetime import UTC, datetime, timedelta

import icalendar
import pytest

from poker.live.channels.channel import Viewer
from poker.live.jobs import cash_nights
from poker.services.accounts import closing
from poker.services.cash_nights import announcing, attendance
from poker.services.protection import restrictions
from tests.site import Screen
from tests.web.client import signed_up, submit, words
from tests.web.guests.party import Party, person_of
from tests.web.staff.desk import Desk, logged
from tests.web.tournaments.forms import send

NEW, STAFF, PAGE = "/staff/cash-nights/new", "/staff/cash-nights/1", "/cash-nights/1"
FRIDAYS = {
    "title": "Friday <b>felt</b>",
    "starts_at": "2030-01-04T20:00",
    "zone": "America/New_York",
    "how_often": "weekly",
    "where": "nl10",
}
FIRST, SECOND = "2030-01-04", "2030-01-11"


@pytest.fixture
def desk(site):
    made = Desk(site, role="staff")
    assert "is announced in the lobby" in made.do(NEW, **FRIDAYS)
    return made


def answer(client, day=FIRST, action="in"):
    return submit(client, f"{PAGE}/{action}", "/account", day=day)


def is_in(site, name, *days):
    client = signed_up(site, name)
    for day in days:
        assert answer(client, day).location == f"{PAGE}#night-1-{day}"
    return client


def go_to(site, time):
    site.clock.start = datetime.fromisoformat(time).replace(tzinfo=UTC)


def told(site):
    return site.sql("SELECT name, words(text) FROM notices JOIN users ON users.id = user_id")


def times(page):
    return re.findall(r'<time datetime="(.{16})[^>]*data-weekday', page.text)


def take_a_break(site, client):
    terms = person_of(site, client).id, restrictions.Kind.BREAK, timedelta(days=30)
    site.write(lambda db: restrictions.impose(db, *terms, site.clock.now()))


def calendar(site):
    page = site.app.test_client().get(f"{PAGE}.ics")
    assert page.mimetype == "text/calendar"
    return icalendar.Calendar.from_ical(page.data).events[0]


def test_the_lobby_has_no_trace_of_them_until_there_is_one(site):
    assert "cash-night" not in site.app.test_client().get("/").text


def test_everyone_sees_how_many_are_in_and_only_players_see_who(site, desk):
    ada = is_in(site, "Ada1", FIRST, FIRST)
    is_in(site, "Bob", FIRST, SECOND)
    lobby = ada.get("/")
    assert "Friday &lt;b&gt;felt&lt;/b&gt;" in lobby.text
    assert times(lobby) == ["2030-01-05T01:00"]
    assert "You are in At Violet , 5¢/10¢ · 2 players are in: Ada1 , Bob I’m out" in words(lobby)
    visitor, guest = site.app.test_client(), Party(site).guest()
    for page in visitor.get("/"), visitor.get(PAGE), guest.get(PAGE):
        assert "2 players are in" in words(page)
        assert "Bob" not in page.text
    answer(ada, action="out")
    assert "1 player is in: Bob I’m in" in words(ada.get("/"))


def test_the_soonest_two_are_in_view_and_there_can_be_seven(site, desk):
    for day in range(7, 1, -1):
        desk.do(NEW, **FRIDAYS | {"starts_at": f"2030-01-0{day}T12:00", "how_often": "once"})
    assert "At most 7 cash nights" in desk.refused(NEW, **FRIDAYS | {"title": "Eighth"})
    in_view, folded = desk.get("/").text.split("Later cash nights")
    assert re.findall(r'night" id="night-\d-(.*?)"', in_view) == ["2030-01-02", "2030-01-03"]
    assert folded.count('night" id="night-') == 5


def test_it_stays_for_the_evening_and_the_next_date_starts_empty(site, desk):
    ada = is_in(site, "Ada", FIRST)
    go_to(site, "2030-01-05 04:59")
    assert "On now" in words(lobby := ada.get("/"))
    assert '<a class="button primary" href="/tables/nl10#sit">Go to the table' in lobby.text
    go_to(site, "2030-01-05 05:00")
    assert "Nobody is in yet" in words(ada.get("/"))
    answer(ada, FIRST)
    assert "not on that date any more" in words(ada.get(PAGE))
    go_to(site, "2030-03-08")
    assert times(site.app.test_client().get(PAGE))[:2] == ["2030-03-09T01:00", "2030-03-16T00:00"]


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"title": " \u202e"}, "Give it a title."),
        ({"title": "x" * 41}, "Use at most 40 characters."),
        ({"starts_at": "Friday"}, "Give a day and a time"),
        ({"starts_at": "2029-12-31T18:00"}, "That time has passed in America/New_York."),
        ({"starts_at": "2030-03-10T02:30"}, "The clocks go forward then"),
        ({"zone": "../etc"}, "Choose a time zone"),
        ({"where": "7/9"}, "Choose one of the house’s open tables"),
        ({}, "announced already"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(site, desk, fields, error):
    page = desk.post(NEW, **FRIDAYS | fields)
    assert (page.status_code, error in words(page)) == (422, True)
    assert f'value="{(FRIDAYS | fields)["starts_at"]}"' in page.text
    assert site.sql("SELECT count(*) FROM cash_nights") == [(1,)]


def test_skipping_a_date_asks_first_and_tells_only_those_in_for_it(site, desk):
    ada, _ = is_in(site, "Ada", FIRST), is_in(site, "Bob", SECOND)
    assert "1 player is in" in desk.read(f"{STAFF}/skip?day={FIRST}")
    assert told(site) == []
    desk.do(f"{STAFF}/skip?day={FIRST}")
    assert told(site) == [
        ("Ada", "Friday <b>felt</b> will not be held on 04 Jan 2030, 20:00 (America/New York).")
    ]
    assert times(ada.get("/")) == ["2030-01-12T01:00", "2030-01-05T01:00"]
    assert calendar(site).exdates == [datetime(2030, 1, 5, 1, tzinfo=UTC)]
    answer(ada)
    assert "not on that date any more" in words(ada.get(PAGE))
    desk.do(f"{STAFF}/put-back", day=FIRST)
    assert (calendar(site).exdates, calendar(site).sequence) == ([], 2)
    assert "Nobody is in yet" in words(ada.get("/"))
    assert [each.split()[0] for each in logged(site)] == ["announced", "skipped", "put"]


def test_a_new_time_keeps_those_who_are_in_and_a_new_day_does_not(site, desk):
    ada, uid = is_in(site, "Ada", FIRST, SECOND), calendar(site).uid
    desk.do(f"{STAFF}/edit", **FRIDAYS | {"title": "Felt"})
    assert told(site) == []
    later = FRIDAYS | {"title": "Felt", "starts_at": "2030-01-04T21:00", "where": "25/50"}
    desk.do(f"{STAFF}/edit", **later)
    assert "You are in" in words(ada.get("/"))
    desk.do(f"{STAFF}/edit", **later | {"starts_at": "2030-01-05T21:00"})
    assert "Nobody is in yet" in words(ada.get("/"))
    assert [text.replace(" (America/New York)", "") for _, text in told(site)] == [
        "Felt has changed. It is on 04 Jan 2030, 21:00, at any 25¢/50¢ table. You are still in.",
        "Felt is no longer on 04 Jan 2030, 21:00, which you were in for. "
        "Its next date is 05 Jan 2030, 21:00.",
    ]
    entry = calendar(site)
    assert (entry.uid, entry.sequence, entry["rrule"]["byday"]) == (uid, 3, ["SA"])


def test_one_that_is_on_can_be_made_the_last(site, desk):
    is_in(site, "Ada", SECOND), is_in(site, "Bob", "2030-01-18")
    go_to(site, "2030-01-12 02:00")
    desk.do(f"{STAFF}/edit", **FRIDAYS | {"starts_at": "2030-01-11T20:00", "how_often": "once"})
    assert [name for name, _ in told(site)] == ["Bob"]
    assert "1 player is in: Ada" in desk.read("/")
    go_to(site, "2030-01-12 05:00")
    assert "This cash night is over." in desk.read(PAGE)
    assert "cash-night" not in desk.get("/").text


def test_cancelling_asks_first_tells_each_once_and_reaches_the_calendar_file(site, desk):
    ada = is_in(site, "Ada", FIRST, SECOND)
    assert "cannot be undone" in desk.read(f"{STAFF}/cancel")
    desk.do(f"{STAFF}/cancel")
    assert "has been cancelled" in desk.do(f"{STAFF}/cancel")
    assert told(site) == [("Ada", "Friday <b>felt</b> is cancelled.")]
    assert logged(site)[1:] == ["cancelled the cash night Friday <b>felt</b>"]
    assert calendar(site)["status"] == "CANCELLED"
    answer(ada)
    assert "has been cancelled" in words(ada.get(PAGE))
    assert "cash-night" not in ada.get("/").text


def test_a_player_on_a_break_is_not_invited_counted_or_told(site, desk):
    take_a_break(site, ada := is_in(site, "Ada", FIRST))
    assert "cash-night" not in ada.get("/").text
    assert "I’m" not in words(ada.get(PAGE))
    answer(ada, SECOND)
    assert site.sql("SELECT day FROM cash_night_players") == [(FIRST,)]
    assert "Nobody is in yet" in desk.read("/")
    desk.do(f"{STAFF}/cancel")
    assert told(site) == []


def test_those_who_are_in_are_called_once_to_the_fullest_table(site, desk, phones):
    desk.do(f"{STAFF}/edit", **FRIDAYS | {"where": "25/50"})
    ada, bob, cy = (phones.of(name, "starting") for name in ("Ada", "Bob", "Cyd"))
    for phone, day in (ada, FIRST), (bob, SECOND), (cy, FIRST):
        answer(phone.client, day)
    take_a_break(site, cy.client)
    go_to(site, "2030-01-05 00:54")
    cash_nights.remind(site.live)
    site.sit(site.sign_up("Early"), 1, 20_00, table="hu50")
    go_to(site, "2030-01-05 00:55")
    cash_nights.remind(site.live)
    cash_nights.remind(site.live)
    phones.deliver_all()
    assert [(x.said["title"], x.said["path"]) for x in ada.inbox.pushes] == [
        ("Friday <b>felt</b> is starting", "/tables/hu50")
    ]
    assert bob.inbox.titles == cy.inbox.titles == []


def open_lobbies(site):
    player, visitor = Viewer(Screen(), 99), Viewer(Screen())
    site.live.cash_nights.for_players.join(player)
    site.live.cash_nights.for_visitors.join(visitor)
    return player.line, visitor.line


def test_open_lobbies_follow_who_is_in_and_only_players_get_names(site, desk):
    player, visitor = open_lobbies(site)
    ada, *_ = (is_in(site, name, FIRST) for name in ("Ada", "Bob", "Cyd", "Dee", "Eve", "Flo"))
    assert "<bdi>Eve</bdi> and 1 more" in player.messages[-1]
    assert "6 players are in</p>" in visitor.messages[-1]
    answer(ada, action="out")
    assert "5 players are in: <bdi>Bob" in player.messages[-1]
    assert "Bob" not in visitor.text


def test_open_lobbies_follow_the_clock_without_reading(site, desk, monkeypatch):
    screens = open_lobbies(site)
    with monkeypatch.context() as patch:
        patch.setattr(site.live.database, "read", None)
        for time in "00:54", "00:55", "00:56", "01:00", "01:01":
            go_to(site, f"2030-01-05 {time}")
            site.live.cash_nights.refresh()
        assert site.live.cash_nights.table_ids == {"nl10"}
    for screen in screens:
        _, way_in, start = screen.messages
        assert 'href="/tables/nl10#sit">Go to the table' in way_in
        assert "On now" in start


def test_a_date_that_is_off_leaves_open_lobbies_and_comes_back(site, desk):
    player, _ = open_lobbies(site)
    gone = f'id="night-1-{FIRST}-start" class="gone"'
    desk.do(f"{STAFF}/skip?day={FIRST}")
    assert gone in player.text
    assert gone in open_lobbies(site)[0].text
    desk.do(f"{STAFF}/put-back", day=FIRST)
    assert gone not in open_lobbies(site)[0].text
    go_to(site, "2030-01-07")
    site.live.cash_nights.follow()
    assert gone in player.messages[-1]
    assert FIRST not in open_lobbies(site)[0].text


def test_those_who_are_in_are_told_once_on_the_site_and_not_for_long(site, desk):
    ada, bob, cy = (is_in(site, name, FIRST) for name in ("Ada", "Bob", "Cyd"))
    is_in(site, "Dee", SECOND)
    take_a_break(site, bob)
    site.sit(person_of(site, cy), 1)
    site.table_id = "nl50"
    screen = site.watch(person_of(site, ada))
    go_to(site, "2030-01-05 00:55")
    cash_nights.remind(site.live)
    assert told(site) == [("Ada", "Friday <b>felt</b> is starting. Take a seat at Violet.")]
    assert "is starting. Take a seat at Violet." in screen.text
    for time, left in ("01:50", 1), ("02:00", 0):
        go_to(site, f"2030-01-05 {time}")
        site.write(lambda db: attendance.forget_old(db, site.clock.now()))
        assert len(told(site)) == left
    go_to(site, "2030-01-05 01:00")
    site.restart()
    cash_nights.remind(site.live)
    assert told(site) == []


def test_whoever_joins_in_the_last_minutes_is_told_at_the_start(site, desk):
    desk.do("/staff/tables/nl10/close")
    go_to(site, "2030-01-05 00:58")
    is_in(site, "Ada", FIRST)
    cash_nights.remind(site.live)
    assert told(site) == []
    go_to(site, "2030-01-05 01:00")
    is_in(site, "Bob", FIRST)
    cash_nights.remind(site.live)
    assert told(site) == [
        ("Ada", "Friday <b>felt</b> is starting, but no table is open for it yet.")
    ]


def offers(site):
    """Where each who sits alone is asked to move, by table."""
    views = {
        id: site.live.company.view(live.table, seat.person.id)
        for id, live in site.live.tables.items()
        for seat in live.table.seats.values()
    }
    return {id: view.other.table_id for id, view in views.items() if view.other}


def test_the_nights_table_draws_those_who_sit_alone_and_loses_nobody(site, desk):
    for name, table in ("Ada", "nl10"), ("Bob", "nl50"), ("Cyd", "hu50"):
        site.sit(site.sign_up(name), 1, 10_00 if table == "nl10" else 20_00, table)
    usual = {"nl10": "nl50", "nl50": "hu50", "hu50": "nl50"}
    gathering = {"nl50": "nl10", "hu50": "nl10"}
    for time, expected in ("00:44", usual), ("00:45", gathering), ("05:00", usual):
        go_to(site, f"2030-01-05 {time}")
        assert offers(site) == expected
    go_to(site, "2030-01-05 04:59")
    site.restart()
    assert offers(site) == gathering
    site.write(lambda db: announcing.cancel(db, 1, 1, site.clock.now()))
    assert offers(site) == usual


def test_a_night_at_stakes_gathers_at_one_of_their_tables(site, desk):
    desk.do(f"{STAFF}/edit", **FRIDAYS | {"where": "25/50"})
    go_to(site, "2030-01-05 01:00")
    for name, table in ("Ada", "nl50"), ("Bob", "hu50"):
        site.sit(site.sign_up(name), 1, 20_00, table)
    assert offers(site) == {"hu50": "nl50"}


def test_a_closed_table_is_said_to_be_and_is_not_linked(site, desk):
    desk.do("/staff/tables/nl10/close")
    go_to(site, "2030-01-05 02:00")
    assert "Violet , which is closed for now" in (lobby := desk.read("/"))
    assert "Go to the table" not in lobby
    assert "saved" in desk.do(f"{STAFF}/edit", **FRIDAYS | {"title": "Felt"})


def test_being_in_is_in_the_download_and_goes_with_the_account(site, desk):
    ada = is_in(site, "Ada", FIRST)
    with ada.get("/account/data.json") as page:
        assert [each["day"] for each in json.loads(page.text)["cash_nights"]] == [FIRST]
    id = person_of(site, ada).id
    site.write(lambda db: closing.erase(db, id, site.clock.now()))
    assert site.sql("SELECT * FROM cash_night_players") == []


def test_a_night_is_held_on_chosen_weekdays_or_daily_and_keeps_the_skips_that_still_fit(site, desk):
    assert "It starts on a Friday" in desk.refused(f"{STAFF}/edit", **FRIDAYS, weekdays=["0"])
    desk.do(f"{STAFF}/edit", **FRIDAYS, weekdays=["0", "4"])
    assert "Every Monday and Friday at 20:00 New York time" in desk.read(PAGE)
    assert times(desk.get(PAGE))[:3] == [f"2030-01-{day}T01:00" for day in ("05", "08", "12")]
    assert calendar(site)["rrule"]["byday"] == ["MO", "FR"]
    desk.do(f"{STAFF}/skip?day=2030-01-07")
    assert "Daily" in desk.do(f"{STAFF}/edit", **FRIDAYS | {"how_often": "daily"})
    assert site.sql("SELECT day FROM cash_night_skips") == [("2030-01-07",)]
    desk.do(f"{STAFF}/edit", **FRIDAYS)
    assert site.sql("SELECT day FROM cash_night_skips") == []
    assert "every day at 20:00 New York time, from 04 Jan 2030" in desk.read("/staff/log")


def test_a_night_at_a_table_of_other_games_says_so(site, desk):
    assert "Hold'em" not in desk.read(PAGE)
    send(desk.client, "/staff/tables/nl10/edit", mix="choice", games=["NT", "NS"])
    site.settle()
    assert "5¢/10¢ · Dealer's choice" in desk.read(PAGE)
    assert "Violet, 5¢/10¢ · Dealer's choice" in desk.read(NEW)
    assert "choice of NL Hold’em or Short deck" in desk.read(PAGE)
    desk.do(f"{STAFF}/edit", **FRIDAYS | {"where": "5/10"})
    assert "any 5¢/10¢ table, for now Violet · Dealer's choice" in desk.read(PAGE)
