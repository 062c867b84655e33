"""A host moves a league in on a phone, and a friend takes her old name."""

import re

from playwright.sync_api import expect

from tests.browser.core.test_accessibility import faults
from tests.web.league.league import SAMPLES, League, sample


def test_a_friend_is_offered_the_name_that_they_type_until_they_choose(stage, visit):
    league = League(stage)
    league.bring(sample("cents"))
    stage.open()
    page = visit("Zo").page
    page.goto(league.link)
    name, earlier = page.get_by_label("Your name"), page.get_by_label("Played with this group")
    for typed, offered in (("ZOE", "Yes, as Zoë 🐺"), ("Zoey", "No, or skip this")):
        name.fill(typed)
        expect(earlier.locator(":checked")).to_have_text(offered)
    earlier.select_option("Yes, as Bo, Jr.")
    name.fill("Zoë")
    expect(earlier.locator(":checked")).to_have_text("Yes, as Bo, Jr.")


def test_ledgers_a_typed_night_and_a_taken_name_make_one_table(stage, visit):
    league = League(stage)
    stage.open()
    ada = visit("Ada").sign_in(then="/games")
    page = ada.page
    page.get_by_role("link", name="Import past nights").click()
    page.get_by_label("Ledger files").set_input_files(sorted(SAMPLES.glob("*.csv")))
    ada.button("Preview").click()
    expect(page.get_by_text("2 files were refused")).to_be_visible()

    # A file follows the unit for all, until it is given its own.
    page.get_by_label("Unit for all").select_option("Whole units")
    expect(page.get_by_text("+$1,125.00")).to_be_visible()
    expect(page.get_by_label("Unit of cents.csv").locator(":checked")).to_have_text("Whole units")
    page.get_by_label("Unit for all").select_option("Cents")
    expect(page.get_by_text("+$11.25")).to_be_visible()
    page.get_by_label("Unit of whole-units.csv").select_option("Whole units")
    expect(page.get_by_text("−$28.00")).to_be_visible()
    page.get_by_label("Currency").fill("€")
    page.keyboard.press("Enter")
    expect(page.get_by_text("−€28.00")).to_be_visible()
    found = faults(ada)
    ada.button("Import").click()

    page.get_by_role("link", name="Add a night").click()
    expect(page.get_by_label("Net 3")).to_be_in_viewport(ratio=1)
    page.get_by_label("Currency").fill("€")
    page.get_by_label("Net 1").fill("5")
    page.get_by_label("Lost 1").check()
    expect(page.get_by_text("The nets are off by €5.00")).to_be_visible()
    page.get_by_label("Net 2").fill("5")
    expect(page.get_by_text("The nets sum to zero")).to_be_visible()
    found += faults(ada)
    ada.button("Add night").click()
    expect(page.get_by_text("The night is in the standings")).to_be_visible()

    zo = visit("Zo")
    zo.page.goto(league.link)
    zo.page.get_by_label("Your name").fill("Zo")
    zo.page.get_by_label("Played with this group before?").select_option("Yes, as Zoë 🐺")
    zo.box("I am 18 or older").check()
    zo.button("Join game").click()
    expect(page.get_by_text("Zo asks for the earlier results")).to_be_visible()
    page.get_by_role("link", name="Open", exact=True).click()
    ada.button("Approve").click()
    rows = (r"Zo\s*\+€46.75\s*4", r"Ada\s*\+€6.25\s*5", r"Cy\s*€0.00", r"Bo, Jr.\s*−€53.00")
    expect(ada.region("Standings").locator("tbody tr")).to_have_text([*map(re.compile, rows)])
    assert found + faults(ada) == []
