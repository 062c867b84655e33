import csv
import re
from datetime import timedelta
from html import unescape

import pytest

from poker.services.money import spreadsheets
from tests.live.runners.test_tournaments import register
from tests.services.activity.season import go_to, play_event
from tests.tournament.hall import TURBO
from tests.web.client import words
from tests.web.staff.desk import Desk

PAGE = "/staff/reports"


def follow(desk, page, name):
    found = re.search(rf'<a [^>]*href="([^"#]+)[^>]*>\s*(?:<span>)?{name}<', page.text)
    return desk.get(unescape(found[1]))


def listed(page):
    return re.findall(r"<bdi>(.*?)</bdi></a>", page.text)


def rows(response):
    with response:
        assert response.text[0] == "\ufeff"
        return list(csv.reader(response.text[1:].splitlines()))


@pytest.fixture
def desk(site):
    """Ada won a raked hand on 1 January, and played a tournament with Bob on the 31st."""
    people = site.deal_heads_up()
    site.play_raked_hand()
    go_to(site, 31)
    play_event(site, people, name="=Cup <b>", guarantee=25_00)
    site.clock.elapsed += 24 * 3600
    return Desk(site, "Sam", "staff")


def test_staff_find_who_played_how_much_last_month(desk):
    page = follow(desk, desk.get("/staff"), "Reports")
    assert "3 Jan – 1 Feb 2030 . Days are in UTC" in words(page)
    page = follow(desk, page, "Last month")
    for text in ("$2.06 $0.06 rake · $2.00 fees", "Active players 2", "New players 2"):
        assert text in words(page)
    assert "cost the house $5.00 , which leaves −$2.94" in words(page)
    assert re.search(r"Ada \d+ \$0.06 \$1.00 1 2 \+\$0.94", words(page))
    assert re.findall("<rect.*?<title>(.*?)<", page.text) == ["1 Jan: $0.06", "31 Jan: $2.00"]
    charted = follow(desk, page, "New players")
    assert re.findall("<rect.*?<title>(.*?)<", charted.text) == ["1 Jan: 2"]
    assert "Tue, 1 Jan 2030 2 Wed, 2 Jan 2030 0" in words(charted)

    by_net = follow(desk, page, "Cash net")
    assert listed(by_net) == ["Ada", "Bob"]
    assert listed(follow(desk, by_net, "Cash net")) == ["Bob", "Ada"]
    for name, text in (
        ("tables", "Violet 1 $0.06 1"),
        ("tournaments", "=Cup <b> 31 Jan 2030 2 $2.00 $5.00 $20.00 $0.00"),
        ("days&sort=rake", "New players Tue, 1 Jan 2030 1 $0.06 $0.00 2 2"),
    ):
        page = desk.get(f"{PAGE}?range=last_month&by={name}")
        assert text in words(page)
        assert "Cup <b>" not in page.text
    for by, name in (("players", "Ada"), ("tables", "Violet"), ("tournaments", "=Cup &lt;b&gt;")):
        page = desk.get(f"{PAGE}?range=last_month&by={by}")
        assert follow(desk, page, f"<bdi>{name}").status_code == 200

    weeks = desk.read(f"{PAGE}?from=2029-11-01&to=2030-01-31&chart=active_players")
    assert "Active players by week" in weeks
    assert "31 Dec 2029 – 6 Jan 2030 2 7 Jan – 13 Jan 2030 0" in weeks
    months = desk.read(f"{PAGE}?from=2029-01-01&to=2030-12-31&chart=active_players")
    assert "1 Jan – 31 Jan 2030 2 1 Feb" in months
    assert "Nobody played in these days" in desk.read(f"{PAGE}?range=this_month")


def test_each_download_has_its_columns_and_no_formula(desk):
    page = desk.get(f"{PAGE}?range=last_month&by=tables")
    response = follow(desk, page, "Download CSV")
    assert "tables-from-2030-01-01-to-2030-01-31.csv" in response.headers["Content-Disposition"]
    assert rows(response) == [
        ["Table", "Name", "Days played", "Hands", "Rake"],
        ["nl10", "Violet", "1", "1", "0.06"],
    ]

    def read(name):
        headings, *lines = rows(desk.get(f"{PAGE}/{name}.csv?range=last_month"))
        return [dict(zip(headings, line, strict=True)) for line in lines]

    [event] = read("tournaments")
    assert (event["Name"], event["Fees"], event["Overlay"]) == ("'=Cup <b>", "2.00", "5.00")
    assert [(x["Name"], x["Rake"], x["Cash net"], x["Fees"]) for x in read("players")] == [
        ("Ada", "0.06", "0.94", "1.00"),
        ("Bob", "0.00", "-1.00", "1.00"),
    ]
    days = read("days")
    assert (len(days), days[-1]["Fees"]) == (31, "2.00")
    assert ",".join(days[0].values()) == "2030-01-01,2,2,1,1,0,0,0.06,0,0.00,0.00"


def test_a_long_list_is_paged_and_its_download_is_whole(site, monkeypatch):
    monkeypatch.setattr(spreadsheets, "ROWS_A_SLICE", 7)
    desk, names = Desk(site), [f"Player{n:02}" for n in range(30)]
    register(
        site.open_tournament(TURBO, starts_at=site.clock.now() + timedelta(days=1)),
        *map(site.sign_up, names),
    )
    first = desk.get(PAGE)  # all are tied, with no hands
    second = follow(desk, first, "Next")
    assert (listed(first) + listed(second), 'rel="next"' in second.text) == (names, False)
    assert listed(follow(desk, second, "First")) == names[:25]
    assert [row[1] for row in rows(follow(desk, second, "Download CSV"))[1:]] == names
    assert "ends before this page" in desk.read(f"{PAGE}?by=days&page={'9' * 18}")
    assert "ends before this page" in desk.read(f"{PAGE}?page={'9' * 18}")


def test_bad_days_and_choices_are_refused_with_the_reason(site):
    desk = Desk(site)
    for query, reason in (
        ("from=2030-02-01&to=2030-01-01", "before the first"),
        ("from=2030-02-30&to=2030-03-01", "like 2030-01-31"),
        ("from=2030-01-01&to=", "like 2030-01-31"),
        ("from=2030-01-01&to=9999-12-31", "covers at most"),
    ):
        for path in (PAGE, f"{PAGE}/players.csv"):
            page = desk.get(f"{path}?{query}")
            assert (page.status_code, reason in words(page)) == (422, True)
            assert f'value="{query[5:15]}"' in page.text
    for query in ("range=ever", "by=cards", "sort=password_hash", "chart=first", "page=-1"):
        assert desk.get(f"{PAGE}?{query}").status_code == 400
    assert Desk(site, "Cash", "cashier").get(PAGE).status_code == 403
