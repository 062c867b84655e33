"""Importing members from the console."""

import gevent
import pytest

from poker.live.jobs import housekeeping, welcome_mail
from poker.operations.staff import members
from poker.rules.units import DOLLARS
from poker.services.members import importing, member_file, member_sheet
from poker.services.staff import roles
from poker.store.database import WriteFailed
from poker.text.refusal import Refusal
from tests.site import PASSWORD
from tests.web.accounts.conftest import free_port
from tests.web.accounts.people import is_in, log, path_in, staff, sweep
from tests.web.client import submit, words
from tests.web.members.lists import LIST, PAGE, balances, bring, confirm, download, preview

IMPORTED = {"Müller": 12_50, "Bob": 1000_00, "Cy": 0}
FILE = member_file.read(LIST.encode(), DOLLARS)


def arrive(site, link):
    client = site.app.test_client()
    submit(client, path_in(link, "welcome"), password=PASSWORD, adult="y")
    return client


def test_a_welcome_link_does_not_offer_a_second_account(site):
    sam = staff(site)
    confirm(sam, preview(sam))
    page = site.app.test_client().get(path_in(download(sam)[0][2], "welcome"))
    assert "Set password" in words(page)
    assert "Sign up" not in words(page)


def test_a_preview_stores_nothing_and_then_each_gets_an_account_and_a_link(site):
    sam = staff(site)
    assert PAGE in sam.get("/staff/players").text
    page = preview(sam)
    assert "New members 3 With an e-mail address 2" in words(page)
    assert "With no balance, so given $1,000 1 Credited in all $1,012.50" in words(page)
    assert site.sql("SELECT count(*) FROM users") == [(1,)]

    assert "3 members are imported" in words(confirm(sam, page))
    assert balances(site) == IMPORTED
    assert log(site) == [(1, "imported 3 members", None)]
    assert site.sql("SELECT count(*) FROM staged_members") == [(0,)]

    rows = download(sam)
    assert [row[:2] for row in rows] == [
        ["Müller", "m@example.org"],
        ["Bob", "'=bob@example.org"],
        ["Cy", ""],
    ]
    assert "Opening balance" in words(arrive(site, rows[0][2]).get("/account/transactions"))
    assert [row[0] for row in download(sam)] == ["Bob", "Cy"]
    assert is_in(arrive(site, rows[1][2])), "a second download leaves the first one's links working"


def test_an_imported_account_is_like_one_that_was_added_alone(site):
    members.add_member(site.live, None, "Ada", "a@example.org")
    file = member_file.read(b"Name,Email\nBob,a@example.org", DOLLARS)
    members.import_members(site.live, None, file, mails_links=False)
    alone, imported = site.sql(
        "SELECT password_hash, must_confirm_age, role, preferences, digest, confirmed_at, "
        "follows_issued_reset, transfers.kind, amount, currency, "
        "replace(transfers.key, owner, '') "
        "FROM users JOIN emails ON user_id = users.id JOIN accounts ON owner = users.id "
        "JOIN transfers ON target_id = accounts.id"
    )
    assert imported == alone


def test_repeating_it_makes_and_credits_nobody_twice(site):
    sam = staff(site)
    page = preview(sam)
    confirm(sam, page)
    assert "imported already" in words(confirm(sam, page))
    assert "nobody new" in words(preview(sam))

    page = preview(sam, LIST.replace("12.50", "99") + "Dee,,5\n")
    assert "another balance, which is not changed: Müller" in words(page)
    assert "1 member is imported" in words(confirm(sam, page))
    assert balances(site) == IMPORTED | {"Dee": 5_00}


def test_two_taps_at_once_import_once(site):
    taps = [gevent.spawn(members.import_members, site.live, None, FILE, False) for _ in range(2)]
    found = [each.get() for each in taps]
    assert sorted((len(each.new), each.faults) for each in found) == [(0, []), (3, [])]
    assert balances(site) == IMPORTED


@pytest.mark.parametrize(
    ("name", "cause"),
    [("BOB", "the name of a player here"), ("B0b", "too much like the player “B0b”")],
)
def test_a_name_that_was_taken_since_the_preview_is_named(site, name, cause):
    sam = staff(site)
    page = preview(sam)
    site.sign_up(name)
    said = words(confirm(sam, page))
    assert "Row 3 has “Bob”" in said
    assert cause in said
    assert balances(site) == {}


def test_a_look_alike_who_signs_up_while_rows_are_staged_is_found(site):
    tap = gevent.spawn(members.import_members, site.live, None, FILE, False)
    gevent.sleep(0)  # it has checked the names
    members.add_member(site.live, None, "B0b")
    assert [each.row for each in tap.get().faults] == [3]
    assert balances(site) == {}


def test_a_namesake_with_another_address_is_not_merged(site):
    bring(sam := staff(site))
    assert "Row 2 has “Müller”, which is the name" in words(preview(sam, LIST.replace("m@", "n@")))


