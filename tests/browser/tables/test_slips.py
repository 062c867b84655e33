"""A double tap counts once, and keys do what their player means."""

from playwright.sync_api import expect

from tests.browser.home_games.test_home_game import host_a_game, join_by
from tests.browser.visitor import DESKTOP

PRESS = """(options) => document.activeElement.dispatchEvent(
    new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...options }))"""
# The second tap lands as soon as the next request is under the finger.
TAP_AGAIN = """([x, y]) => document.addEventListener("htmx:ws:after:message:incoming", () => {
    const button = document.elementFromPoint(x, y);
    if (window.hasTapped || !button.form?.textContent.includes("Cy")) return;
    window.hasTapped = true;
    button.dispatchEvent(new MouseEvent("click",
        { bubbles: true, cancelable: true, detail: 2, clientX: x, clientY: y }));
})"""
TWO_FORMS = """() => {
    const form = (id) => `<form method="post" action="/${id}"><button>Confirm</button></form>`;
    document.querySelector("main").innerHTML = form(1) + form(2);
    window.sent = [];
    document.addEventListener("submit", (event) => {
        event.preventDefault();
        sent.push(event.target.getAttribute("action"));
        event.target.remove();
    });
}"""


def test_a_double_tap_on_approve_approves_one_request(server, visit):
    server.start()
    ada, link = host_a_game(visit)
    ada.box("Approve buy-ins").click()
    ada.button("Hide").click()
    bob, cy = visit("Bob"), visit("Cy")
    for guest in (bob, cy):
        join_by(link, guest)
        guest.button("Sit here").first.click()
        guest.button("Buy in").click()
        expect(guest.page.get_by_text("to approve your")).to_be_visible()
    expect(ada.page.get_by_text("1 more waiting")).to_be_visible()
    box = ada.button("Approve").bounding_box()
    ada.page.evaluate(TAP_AGAIN, [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    ada.button("Approve").click()

    ada.page.wait_for_function("() => window.hasTapped")
    expect(bob.button("Leave table")).to_be_enabled()
    expect(ada.button("Approve")).to_be_enabled()
    expect(cy.page.get_by_text("to approve your")).to_be_visible()


def test_on_any_page_a_button_that_slides_under_a_double_tap_is_not_pressed(server, visit):
    server.start()
    page = visit("Ada").page
    page.goto("/login")
    page.evaluate(TWO_FORMS)
    page.get_by_role("button", name="Confirm").first.dblclick()
    assert page.evaluate("sent") == ["/1"]
    page.get_by_role("button", name="Confirm").click()
    assert page.evaluate("sent") == ["/1", "/2"]


def test_keys_obey_composition_and_work_on_other_layouts(stage, visit):
    stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10))
    stage.open()
    ada = visit("Ada", DESKTOP).return_to("t")
    expect(ada.button("Fold")).to_be_enabled()
    chat = ada.page.get_by_label("Say something")

    ada.page.evaluate(PRESS, {"key": "\u0435", "code": "KeyT"})  # Russian
    expect(chat).to_be_focused()
    for composing in ({"isComposing": True}, {"keyCode": 229}):  # the second is Safari's way
        ada.page.evaluate(PRESS, {"key": "Escape", "code": "Escape"} | composing)
        expect(chat).to_be_focused()
    ada.page.keyboard.press("Escape")

    least = ada.amount.input_value()
    expect(ada.button("3 BB")).to_be_enabled()
    ada.page.evaluate(PRESS, {"key": '"', "code": "Digit3"})  # French
    expect(ada.amount).not_to_have_value(least)
    ada.page.evaluate(PRESS, {"key": "u", "code": "KeyF"})  # Dvorak, where F is elsewhere
    ada.page.evaluate(PRESS, {"key": "\u0441", "code": "KeyC"})
    expect(ada.button("Fold")).to_be_hidden()
    assert "Ada calls" in ada.page.locator("#log").text_content()
