"""Usernames in any script."""

# ruff: noqa: RUF001

import tomllib
import unicodedata
from urllib.parse import quote

import pytest
from alembic import command

from poker.cli import user
from poker.services.accounts import usernames
from poker.services.staff import directory
from poker.store import schema
from poker.store.engine import open_engine
from poker.store.instance import Instance
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.text.words import words as in_words
from tests.site import PASSWORD, FakeClock, OpenSite
from tests.web.accounts.people import is_in, signing_in, staff
from tests.web.client import signed_up, submit, words

CYRILLIC_ADA = "\N{CYRILLIC CAPITAL LETTER A}da"
ALI, ALI_IN_PERSIAN = "\u0639\u0644\u064a", "\u0639\u0644\u06cc"


def test_each_signs_in_however_it_is_typed(site):
    spellings = {
        unicodedata.normalize("NFD", "Müller"): "MÜLLER",
        "Иван": "иван",
        "李明": "李明",
        "محمد": "\u200fمحمد",
        "हिन्दी": "हिन्दी",
        "Zoë": unicodedata.normalize("NFD", "zoë"),
        "Ada": "\uff21\uff44\uff41",
        "İpek": "ipek",
        ALI: ALI_IN_PERSIAN,
    }
    for number, (name, typed) in enumerate(spellings.items()):
        site.sign_up(name)
        assert is_in(signing_in(site, typed, address=f"10.0.0.{number}")[0]), name
    assert site.sql("SELECT name FROM users LIMIT 1") == [("M\u00fcller",)]


@pytest.mark.parametrize(
    "name",
    ["Müller", "李明", "محمد2", "हिन्दी", "श्री", "สมชาย", "علی\u200cرضا", "ジョン・ドウ", "7up"],
)
def test_names_that_are_allowed(name):
    usernames.check(name)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("李", "2 to 20"),
        ("é" * 21, "2 to 20"),
        ("Ada Lovelace", "letters of any script"),
        ("_Ada", "letters of any script"),
        ("Ada\N{BLACK SPADE SUIT}", "letters of any script"),
        ("A\u200dda", "letters of any script"),
        ("Ada\N{HANGUL FILLER}", "letters of any script"),
        ("Ada" + "\u0316" * 4, "letters of any script"),
        ("Adaمحمد", "right to left"),
    ],
)
def test_names_that_are_not(name, why):
    with pytest.raises(Refusal, match=why):
        usernames.check(name)


def test_a_look_alike_is_refused_and_a_different_name_is_not(site):
    for name in ("Ada", "Bill", "Bob", "Müller", "Ali"):
        site.sign_up(name)
    for name in (CYRILLIC_ADA, "BiII", "B0b", "\u039cüller"):
        page = submit(
            site.app.test_client(), "/signup", username=name, password=PASSWORD, adult="y"
        )
        assert "looks too much like" in words(page), name
    for name in ("Muller", "All"):
        signed_up(site, name)


def test_the_stored_forms_have_not_changed():
    """If the library's skeletons do, a migration must work out the stored ones again."""
    found = [usernames.skeleton(name) for name in ("Ian10", "Müller", "Вера", "李明")]
    assert found == ["lanlo", "müller", "bepa", "李明"]


def test_a_long_run_of_accents_is_not_put_in_order():
    """Which for this one takes a second."""
    typed = "a" + "\u0301" * 15_000 + "\u0316" * 15_000
    assert max(len(usernames.fold(typed)), len(usernames.tidy(typed))) <= 1000
    with pytest.raises(Refusal):
        usernames.check(typed)


def test_spellings_of_one_name_share_its_count_of_failures(site):
    site.sign_up("Zoë")
    for _ in range(10):
        signing_in(site, "Zoë", "wrong")
    assert signing_in(site, unicodedata.normalize("NFD", "ZOË"))[1].status_code == 429


def test_staff_find_them_and_download_their_transactions(site):
    sam, them = staff(site), site.sign_up("Müller")
    with site.live.database.read() as db:
        found = directory.search(db, "U\u0308L", directory.Group.ALL, "", site.clock.now(), 9)
    assert [each.name for each in found] == ["Müller"]
    with sam.get(f"/staff/players/{them.id}/transactions.csv") as page:
        header = page.headers["Content-Disposition"]
    assert header.isascii()
    assert f"filename*=UTF-8''{quote('fairfelt-Müller-')}" in header
    assert user.carry_out(site.live, "promote", "MÜLLER") == ["Müller is now staff."]
    with pytest.raises(Refusal):
        user.carry_out(site.live, "promote", "M\udcfcller")


def test_their_hands_are_exported_under_their_names(site):
    site.sit(site.sign_up("हिन्दी"), 1), site.sit(site.sign_up("محمد"), 2)
    site.play_raked_hand()
    client, _ = signing_in(site, "محمد")
    assert set(tomllib.loads(client.get("/hands/1.phh").text)["players"]) == {"हिन्दी", "محمد"}
    assert "Seat 1: हिन्दी (" in (text := client.get("/hands/1.txt").text)
    assert "Seat 2: محمد (" in text


def test_a_right_to_left_name_is_kept_apart_in_a_sentence():
    assert in_words(Message("mucks", name="محمد")) == "\u2068محمد\u2069 mucks"
    assert in_words(Message("mucks", name="Иван")) == "Иван mucks"


def test_older_accounts_that_look_alike_stay_and_are_guarded(tmp_path, site):
    password_hash, instance = site.live.passwords.hash(PASSWORD), Instance(tmp_path / "old")
    instance.folder.mkdir(mode=0o700)
    engine = open_engine(instance.database, writable=True, foreign_keys=False)
    with engine.begin() as db:
        command.upgrade(schema.alembic_config(db), "0038")
        for id, name in enumerate(("Bob", "B0b"), 1):
            db.exec_driver_sql(
                "INSERT INTO users (name, folded_name, password_hash, created_at) "
                "VALUES (?, ?, ?, '2029-01-01 00:00:00')",
                (name, name.lower(), password_hash),
            )
            db.exec_driver_sql(f"INSERT INTO accounts VALUES (NULL, 'site', 'player', {id}, 0)")
    engine.dispose()
    old = OpenSite(instance, FakeClock())
    try:
        assert all(is_in(signing_in(old, name)[0]) for name in ("Bob", "B0b"))
        with pytest.raises(Refusal, match="looks too much like"):
            old.sign_up("B\N{CYRILLIC SMALL LETTER O}b")
    finally:
        old.close()
