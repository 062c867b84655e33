"""The card room's controls, as players meet them."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import LONG, STILL
from tests.browser.visitor import DESKTOP
from tests.cli.remote import Remote
from tests.server import BRISK, FAIRFELT


@pytest.fixture
def pair(stage, visit):
    """A full table for two at 5¢/10¢, with Ada to act."""
    stage.deal("t", {"Ada": 1000, "Bob": 600}, (5, 10))
    stage.sign_up("Cy")
    stage.open()
    return visit("Ada").return_to("t"), visit("Bob").return_to("t")


def test_an_advance_action_shows_in_both_tabs_and_is_played_in_turn(pair, visit):
    ada, bob = pair
    other_device = visit("Bob", DESKTOP).return_to("t")
    bob.box("Check").click()
    expect(other_device.box("Check")).to_be_checked()
    other_device.box("Call any").click()
    expect(bob.box("Check")).not_to_be_checked()
    bob.page.reload()
    expect(bob.box("Call any")).to_be_checked()

    ada.raise_to("0.80")
    expect(ada.card_images("Board")).to_have_count(3)
    expect(ada.region("Table")).to_contain_text("Pot $1.60")
    assert other_device.cards("Your cards") == bob.cards("Your cards")
    other_device.check()
    expect(bob.button("Check")).to_be_hidden()


def test_a_top_up_during_a_hand_waits_for_its_end_and_the_loser_shows_by_choice(
    server, stage, visit
):
    stage.deal("t", {"Ada": 1000, "Bob": 600}, (5, 10), replace(STILL, results_after_folds=LONG))
    stage.open()
    ada, bob = visit("Ada").return_to("t"), visit("Bob").return_to("t")
    bob.button("Add chips").click()
    bob.page.get_by_label("Top-up").fill("4.10")
    bob.button("Top up").click()
    expect(bob.region("Table")).to_contain_text("$4.10 joins your stack after this hand")
    expect(ada.region("Table")).to_contain_text("Bob $5.90")

    folded = ada.cards("Your cards")
    ada.button("Fold").click()
    expect(ada.region("Table")).to_contain_text("Bob $10.00")
    expect(bob.page.get_by_text("maximum. $0.15 went to your balance.")).to_be_visible()
    ada.button("Show cards").click()
    for card in folded:
        expect(bob.region("Table").get_by_role("img", name=card)).to_be_visible()
    assert server.audit().returncode == 0


def test_chat_is_text_is_counted_while_closed_and_can_be_muted(pair):
    ada, bob = pair
    words, field = '<img src=x onerror="alert(1)"> & more', ada.page.get_by_label("Say something")
    ada.button("Chat").click()
    field.fill(words)
    field.press("Enter")
    expect(field).to_have_value("")
    expect(bob.button("Chat")).to_have_attribute("data-unread", "1")
    bob.button("Chat").click()
    messages = bob.page.get_by_role("log", name="Messages")
    expect(messages).to_contain_text(f"Ada {words}")
    bob.button("All messages").click()
    bob.button("Mute Ada").click()
    expect(messages).not_to_contain_text("Ada")
    bob.button("Unmute Ada").click()
    expect(messages).to_contain_text(words)


def test_the_next_on_the_waiting_list_is_called_from_another_page_to_the_held_seat(pair, visit):
    ada, bob = pair
    cy = visit("Cy").sign_in(then="/tables/t")
    cy.button("Join waiting list").click()
    expect(cy.region("Table")).to_contain_text("You are 1st on the waiting list")
    expect(bob.region("Table")).to_contain_text("1 watching 1 waiting")
    cy.page.goto("/rules")
    ada.fold_and_leave()
    cy.page.get_by_role("link", name=re.compile("A seat at Royal is yours for")).click()
    expect(bob.region("Table")).to_contain_text("Held for Cy")
    cy.buy_in("5")
    expect(cy.card_images("Your cards")).to_have_count(2)


def test_a_newcomer_chooses_between_posting_and_waiting_and_is_told_how_long(server, visit):
    server.set_timing(**BRISK | {"before_hand": 4}, decision=120)
    server.start()
    players = [Remote(server, name) for name in ("Ada", "Bob", "Dee")]
    pages = [player.connect().keep_open() for player in players]
    for player, seat in zip(players, (1, 3, 5), strict=True):
        player.submit(f"/tables/nl10/seats/{seat}", amount="10")
    Remote(server, "Eve").connect().wait_for("Hand 1")

    cy = visit("Cy").sign_up().open_table()
    cy.button("Sit here").first.click()
    cy.page.get_by_role("dialog").get_by_label("Wait for big blind").check()
    cy.button("Buy in").click()
    expect(cy.page.get_by_role("dialog")).to_be_hidden()  # the socket may be ahead of the reply
    expect(cy.region("Table")).to_contain_text("waiting for the big blind. You join after 1 more")
    cy.box("Wait for big blind").click()
    expect(cy.region("Table")).to_contain_text("You will be dealt the next hand, posting 10¢.")
    for page in pages:
        page.wire.close()


def test_the_demo_seats_two_players_side_by_side_and_ticks_each_hand(server, visit):
    server.start(command=(FAIRFELT, "demo"), has_instance=False)
    page = visit("both", DESKTOP).page
    page.goto("/demo")
    ada, bob = (page.frame_locator(f"[title^={name}]") for name in ("Ada", "Bob"))
    ada.get_by_role("button", name="Call $0.05").click()
    bob.get_by_role("button", name="Raise to $0.25").click()
    ada.get_by_role("button", name="Fold").click()
    expect(bob.get_by_role("region", name="Table")).to_contain_text("Bob wins $0.20")
    # On a busy machine, the first deal can come before the pages have loaded.
    bob.get_by_role("button", name="Fold").click()
    expect(ada.get_by_role("region", name="Table")).to_contain_text("Ada wins $0.10")
    expect(bob.get_by_role("img", name="Verified on this device")).to_be_visible()
