"""What scripts write and read, in a language whose words and marks are not English."""

import re

import pytest
from playwright.sync_api import expect

from poker.rules.cards import DECK
from poker.rules.counting import Counting
from poker.rules.units import DOLLARS, Unit
from poker.text.language import PSEUDO, offered
from poker.text.pseudo import stretched
from poker.text.words import words
from tests.rules.typed_amounts import BIG_BLIND, BY_LANGUAGE, LANGUAGES
from tests.server import ROOT

AMOUNTS = [0, 5, 2_50, 1000_00, 1234_56, 200_000, 1_234_567_89]
PAGE = """<meta charset="utf-8">
    <meta name="locale" content="{language.tag}" data-money-pattern="{pattern}"
        data-decimal-mark="{language.decimal_mark}" data-group-mark="{language.group_mark}">
    <i id="terms" data-unit="cents" data-big-blind="{big_blind}"></i>"""
READ_AND_WRITE = """async ([texts, amounts, bigBlind]) => {
    const { readAmount, writeBlinds } = await import("/static/js/tables/read-amount.js");
    const { formatAmount } = await import("/static/js/tables/amounts.js");
    return [
        texts.map((text) => readAmount(text, { isMoney: true, symbol: "$", bigBlind })),
        amounts.map(formatAmount),
        amounts.map((amount) => writeBlinds(amount, bigBlind)),
    ];
}"""
NAME_ALL = """() => {
    const { DECK, drawCard } = fairfelt.use("js/fairness/cards.js");
    return DECK.map((card) => drawCard(card).ariaLabel);
}"""


@pytest.mark.parametrize("tag", LANGUAGES)
def test_the_browser_reads_and_writes_amounts_as_the_server_does(browser, tag):
    language, column = LANGUAGES[tag], 1 + list(LANGUAGES).index(tag)
    pattern = language.with_symbol("{number}", "kr")
    html = PAGE.format(language=language, pattern=pattern, big_blind=BIG_BLIND)
    with browser.new_page() as page:
        page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=html))
        page.route(
            "**/static/**",
            lambda route: route.fulfill(path=ROOT / route.request.url.split("/", 3)[3]),
        )
        page.goto("http://127.0.0.1/")
        texts = [row[0] for row in BY_LANGUAGE]
        read, money, blinds = page.evaluate(READ_AND_WRITE, [texts, AMOUNTS, BIG_BLIND])
    counting = Counting(Unit("kr"), BIG_BLIND, language=language)
    assert read == [row[column] for row in BY_LANGUAGE]
    assert money == list(map(counting.write, AMOUNTS))
    assert blinds == list(map(counting._replace(in_blinds=True).write, AMOUNTS))


def test_a_turn_is_offered_typed_and_sent_in_the_pages_language(server, stage, visit):
    stage.deal("t", {"Ada": 9000_00, "Bob": 9000_00}, (50, 1_00))
    stage.open()
    page = visit("Ada", locale=PSEUDO.tag).sign_in(then="/tables/t").page
    field, button = page.locator(".sizer [name=amount]"), page.locator("#turn .raise")
    expect(field).to_have_value("2,50")
    expect(page.locator(".sizes button").first).to_have_text(re.compile(r"^2(,5)? BB$"))
    expect(page).to_have_title(re.compile(f"^{stretched('Your turn')} · "))

    field.fill("1,250")
    expect(button).to_have_text(stretched("Type an amount"))
    field.fill("1.250")
    expect(button).to_have_text(f"{stretched('Raise to')} {DOLLARS.write(1250_00, PSEUDO)}")
    button.click()
    expect(field).to_be_hidden()
    assert server.sql("SELECT verb, amount FROM actions") == [("raise", 1250_00)]
    expect(page.locator("#proof strong")).to_have_text(
        f"0 {stretched('hands verified on this device')}"
    )


def test_a_card_that_a_script_draws_is_named_as_the_server_names_it(server, visit):
    server.start()
    page = visit("Ada").page
    for language in (*offered(), PSEUDO):
        page.set_extra_http_headers({"Accept-Language": language.tag})
        page.goto("/fairness")
        assert page.evaluate(NAME_ALL) == [words(card.name, language) for card in DECK]