def test_the_address_of_someone_excluded_is_refused(site):
    bring(sam := staff(site))
    site.sql(
        "INSERT INTO restrictions (user_id, kind, reason, starts_at) "
        "VALUES (2, 'self_exclusion', '', '2029-01-01 00:00:00')"
    )
    assert "cannot be used" in words(preview(sam, "Name,Email\nNew,M+x@example.org"))
    assert [row[0] for row in download(sam)] == ["Bob", "Cy"]


def test_a_failure_at_the_last_step_leaves_nobody(site):
    site.fail_writes("staff_log")
    with pytest.raises(WriteFailed):
        members.import_members(site.live, None, FILE, False)
    assert site.sql("SELECT id FROM users UNION SELECT place FROM staged_members") == []
    assert site.faults() == []


def test_an_import_that_is_accepted_keeps_its_names_and_goes_on_after_a_crash(site, monkeypatch):
    monkeypatch.setattr(importing, "ACCOUNTS_A_SLICE", 1)
    site.sql(
        "CREATE TRIGGER broken_users BEFORE INSERT ON users WHEN new.name = 'Bob' "
        "BEGIN SELECT abs(-9223372036854775807 - 1); END"
    )
    with pytest.raises(Refusal, match="finish by itself"):
        members.import_members(site.live, None, FILE, False)
    assert (site.sql("SELECT name FROM users"), site.faults()) == ([("Müller",)], [])
    for taken in ("cy", "\N{CYRILLIC CAPITAL LETTER ES}\N{CYRILLIC SMALL LETTER U}"):
        with pytest.raises(Refusal):
            site.sign_up(taken)
    site.sign_up("Dee")
    site.clock.elapsed += 3600
    housekeeping.forget_old(site.live)
    site.close()
    site.mend_writes()
    site.open()
    for _ in IMPORTED:
        site.settle()
    assert balances(site) == IMPORTED
    assert members.import_members(site.live, None, FILE, False).new == []
    assert site.faults() == []


def test_rows_that_a_crash_left_staged_are_forgotten(site):
    site.sql("INSERT INTO staged_members VALUES ('k', 1, 'A', 'a', 'a', '', '', 1, '2029-01-01')")
    housekeeping.forget_old(site.live)
    assert site.sql("SELECT * FROM staged_members") == []


def test_balances_need_the_duty_of_money_too(site, monkeypatch):
    monkeypatch.setitem(roles._DUTIES, roles.Role.STAFF, frozenset({roles.Duty.MEMBERS}))
    staff(site)
    with pytest.raises(Refusal):
        members.import_members(site.live, 1, FILE, False)
    members.import_members(site.live, 1, member_file.read(b"Name\nAda", DOLLARS), False)
    assert balances(site) == {"Ada": 1000_00}


def test_a_member_who_was_made_staff_is_left_out_of_the_links(site):
    bring(sam := staff(site))
    site.sql("UPDATE users SET role = 'operator' WHERE name = 'Cy'")
    assert [row[0] for row in download(sam)] == ["Müller", "Bob"]


def test_a_file_that_is_far_too_large_is_refused_unread(site):
    page = preview(staff(site), "a" * 2 * member_sheet.MOST_BYTES)
    assert (page.status_code, "over 3 MB" in words(page)) == (413, True)


def test_links_are_mailed_a_few_at_a_time_across_a_restart(mail, monkeypatch):
    monkeypatch.setattr(welcome_mail, "MOST_A_ROUND", 2)
    site = mail.site
    bring(staff(site), LIST + "Dee,nobody@example.org,\nEve,eve@example.org,\n", mail="on")
    sweep(site)
    assert site.sql("SELECT * FROM notices") == [], "nobody is asked to confirm an address yet"
    welcome_mail.send_some(site.live)
    first, _ = mail.take()
    site.restart()
    for _ in range(2):
        welcome_mail.send_some(site.live)
        site.clock.elapsed += 3600
    assert [each["To"] for each in mail.take()] == ["eve@example.org"]

    assert "Hello Müller," in first.get_content()
    assert is_in(arrive(site, first.get_content()))
    confirmed = "SELECT address, follows_issued_reset FROM emails WHERE confirmed_at"
    assert site.sql(confirmed) == [("m@example.org", 1)]
    assert members.mail_welcome_links(site.live, 1) == 1, "only the one that was refused"


def test_no_mail_goes_unasked_or_once_it_is_stopped(mail):
    site = mail.site
    sam = staff(site)
    assert "not mailed 2" in words(bring(sam))
    welcome_mail.send_some(site.live)
    submit(sam, f"{PAGE}/mail", PAGE)
    assert "waiting to go 2" in words(sam.get(PAGE))
    submit(sam, f"{PAGE}/mail/stop", PAGE)
    welcome_mail.send_some(site.live)
    assert mail.take() == []


def test_mail_waits_for_a_server_that_is_down(open_mail):
    site = open_mail(smtp_port=free_port()).site
    bring(sam := staff(site), mail="on")
    welcome_mail.send_some(site.live)
    assert site.sql("SELECT fault FROM mail_log") == [("unreachable",)]
    assert "waiting to go 2" in words(sam.get(PAGE))
