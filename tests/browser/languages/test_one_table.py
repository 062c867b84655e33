"""Friends who read different languages play one home game, from the invitation to settling up."""

import json

import pytest
from playwright.sync_api import expect

from poker.text.amount import Amount
from poker.text.message import Message
from poker.text.words import words
from tests.browser.languages.reader import Reader, foreign_words, overflow, report
from tests.server import BRISK

NAMES = "Fairfelt Ada Bob Cy Chrome Linux"
SAID = "Viel Glück, amigos"
TYPED = {",": ("20,00", "2,50"), ".": ("20.00", "2.50")}  # by the decimal mark
PAUSES = BRISK | {"results_after_showdown": 5}  # time to read three screens


def shorten_pauses(server):
    """A host cannot set them, and a table reads them only at a start."""
    server.kill()
    server.sql("UPDATE tables SET timing = json_patch(timing, ?)", json.dumps(PAUSES))
    server.start()


@pytest.mark.parametrize("locales", [("de-AT", "es-MX", "en-US"), ("fr-CA", "en-XA", "pt-BR")])
def test_three_languages_play_to_a_showdown_and_settle_up(server, visit, locales):
    server.start()
    ada, bob, cy = everyone = [
        Reader(visit(name, locale=locale), locale)
        for name, locale in zip(("Ada", "Bob", "Cy"), locales, strict=True)
    ]
    game = words(Message("hosts_game", name="Ada"), ada.language)
    found = {}

    def look(moment, *readers):
        for each in readers or everyone:
            expect(each.page.locator("html")).to_have_attribute("lang", each.language.tag)
            foreign = foreign_words(each.visitor, f"{NAMES} {game} {SAID}")
            if faults := foreign + overflow(each.visitor):
                found[moment, each.language.tag] = faults

    ada.visitor.sign_up().page.goto("/games/new")
    look("the form", ada)
    ada.button("Create game").click()
    link = ada.page.locator("#invite-link").input_value()
    look("inviting", ada)
    shorten_pauses(server)
    ada.page.reload()
    for guest in bob, cy:
        guest.page.goto(link)
        look("the invitation", guest)
        guest.field("Your name").fill(guest.visitor.name)
        guest.field("I am 18 or older").check()
        guest.button("Join game").click()
    for each in everyone:
        each.button("Sit here").first.click()
        each.field("Buy-in", "at a cash table").fill(TYPED[each.language.decimal_mark][0])
        look("buying in", each)
        each.button("Buy in").click()
        expect(each.button("Leave table")).to_be_enabled()
    bob.button("Chat").first.click()
    bob.page.locator("#chat-panel [name=text]").fill(SAID)
    bob.page.keyboard.press("Enter")
    ada.button("Start game").click()

    ada.page.locator(".sizing [name=amount]").fill(TYPED[ada.language.decimal_mark][1])
    look("the first turn")
    ada.page.locator("#turn .raise").click()
    for each in everyone:
        raised = Message("acts.raise", name="Ada", amount=Amount(2_50, "$"))
        expect(each.page.locator("#log-panel")).to_contain_text(words(raised, each.language))
    ada.button("Game", "this home game").first.click()
    ada.button("End game").click()
    end = ada.button("End and settle up")
    expect(end).to_be_visible()
    look("ending", ada)
    end.click()
    for each in bob, cy, *[bob, cy, ada] * 3:
        button = each.page.locator("#turn .call").element_handle()
        button.click()
        button.wait_for_element_state("hidden")
    for each in everyone:
        expect(each.page.locator("#result")).not_to_be_empty()
    look("the showdown")

    nets = []
    for each in everyone:
        expect(each.button("Copy as text")).to_be_visible(timeout=30_000)
        look("settling up", each)
        nets.append(each.page.locator("#ledger tbody .net").all_inner_texts())
        assert each.language.amount(Amount(60_00, "$")) in each.page.locator("#ledger").inner_text()
    digits = [["".join(filter(str.isdigit, net)) for net in each] for each in nets]
    assert digits[0] == digits[1] == digits[2]
    # Unless all three tied, there is something to pay, and the host can tick it off.
    for number in range(ada.button("Received", "payment").count()):
        ada.button("Received", "payment").nth(number).click()
        for each in everyone:
            expect(each.page.locator(".debt.done")).to_have_count(number + 1)
    look("paid")
    assert not found, report(found)
