"""The player card and the picker, as a player uses them."""

import re

from playwright.sync_api import expect

from poker.services.people.upload_limits import MOST_BYTES
from tests.services.people.files import phone_photo


def test_the_card_makes_way_for_a_turn_and_the_rest_of_the_note_presses_nothing(stage, visit):
    name = stage.deal("duel", {"Ada": 10_00, "Bob": 10_00}, (5, 10))
    other = "Ada" if name == "Bob" else "Bob"
    stage.open()
    hero, rival = (visit(each).return_to("duel") for each in (name, other))
    page, card = hero.page, hero.page.get_by_role("dialog")
    note, face = card.get_by_label("Private note"), hero.button(f"Player card of {other}")
    face.click()
    note.fill("Raises the")
    card.get_by_label("Red", exact=True).check()
    hero.button("Mute").click()
    expect(hero.button("Unmute")).to_be_focused()
    hero.button("Close").click()
    face.click()
    expect(note).to_have_value("Raises the")
    expect(card.get_by_text("not saved yet")).to_be_visible()

    note.click()
    page.evaluate("""() => document.getElementById("dialog").addEventListener("close", () => {
      const fold = document.querySelector("[aria-keyshortcuts=F]");
      fold.removeAttribute("aria-disabled");
      fold.addEventListener("click", () => { window.folded = true; });
      document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "f", bubbles: true}));
    }, {once: true})""")
    rival.raise_to("0.30")
    expect(card).to_be_hidden()
    expect(page.locator(".seat-note[data-colour=red]")).to_have_text("Raises the")
    assert page.evaluate("window.folded") is None

    face.click()  # in one's own turn, it stays
    expect(hero.button("It is your turn. Back to the table")).to_be_visible()
    note.fill("Raises the button")
    hero.button("Save").click()
    expect(card).to_be_hidden()
    expect(page.locator(".seat-note[data-colour=red]")).to_have_text("Raises the button")

    hero.call()
    hero.check()
    hero.button(f"Player card of {name}").click()
    card.get_by_label("Shark").check()
    hero.button("Save").click()
    expect(card).to_be_hidden()
    seen = rival.button(f"Player card of {name}").locator("img")
    expect(seen).to_have_attribute("src", re.compile("shark.svg"))


def test_choosing_uploading_and_removing_on_the_account_page(server, visit, tmp_path):
    def file_of(content):
        """On disk, since Playwright takes seconds to hand a browser a large buffer."""
        (path := tmp_path / f"{len(content)}.jpg").write_bytes(content)
        return path

    server.start()
    ada = visit("Ada").sign_up()
    page, picker = ada.page, ada.page.get_by_role("dialog")
    own = page.locator("#own-face img")
    page.goto("/account")
    ada.button("Change picture").click()
    picker.get_by_label("Robot").check()
    picker.get_by_label("Pink").check()
    expect(picker.locator(".who img[src$='robot.svg'][data-ground=pink]")).to_be_visible()
    ada.button("Save").click()
    expect(picker).to_be_hidden()
    expect(own).to_have_attribute("src", re.compile("robot.svg"))

    ada.button("Change picture").click()
    field = picker.get_by_label("Upload a picture")
    field.set_input_files(file_of(bytes(MOST_BYTES + 1)))
    expect(picker.get_by_role("alert")).to_contain_text("at most 20 MB")
    page.route("**/upload?*", lambda route: route.abort(), times=1)
    field.set_input_files(file_of(b"Dear Sir"))
    expect(picker.get_by_role("alert")).to_contain_text("No answer came")
    field.set_input_files(file_of(b"Dear Sir"))
    expect(picker.get_by_role("alert")).to_contain_text("not a picture")
    field.set_input_files(file_of(phone_photo() + bytes(3 * 2**20)))
    expect(picker.get_by_text("Your upload is saved.")).to_be_visible()
    expect(own).to_have_js_property("naturalWidth", 256)

    ada.button("Remove").click()
    expect(picker.get_by_text("Remove your upload?")).to_be_visible()
    ada.button("Remove").click()
    expect(own).to_have_attribute("src", re.compile("robot.svg"))
