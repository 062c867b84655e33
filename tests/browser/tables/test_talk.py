"""Bubbles, reactions and the chat's strip, none of which may get in the way of the game."""

from playwright.sync_api import expect

from tests.browser.core.test_accessibility import faults
from tests.browser.visitor import DESKTOP, PHONE

ON_ITS_SIDE, WITH_KEYBOARD = {"width": 640, "height": 360}, {"width": 360, "height": 340}
LONG_WORDS = "I really thought that you had the flush there. " * 4
GAME = ".felt .card, .seat > .bet, .plate b, #pot p, #pot li, .clock, #turn form > .button"
# What of the game lies under any of those, or off the screen.
HIDDEN = """([covers, game]) => {
    const boxes = (selector) => [...document.querySelectorAll(selector)]
        .map((it) => Object.assign(it.getBoundingClientRect(), { it })).filter((box) => box.width);
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
    return boxes(game)
        .filter((box) => box.bottom > innerHeight + 1 || boxes(covers).some((it) => meet(it, box)))
        .map(({ it }) => it.outerHTML);
}"""
# As the server would send it, from each seat in turn. Gives whether each showed, and what it hid.
FROM_EVERY_SEAT = f"""([list, line, game]) => [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((seat) => {{
    document.getElementById(list).innerHTML = line.replace("SEAT", seat);
    const detail = {{ message: {{ data: `id="${{list}}" hx-swap-oob="beforeend"` }} }};
    document.dispatchEvent(new CustomEvent("htmx:ws:after:message:incoming", {{ detail }}));
    const bubble = document.querySelector(`.bubble[data-from="${{seat}}"]`);
    return [bubble.checkVisibility(), ({HIDDEN})([".bubble", game])];
}})"""


def say(visitor, words):
    visitor.page.get_by_label("Say something").fill(words)
    visitor.button("Send").click()


def test_words_and_reactions_show_at_the_seat_unless_muted_or_turned_off(stage, visit):
    stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10))
    stage.open()
    ada, bob = visit("Ada").return_to("t"), visit("Bob", DESKTOP).return_to("t")
    bubble, own = bob.page.locator(".bubble"), ada.page.locator(".bubble")
    ada.button("Chat").click()
    ada.button("Good luck").click()
    expect(bob.page.locator('.bubble[data-from="1"][data-reaction=luck]')).to_be_visible()
    expect(bob.page.locator("#announcer")).to_contain_text("Ada: Good luck")
    expect(bubble).to_have_count(0)

    say(ada, "<b>hello</b>")
    expect(bubble.get_by_text("<b>hello</b>")).to_be_visible()
    expect(bubble).to_have_css("pointer-events", "none")
    bob.button("Mute Ada").click()
    expect(bob.button("Unmute Ada")).to_be_visible()
    assert bubble.count() == 0
    bob.button("Unmute Ada").click()
    expect(bob.button("Mute Ada")).to_be_visible()
    assert bubble.count() == 0

    bob.page.get_by_role("tab", name="Options").click()
    bob.page.get_by_text("At the seats", exact=True).click()
    for name in ("Reactions", "Chat bubbles"):
        bob.page.get_by_role("switch", name=name).click()
    ada.button("Wave").click()
    # Send takes the place of Wave, and would ignore a tap that came so soon.
    ada.page.get_by_label("Say something").fill("again")
    ada.page.keyboard.press("Enter")
    expect(own).to_contain_text("again")
    expect(bob.page.locator("#chat")).to_contain_text("again")
    assert (bubble.count(), "Wave" in bob.page.locator("#announcer").text_content()) == (0, False)


def test_at_a_crowded_table_neither_the_chat_nor_a_bubble_hides_the_game(stage, visit):
    hero = stage.deal("t", {f"Player{n}": 90_00 + n for n in range(10)}, (50, 100))
    stage.side_pots_then_bets(9_00)
    stage.open()
    player = visit(hero).return_to("t")
    page = player.page
    player.button("Chat").click()
    assert faults(player) == []
    lines = {
        "chat": f'<li data-from="SEAT"><p><b>Ada</b> <bdi>{LONG_WORDS}</bdi></p></li>',
        "reacted": '<li data-from="SEAT" data-reaction="wow">Ada</li>',
    }
    for screen in (PHONE, ON_ITS_SIDE):
        page.set_viewport_size(screen)
        assert page.evaluate(HIDDEN, [".sheet", GAME]) == []
        for where, line in lines.items():
            assert page.evaluate(FROM_EVERY_SEAT, [where, line, GAME]) == [[True, []]] * 10

    page.set_viewport_size(WITH_KEYBOARD)
    page.get_by_label("Say something").fill("half a thought")
    expect(page.locator(".room")).to_have_attribute("data-keyboard", "")
    assert page.evaluate(HIDDEN, [".sheet", GAME]) == []
    player.call()
    expect(page.get_by_label("Say something")).to_have_value("half a thought")
    page.set_viewport_size(PHONE)
    player.button("Hide").click()
    expect(player.button("Leave table")).to_be_visible()
