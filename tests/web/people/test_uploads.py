"""Uploaded pictures: taking one, who sees it, and its going."""

import base64
import io
import re
from types import SimpleNamespace

import pytest

from poker.services.people.darkroom import Darkroom
from poker.services.people.upload_limits import MOST_BYTES
from poker.table.commands import Leave
from poker.table.reasons import Reason
from tests.services.people.files import HEIC, UPRIGHT, corners, look_like, phone_photo, png_claiming
from tests.site import PASSWORD
from tests.web.client import words
from tests.web.guests.party import Party
from tests.web.people.seats import Player
from tests.web.staff.desk import Desk, logged


@pytest.fixture
def ada(site, monkeypatch):
    """Seated, with an upload. It skips the child process, which the first two tests run."""
    monkeypatch.setattr(Darkroom, "crop", lambda self, upload: b"cropped")
    player = Player(site, "Ada", 1)
    assert player.upload(b"photo").status_code == 200
    return player


def test_a_photo_larger_than_any_form_shows_at_the_table_and_is_in_the_download(site):
    ada, bob = Player(site, "Ada", 1), Player(site, "Bob")
    screen = bob.watch()
    assert "Your upload is saved" in words(ada.upload(phone_photo() + bytes(2**20)))
    assert bob.picture(1) in screen.text
    picture = bob.get(bob.picture(1))
    assert (picture.mimetype, look_like(corners(picture.data), UPRIGHT)) == ("image/webp", True)
    assert picture.headers["Cache-Control"] == "private, max-age=604800, immutable"
    (held,) = ada.data()["picture"]
    assert base64.b64decode(held["image"].removeprefix("data:image/webp;base64,")) == picture.data


def test_each_refusal_says_why_and_keeps_the_picture_from_before(site):
    ada = Player(site, "Ada")
    ada.upload(phone_photo())
    before = site.sql("SELECT * FROM pictures")
    for file, status, why in (
        (b"Dear Sir", 422, "is not a picture"),
        (HEIC, 422, "HEIC format"),
        (phone_photo()[:-2000], 422, "damaged or cut short"),
        (png_claiming(30_000, 30_000), 422, "at most 65 megapixels"),
        (bytes(MOST_BYTES + 1), 413, "at most 20 MB"),
        (bytes(MOST_BYTES + 2**20), 413, "at most 20 MB"),
    ):
        page = ada.upload(file)
        assert (page.status_code, why in words(page)) == (status, True), why
    assert "No picture came" in words(ada.post("/account/picture/upload"))
    assert (len(before), site.sql("SELECT * FROM pictures")) == (1, before)


def test_an_upload_needs_the_forms_token_and_no_other_form_may_be_large(site, ada):
    file = {"picture": (io.BytesIO(b"photo"), "photo.jpg")}
    assert ada.browser.post("/account/picture/upload", data=file).status_code == 400
    assert ada.post("/account/picture", character="x" * 100_000).status_code == 413


def test_uploads_are_limited_by_the_hour(ada):
    assert [ada.upload(b"photo").status_code for _ in range(20)] == [200] * 19 + [429]


def test_only_those_who_may_see_a_table_get_a_picture_and_only_while_it_is_there(site, ada):
    bob = Player(site, "Bob")
    guest = Party(site, hosted_as=SimpleNamespace(browser=bob.browser, host=bob.person)).guest()
    address = bob.picture(1, "nl10")
    visitor = site.app.test_client()
    assert [x.get(address).status_code for x in (bob, guest, visitor)] == [200, 403, 302]
    own = f"/account/picture/uploaded/{address.rpartition('/')[2]}"
    assert [x.get(own).status_code for x in (ada, bob)] == [200, 404]
    site.live.tables["nl10"].ask(Leave(ada.person.id, Reason.LEFT))
    assert bob.get(address).status_code == 404


def test_a_drawing_can_stand_in_for_it_and_a_new_or_removed_one_ends_its_address(site, ada):
    first = ada.picture(1)
    ada.choose("owl")
    assert (ada.picture(1).endswith("owl.svg"), ada.get(first).status_code) == (True, 404)
    ada.choose("uploaded")
    assert ada.picture(1) == first
    ada.upload(b"another")
    second = ada.picture(1)
    assert [ada.get(each).status_code for each in (first, second)] == [404, 200]
    assert "Remove your upload?" in words(ada.get("/account/picture/remove"))
    ada.post("/account/picture/remove")
    assert (ada.get(second).status_code, site.sql("SELECT * FROM pictures")) == (404, [])


def test_staff_remove_the_one_that_they_saw_and_the_player_is_told(site, ada):
    desk, page = Desk(site, role="staff"), f"/staff/players/{ada.person.id}"
    seen = f"{page}/picture/{ada.picture(1).rpartition('/')[2]}"
    assert (f"{seen}/remove" in desk.get(page).text, desk.get(seen).data) == (True, b"cropped")
    ada.upload(b"another")
    assert "removed or replaced" in desk.refused(f"{seen}/remove", reason="Rude")

    screen, address = ada.watch(), ada.picture(1)
    remove = f"{page}/picture/{address.rpartition('/')[2]}/remove"
    assert "The picture is removed" in desk.do(remove, reason="Rude", message="Keep it clean.")
    assert (".svg" in screen.text, ada.get(address).status_code) == (True, 404)
    assert logged(site) == ["removed the picture of"]
    told = words(ada.get("/account"))
    assert ("Staff removed your picture. Keep it clean." in told, "Rude" in told) == (True, False)

    desk.do(f"{page}/impose/mute", reason="Again", length="day")
    assert "muted or suspended" in words(ada.upload(b"photo"))


def test_with_uploads_off_none_is_taken_or_shown_until_they_are_on_again(site, ada):
    screen, address = ada.watch(), ada.picture(1)
    site.change_settings(allows_uploads=False)
    assert (".svg" in screen.text, ada.get(address).status_code) == (True, 404)
    assert "/uploaded/" not in ada.get("/account").text
    picker = ada.get("/account/picture").text
    assert ('type="file"' in picker, "Remove your upload" in picker) == (False, True)
    assert "does not take uploaded pictures" in words(ada.upload(b"photo"))
    site.change_settings(allows_uploads=True)
    assert ada.picture(1) == address
    assert logged(site) == ["turned uploaded pictures off", "turned uploaded pictures on"]


def test_closing_an_account_erases_its_picture_its_drawing_and_its_notes(site, ada):
    bob = Player(site, "Bob")
    bob.choose("owl")
    bob.upload(b"photo")
    bob.post(bob.card(1), note="Loose")
    held = "SELECT user_id FROM pictures UNION ALL SELECT user_id FROM avatars"
    held += " UNION ALL SELECT user_id FROM player_notes"
    assert len(site.sql(held)) == 4
    assert bob.post("/account/close", current=PASSWORD, sure="y").status_code == 303
    assert site.sql(held) == [(ada.person.id,)]


def test_the_picker_keeps_the_drawing_that_it_opened_with(site):
    page = Player(site, "Ada").post("/account/picture/upload?character=owl&ground=teal").text
    assert re.findall(r'value="(\w+)"[^>]* checked', page) == ["owl", "teal"]
    assert "/account/picture/upload?character=owl&amp;ground=teal" in page
