"""Setting up a mix on a phone."""

from playwright.sync_api import expect

from poker.rules.games import GAMES
from tests.browser.tables.test_layout import FAULTS


def test_a_host_sets_up_dealers_choice_and_changes_it_at_the_table(server, visit):
    server.start()
    ada = visit("Ada").sign_up()
    page = ada.page
    page.goto("/games/new")
    first_games = page.locator(".games").get_by_role("radio")
    expect(first_games).to_have_count(4)
    page.get_by_text("More games, or a mix").press("Enter")
    page.get_by_role("radio", name="Short deck").check()
    page.get_by_role("radio", name="Dealer’s choice").check()
    expect(ada.box("Short deck")).to_be_checked()
    expect(ada.box("No-Limit Hold'em")).not_to_be_checked()
    ada.button("All games").click()
    expect(first_games).to_have_count(len(GAMES))
    ada.box("Short deck").uncheck()
    expect(page.get_by_role("radio", name="No-Limit Hold'em")).to_be_checked()
    page.get_by_label("Hands per game").fill("1")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    ada.button("Create game").click()

    expect(ada.button("Start game")).to_be_visible()
    expect(ada.region("Game in play")).to_be_visible()
    assert [each for each in page.evaluate(FAULTS) if each.endswith(" px")] == []
    ada.button("Settings").click()
    expect(page.get_by_role("radio", name="Dealer’s choice")).to_be_checked()
    expect(page.get_by_label("Hands per game")).to_have_value("1")
    expect(page.get_by_role("dialog").get_by_role("checkbox", checked=True)).to_have_count(8)
    passed_over = page.get_by_text("Five-card Omaha is passed over while more than 9 play")
    expect(passed_over).to_be_hidden()
    page.get_by_text("More options").click()
    page.get_by_role("radio", name="10", exact=True).check()
    expect(passed_over).to_be_visible()
    expect(ada.box("Two boards")).to_be_hidden()
    page.get_by_label("Bomb pot ante").fill("1")
    ada.box("Two boards").check()
    one_board = page.get_by_text("A bomb pot of Five-card Omaha has one board")
    expect(one_board).to_be_visible()
    page.get_by_label("Bomb pot game").select_option("PO")
    expect(one_board).to_be_hidden()
    ada.button("Save").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
