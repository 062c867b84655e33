"""The Branding page, and where what it sets is shown."""

import io
import re

import pytest
from PIL import Image

from poker.services.people.upload_limits import MOST_BYTES
from tests.services.branding.logos import logo
from tests.web.accounts.test_mail_servers import TEST
from tests.web.branding.conftest import PAGE, staff, upload
from tests.web.client import submit, words


def own_files(page):
    return set(re.findall(r'/static/brand/[^"]+', page.text))


def test_a_logo_is_everywhere_until_it_is_removed(site, boss):
    visitor = site.app.test_client()
    assert not own_files(visitor.get("/"))
    assert upload(boss, logo()).status_code == 303
    site.change_settings(is_open=False)
    pages = map(visitor.get, ("/", "/manifest.webmanifest", "/notifications.js"))
    files = {path.rpartition("/")[2]: path for page in pages for path in own_files(page)}
    assert len(files) == 7
    for path in files.values():
        assert "immutable" in visitor.get(path).headers["Cache-Control"]
    assert Image.open(io.BytesIO(visitor.get(files["preview.png"]).data)).size == (1200, 630)
    assert "Remove the logo?" in words(boss.get(f"{PAGE}/logo/remove"))
    submit(boss, f"{PAGE}/logo/remove")
    assert not own_files(visitor.get("/"))
    assert visitor.get(files["icon-192.png"]).location.endswith("/img/icon-192.png")
    assert site.sql("SELECT * FROM logo_images") == []
    assert re.search("removed the logo.*changed the logo", words(boss.get("/staff/log")))


def test_a_bad_logo_is_refused_with_its_reason_and_loses_nothing(site, boss):
    submit(boss, PAGE, welcome="Hello all")
    upload(boss, logo())
    before = site.live.settings.logo
    for file, reason in (
        (b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>', "Export it as a PNG"),
        (logo((0, 0, 0, 0)), "wholly transparent"),
        (logo()[:200], "damaged"),
        (bytes(MOST_BYTES + 2**17), "at most 20 MB"),
    ):
        page = upload(boss, file)
        assert page.status_code in (413, 422)
        assert reason in words(page)
        assert "Hello all</textarea>" in page.text
    assert site.live.settings.logo == before != ""


def test_an_accent_is_served_only_while_it_is_set(site, boss):
    assert submit(boss, PAGE, accent="yellow").status_code == 303
    page = boss.get(PAGE)
    assert re.search(r"is adjusted.*Light theme\. Buttons are darkened to #", words(page))
    dark, light = sorted(own_files(page), key=lambda path: "light" in path)
    assert "--violet:#ffff00" in boss.get(dark).text
    assert "color-scheme:light" in boss.get(light).text
    colour = boss.get("/manifest.webmanifest").json["theme_color"]
    assert colour != "#2c1a5c"
    assert f'name="theme-color" content="{colour}"' in page.text
    assert submit(boss, PAGE, accent="red;}").status_code == 422
    submit(boss, PAGE, accent="")
    assert not own_files(boss.get("/"))
    assert "#ffff00" not in boss.get(dark, follow_redirects=True).text


@pytest.mark.parametrize("purpose", ["club", "friends"])
def test_the_welcome_is_markdown_and_never_html(site, boss, purpose):
    submit(boss, PAGE, welcome='**Fridays** & "more" <b>x</b>\n\n[no](javascript:alert(1))')
    if purpose == "friends":
        submit(boss, "/staff/settings/friends")
    page = site.app.test_client().get("/").text
    assert ("The games here are private" in page) is (purpose == "friends")
    assert "<strong>Fridays</strong>" in page
    assert "<b>x</b>" not in page
    assert 'href="javascript' not in page
    assert 'og:description" content="Fridays &amp; &#34;more&#34; &lt;b&gt;x&lt;/b&gt; [no]' in page


def test_links_are_completed_and_checked(site, boss):
    typed = {"label_0": "<Us>", "address_0": "example.org/a?b=1&c", "label_5": "Write"}
    submit(boss, PAGE, **typed, address_5="us@example.org")
    page = site.app.test_client().get("/").text
    assert '<a href="https://example.org/a?b=1&amp;c" rel="noreferrer">&lt;Us&gt;</a>' in page
    assert 'href="mailto:us@example.org"' in page
    assert "Write (mailto:us@example.org)" in words(boss.get("/staff/log"))
    for bad in ("", "javascript:alert(1)", "//example.org", "https://", "http://[", "a b.org"):
        refused = submit(boss, PAGE, **typed, address_5=bad)
        assert "Type a web address" in words(refused), bad
    assert "Give this link a label" in words(submit(boss, PAGE, label_0=""))
    assert len(site.live.settings.links) == 2
    submit(boss, PAGE, label_0="", address_0="", label_1="", address_1="")
    assert "club-links" not in boss.get("/").text


def test_a_download_takes_the_clubs_name(site, boss):
    site.change_settings(name='Ada’s "Poker"/Club')
    header = boss.get("/account/data.json").headers["Content-Disposition"]
    assert header == "attachment; filename=adas-poker-club-my-data.json"


def test_mail_carries_its_logo_and_fetches_nothing(mail):
    site, name = mail.site, 'Cards, "<i>" & Zoë'
    boss = staff(site)
    site.change_settings(name=name, accent="#0b7a4b")
    upload(boss, logo())
    submit(boss, **TEST)
    (letter,) = mail.take()
    assert letter["From"].addresses[0].display_name == name
    assert [part.get_content_type() for part in letter.walk()] == [
        *("multipart/alternative", "text/plain", "multipart/related", "text/html", "image/png")
    ]
    assert letter.get_content().startswith("Staff sent this from https://poker.test to try")
    *_, page, image = letter.walk()
    html = page.get_content()
    assert re.findall(r'src="cid:([^"]*)"', html) == [image["Content-ID"].strip("<>")]
    assert html.count("src=") == 1
    assert "#0b7a4b" in html
    assert "&lt;i&gt;" in html
    assert "<i>" not in html
