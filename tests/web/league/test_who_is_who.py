"""Telling people apart: in a preview, in undoing a merge, and in requests for names."""

import re
from html import unescape

import pytest

from tests.web.client import signed_up, submit, words
from tests.web.league.league import ledger, match_of

ADA = "Ada", "ada"


def nights(*players, month=1):
    """Each is a night's others, who win 1.00 each from Ada."""
    return [
        ledger(f"2029-{month:02}-{day:02}", (*ADA, -100 * len(own)), *((*x, 100) for x in own))
        for day, own in zip(range(1, 29, 2), players, strict=False)
    ]


def undos(league):
    """The value of each Undo merge, by its label."""
    page = league.browser.get(f"{league.standings}/names").text
    found = re.findall(r'value="(\d+)" aria-label="Undo merge: ([^"]*)', page)
    return {unescape(label): value for value, label in found}


def undo(league, start):
    (value,) = [value for label, value in undos(league).items() if label.startswith(start)]
    return league.post("names", undo_merge=value)


ALEXES = nights(
    [("Alexandra", "one"), ("Alex B", "two")],
    [("Alex", "one"), ("Alex B", "two")],
    [("Alexandra", "one"), ("Alex", "two")],
    [("Alexandra", "one")],
)


def test_two_who_share_a_nickname_stay_two_and_a_host_who_joins_them_is_told(league):
    page = league.preview(*ALEXES)
    assert "played together" not in page.text
    joined = league.confirm(page, {"Alexandra": "Alex B"}, step="redraw")
    assert words(joined).count("two who played together on 3 nights") == 1
    assert "Alex B +$2.00 Ada" in words(joined)
    league.confirm(page)
    assert league.table()[:2] == ["Alexandra 4.00 4", "Alex B 3.00 3"]

    page = league.preview(*nights([("Alex", "three")], [("Alexandra", "one")], month=2))
    assert match_of(page, "Alex") == "A new player"
    assert "Someone else has used this name too" in page.text
    joined = league.confirm(page, {"Alexandra": "Alex B"}, step="redraw")
    assert "two who played together on 3 nights" in joined.text
    league.post("names", merge=league.key("Alexandra"), into=league.key("Alex B"))
    assert "played together on 3 nights" in league.browser.get(league.standings).text


@pytest.mark.parametrize(
    ("first_left", "right"),
    [
        (b"2029-01-01T19:01:30.000Z", ["Sam 2.00 1"]),
        (b"2029-01-01T19:03:00.000Z", ["Sam 1.00 1"] * 2),
        (b"", ["Sam 1.00 1"] * 2),
    ],
)
def test_one_name_twice_in_a_night_is_one_friend_only_if_they_took_turns(league, first_left, right):
    ((name, data),) = nights([("Sam", "phone"), ("Sam", "laptop")])
    league.bring((name, re.sub(rb"(phone,[^,]*,)[^,]*", rb"\g<1>" + first_left, data)))
    assert league.table()[:-1] == right


@pytest.mark.parametrize("how", ["merge", "preview", "request"])
def test_one_undo_gives_back_all_of_a_name(league, how):
    steve = league.guest("Steve")
    files = nights(*([("Mike", f"device{n}")] for n in range(5)))
    league.bring(*files, matches={"Mike": "Steve (member)"} if how == "preview" else {})
    if how == "merge":
        league.post("names", merge=league.key("Mike"), into=league.key("Steve (member)"))
    elif how == "request":
        league.post("requests", steve, name=(name := league.key("Mike")))
        league.post("requests", do="approve", name=name, asker="Steve")
    league.bring(*nights([("Mike", "later")], month=2))
    assert league.table()[0] == "Steve 6.00 6"
    answer = undo(league, "Mike, 6 nights · +$6.00 · 1 Jan 2029 to 1 Feb 2029")
    assert league.table()[0] == "Mike 6.00 6"
    assert answer.location.endswith("#undone")
    assert "has its own results again" in league.browser.get(answer.location).text

    undo(league, "Mike, 1 night · +$1.00 · 3 Jan 2029")
    offered = words(league.browser.get(f"{league.standings}/names"))
    assert "Mike · 5 nights · +$5.00 · 1 Jan 2029 to 1 Feb 2029 Mike · 1 night" in offered


def test_each_match_in_a_chain_is_undone_by_itself(league):
    files = nights([("Xi", "x1")], [("Xi", "x2")], [("Yo", "y")], [("Zed", "z")])
    league.bring(*files, matches={"Xi": "Yo", "Yo": "Zed"})
    undo(league, "Yo")
    assert league.table()[:2] == ["Yo 3.00 3", "Zed 1.00 1"]
    undo(league, "Xi")
    assert league.table()[0] == "Xi 2.00 2"


def test_approve_all_takes_only_plain_requests_that_the_host_saw(league):
    league.bring(*nights([(name, name) for name in ("Bo", "Cy", "Di", "Ed", "Flo", "Gus")]))
    keys = {name: league.key(name) for name in ("Bo", "Cy", "Di", "Ed", "Flo", "Gus")}
    guests = {name: league.guest(name) for name in ("Bob", "Cyd", "Dina", "Dirk", "Edd", "Gil")}

    def ask(asker, name):
        league.post("requests", guests[asker], name=keys[name])

    ask("Bob", "Bo")
    assert "approve_all" not in league.browser.get(league.standings).text
    for asker, name in (("Cyd", "Cy"), ("Dina", "Di"), ("Edd", "Ed")):
        ask(asker, name)
    assert "Approve all" in league.browser.get(league.book).text
    page = league.browser.get(league.standings).text
    seen = re.findall(r'name="seen" value="([^"]*)', page)
    for asker, name in (("Dirk", "Di"), ("Edd", "Flo"), ("Gil", "Gus")):
        ask(asker, name)
    assert "Approve the other 3" in league.browser.get(league.standings).text
    before = league.table()
    league.post("requests", guests["Bob"], do="approve_all", seen=seen)
    assert league.table() == before
    for _ in range(2):
        league.post("requests", do="approve_all", seen=seen)
    assert " ".join(league.table("Nights")) == "Bob 1 Cyd 1 Di 1 Ed 1 Flo 1 Gus 1 Ada 1"


def test_a_namesake_is_offered_to_the_member_and_the_host_sees_how_many_wait(site, league):
    called = "Bo", "Cy", "Di", "Ed", "Flo"
    league.bring(*nights([(name, name) for name in called]))
    eve = signed_up(site, "Flo")
    assert 'data-own-name="Flo"' in eve.get(league.link).text
    submit(eve, league.link)
    bo, *_ = (league.guest(name.lower()) for name in called[:4])
    assert "2 more names may be members’" in league.browser.get(league.standings).text
    page = words(bo.get(league.standings))
    assert page.count("Are you the") == 1
    assert page.index("Are you the Bo of earlier nights?") < page.index("All time")
    league.post("requests", bo, name=league.key("Bo"))
    assert "Are you the" not in bo.get(league.standings).text


def test_a_namesake_who_sat_with_the_member_is_not_offered(league):
    sam = league.guest()
    league.bring(*nights([("Sam", "one"), ("Sam", "two")]), matches={"Sam \\(1\\)": "Sam (member)"})
    assert "of earlier nights" not in league.browser.get(league.standings).text
    league.post("requests", sam, name=league.key("Sam"))
    assert "That name shared a night with them" in league.browser.get(league.standings).text
