from playwright.sync_api import expect

from tests.browser.visitor import PHONE

FITS_ACROSS = "document.documentElement.scrollWidth <= innerWidth"


def test_a_beginner_steps_through_a_hand_by_keyboard(server, visit):
    server.start()
    reader = visit("nobody")
    page = reader.page
    page.goto("/learn")
    expect(page.get_by_role("link", name="Play a practice hand")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollHeight") < 4.5 * PHONE["height"]
    page.get_by_role("heading", name="Follow a hand").click()
    hand = page.get_by_role("group", name="Example hand")
    expect(hand.get_by_role("heading")).to_have_text(["The blinds"])
    expect(reader.button("Back")).to_be_disabled()

    reader.button("Next").focus()
    for key in "Enter", "Space", "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect(hand.get_by_role("status")).to_contain_text("Step 5 of 11. The flop. The queen")
    expect(hand.get_by_role("listitem")).to_contain_text("Pot $0.65")
    expect(hand.get_by_role("group", name="Board").get_by_role("img")).to_have_count(3)

    for _ in range(8):  # two more than there are
        page.keyboard.press("Enter")
    expect(hand.get_by_role("listitem")).to_contain_text("$13.35")
    expect(reader.button("Next")).to_be_focused()
    reader.button("Back").click()
    expect(hand.get_by_role("heading")).to_have_text(["The showdown"])

    page.goto("/learn#positions")
    page.locator("label", has_text="9").click()
    expect(page.locator(".ring:visible")).to_contain_text("UTG+2")
    assert page.evaluate(FITS_ACROSS)
    page.set_viewport_size({"width": 800, "height": 600})
    assert page.evaluate(FITS_ACROSS)
    page.set_viewport_size(PHONE)
    page.goto("/rules")
    assert page.evaluate(FITS_ACROSS)


def test_a_link_to_a_game_lands_on_it(server, visit):
    server.start()
    page = visit("nobody").page
    page.goto("/rules#game-po5-8")
    heading = page.get_by_role("heading", name="Five-card Omaha Hi-Lo")
    expect(heading).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("exactly two for high and exactly two for low")).to_be_in_viewport()
    assert heading.bounding_box()["y"] < PHONE["height"] / 4
