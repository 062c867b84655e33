"""The form for a new tournament, in Chromium."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect


def test_a_set_time_makes_room_for_more_than_a_table_unless_a_number_was_typed(stage, visit):
    stage.make_staff(stage.sign_up("Boss"))
    stage.open()
    boss = visit("Boss").sign_in(then="/tournaments/new?private=1")
    page, tomorrow = boss.page, datetime.now(UTC) + timedelta(days=1)
    most = page.get_by_label("Most entrants")
    for start, offered in ("At a set time", "27"), ("When full", "9"):
        page.get_by_text(start, exact=True).click()
        expect(most).to_have_value(offered)
    most.fill("9")
    page.get_by_text("At a set time").click()
    expect(page.get_by_label("Start time")).to_be_visible()
    expect(most).to_have_value("9")

    page.goto("/tournaments/new")
    page.get_by_text("At a set time").click()
    page.get_by_label("Start time").fill(tomorrow.strftime("%Y-%m-%dT20:00"))
    expect(page.locator("#estimate")).to_contain_text("for 100")
    boss.button("Create tournament").click()
    expect(boss.region("Status")).to_contain_text("0 of 100")
