"""A night among friends, from the form to the settle-up, on three phones."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.core.test_accessibility import faults

COUNT_TAPS = """addEventListener("click", ({ isTrusted }) => {
    if (isTrusted) sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
}, true)"""


def host_a_game(visit):
    """Returns the host, with the invitation open, and its link."""
    ada = visit("Ada", permissions=["clipboard-read", "clipboard-write"]).sign_up()
    ada.page.get_by_role("link", name="Host a home game").click()
    ada.button("Create game").click()
    expect(ada.page.get_by_text("Friends cannot reach this link")).to_be_in_viewport()
    return ada, ada.copy("Copy")


def join_by(link, guest, earlier_name=None):
    guest.page.goto(link)
    expect(guest.page.get_by_label("Your name")).to_be_focused()
    guest.page.keyboard.type(guest.name)
    if earlier_name:
        asked = guest.page.get_by_label("Played with this group before?")
        asked.select_option(f"Yes, as {earlier_name}")
    guest.box("I am 18 or older").click()
    guest.button("Join game").click()


def take_a_seat_by(link, guest):
    """Returns how many taps that took."""
    guest.context.add_init_script(COUNT_TAPS)
    join_by(link, guest)
    guest.button("Sit here").first.click()
    guest.button("Buy in").click()
    expect(guest.button("Leave table")).to_be_enabled()
    return int(guest.page.evaluate("sessionStorage.taps"))


def ledger(visitor):
    rows = visitor.region("Ledger").get_by_role("row").all_inner_texts()
    return [row.split() for row in rows[1:]]


def test_a_guest_on_a_new_phone_gets_their_seat_back_once_the_host_agrees(server, visit):
    server.start()
    ada, link = host_a_game(visit)
    old_phone, new_phone = visit("Bob"), visit("Bob")
    take_a_seat_by(link, old_phone)

    join_by(link, new_phone)
    new_phone.button("That’s me: ask the host").click()
    expect(new_phone.page.get_by_role("heading", name="Waiting for the host")).to_be_visible()
    new_phone.context.set_offline(True)
    expect(new_phone.page.get_by_text("No answer yet")).to_be_in_viewport()
    new_phone.context.set_offline(False)
    ada.button("Hide").click()
    ada.button("Approve").click()

    expect(new_phone.button("Leave table")).to_be_enabled()
    expect(old_phone.region("Table")).to_be_hidden()


def test_from_creating_a_game_to_a_settle_up_that_is_right_to_the_cent(server, visit):
    server.start()
    ada, link = host_a_game(visit)
    bob, cy = visit("Bob"), visit("Cy")
    ada.buy_in("20")

    assert [take_a_seat_by(link, guest) for guest in (bob, cy)] == [4, 4]
    expect(bob.page.get_by_text("Waiting for Ada to start the game")).to_be_visible()
    ada.button("Game").click()
    ada.box("Approve buy-ins").click()
    ada.button("Start game").click()
    ada.raise_to("1.37")

    expect(bob.button("Fold")).to_be_visible()
    ada.button("Pause").click()
    expect(bob.region("Table")).to_contain_text("Paused by the host")
    expect(bob.button("Fold")).to_be_hidden()
    cy.button("Add chips").click()
    cy.page.get_by_label("Top-up").fill("12.34")
    cy.button("Top up").click()
    expect(cy.page.get_by_text("Waiting for Ada to approve your $12.34")).to_be_visible()
    ada.button("Hide").click()
    ada.button("Approve").click()
    ada.button("Resume").click()
    bob.raise_to("4.21")

    ada.button("Game").click()
    assert ledger(ada)[-1] == ["Total", "$72.34", "$0.00", "$72.34", "$0.00"]
    assert faults(ada) == []
    ada.button("End game").click()
    ada.button("End and settle up").click()
    expect(cy.page.get_by_text("This is the last hand")).to_be_visible()
    for folds in (cy, ada):
        folds.button("Fold").click()

    for visitor in (bob, cy, ada):
        expect(visitor.button("Copy as text")).to_be_visible()
        assert ledger(visitor) == [
            ["Bob", "$20.00", "$21.87", "+$1.87"],
            ["Cy", "$32.34", "$31.84", "−$0.50"],
            ["Ada", "$20.00", "$18.63", "−$1.37"],
            ["Total", "$72.34", "$72.34", "$0.00"],
        ]
    assert ada.copy("Copy as text").splitlines() == [
        "Ada’s game, night 1",
        "Ada pays Bob $1.37",
        "Cy pays Bob $0.50",
    ]
    with cy.page.expect_download() as download:
        cy.page.get_by_role("link", name="Download CSV").click()
    rows = [line.split(",") for line in Path(download.value.path()).read_text().splitlines()]
    assert [(row[0], row[-1]) for row in rows[1:]] == [
        ("Ada", "-137"),
        ("Bob", "187"),
        ("Cy", "-50"),
    ]

    assert faults(ada) == []

    ada.button("Reopen game").click()
    expect(ada.button("Start game")).to_be_visible()
    expect(bob.page.get_by_role("link", name="Go to the table")).to_be_visible()
    assert ada.balance() == "$1,000.00"
    assert server.audit().returncode == 0


def test_a_guest_who_was_approved_while_away_takes_the_seat_on_coming_back(server, visit):
    server.start()
    ada, link = host_a_game(visit)
    ada.box("Approve buy-ins").click()
    ada.button("Hide").click()
    join_by(link, bob := visit("Bob"))
    bob.button("Sit here").first.click()
    bob.button("Buy in").click()
    expect(bob.page.get_by_text("Waiting for Ada to approve")).to_be_visible()
    bob.page.goto("/healthz")
    expect(ada.page.locator("#members")).to_contain_text("Guest · Away")

    ada.button("Approve").click()
    expect(ada.page.get_by_text("Bob is away from the table")).to_be_visible()
    bob.page.goto(link)
    bob.button("Take seat").click()
    expect(bob.button("Leave table")).to_be_enabled()
