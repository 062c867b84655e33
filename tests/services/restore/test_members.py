"""Members that staff made, across a restore."""

from poker.operations import password_resets
from poker.operations.staff import members, players
from poker.rules.units import DOLLARS
from poker.services.accounts.devices import UNKNOWN
from poker.services.members import member_file
from tests.site import PASSWORD
from tests.web.members.lists import LIST, balances

FILE = member_file.read(LIST.replace("Bob", "Dee").encode(), DOLLARS)


def test_an_import_since_the_copy_is_paid_again_once(club, site, command):
    command("backup")
    members.import_members(site.live, club.boss.id, FILE, mails_links=False)
    assert (imported := balances(site)) == {"Müller": 12_50, "Dee": 0, "Cy": 0}
    club.restore()
    again = members.import_members(site.live, club.boss.id, FILE, mails_links=False)
    assert (again.new, again.faults) == ([], [])
    assert "$12.50 added to Müller’s balance" in club.read()
    club.apply_all()
    assert balances(site) == imported


def test_a_confirmed_age_stays_and_no_password_is_not_taken_for_erased(club, site, command):
    cy = members.add_member(site.live, None, "Cy")
    dee = members.add_member(site.live, None, "Dee", "dee@example.org")
    command("backup")
    password_resets.accept_welcome(site.live, cy.token, PASSWORD, UNKNOWN)
    players.close_account(site.live, club.boss.id, dee.id, "Cheating", erases=False)
    club.restore()
    assert site.sql("SELECT name FROM users WHERE must_confirm_age") == [("Dee",)]
    assert site.sql("SELECT address FROM emails") == [("dee@example.org",)]
