import re

import pytest

from poker.services.accounts import guests, sign_ins
from poker.web.branding.news import A_PAGE
from tests.web.branding.conftest import staff
from tests.web.client import signed_up, submit, words


def test_staff_post_edit_and_delete(site):
    sam, ada = staff(site, "Sam", "staff"), signed_up(site)
    assert "latest-news" not in ada.get("/").text
    for _ in range(2):
        submit(sam, "/staff/news", title="<Friday>", text="# At **8**\n<script>")
    assert "News <Friday> 1 Jan 2030" in words(ada.get("/"))
    assert ada.get("/news").text.count("<h3>At <strong>8</strong></h3>\n<p>&lt;script&gt;") == 1
    assert "Give the post a headline" in words(submit(sam, "/staff/news/1", title=" "))
    submit(sam, "/staff/news/1", title="Saturday")
    assert "Saturday" in words(ada.get("/"))
    assert "Delete this post?" in words(sam.get("/staff/news/1/delete"))
    submit(sam, "/staff/news/1/delete")
    assert "There is no news" in words(ada.get("/news"))
    late = submit(sam, "/staff/news/1", "/staff/news", title="Sunday", text="Long work")
    assert re.search("Someone has deleted.*Long work", words(late))
    assert re.search("deleted a news.*edited a news.*posted news", words(sam.get("/staff/log")))


def test_older_news_is_a_page_away(site, boss):
    for number in range(A_PAGE + 1):
        submit(boss, "/staff/news", title=f"Post {number}.")
    first = boss.get("/news")
    assert "Post 0." not in words(first)
    older = boss.get(re.search(r'href="([^"]*)">Older news', first.text)[1])
    assert re.findall(r"Post \d+\.", words(older)) == ["Post 0."]


@pytest.mark.parametrize(
    ("settings", "readers"),
    [
        ({}, {"visitor", "guest", "player"}),
        ({"sign_up": "invitation"}, {"player"}),
        ({"purpose": "friends"}, {"guest", "player"}),
        ({"is_open": False}, set()),
    ],
)
def test_who_reads_the_news(site, boss, settings, readers):
    submit(boss, "/staff/news", title="At Ada’s")
    now, guest = site.clock.now(), site.app.test_client()
    with guest.session_transaction() as session:
        session["_user_id"] = site.write(
            lambda db: sign_ins.start(db, guests.create(db, "Gus", now), now)
        )
    people = {"visitor": site.app.test_client(), "guest": guest, "player": signed_up(site)}
    site.change_settings(**settings)
    for path in ("/", "/news"):
        pages = {who: each.get(path, follow_redirects=True) for who, each in people.items()}
        assert {who for who, page in pages.items() if "At Ada’s" in words(page)} == readers
