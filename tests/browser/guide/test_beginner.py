"""Somebody's first hand, on a phone."""

import json
import random
import re

from playwright.sync_api import expect

from poker.rules.actions import Verb
from poker.rules.best_hand import best_hand, best_low
from poker.rules.cards import DECK, parse_cards
from poker.rules.games import GAMES, POT_LIMIT_OMAHA
from poker.rules.shuffle import deal_out
from poker.table.views.terms import hand_rules
from poker.text.words import words
from tests.browser.core import test_accessibility as axe
from tests.browser.home_games.test_home_game import host_a_game
from tests.browser.scenes import crowd
from tests.browser.tables.test_layout import BLINDS, SCREENS, faults

# The hints that would take a second line: alone, or a street's beside a turn's, with long values.
TOO_LONG = """() => {
    const [bar, line] = [document.getElementById("hint-lines"), document.createElement("p")];
    const all = [...document.querySelector(".hint-words").content.children];
    const named = (names) => all.filter((it) => names.split(" ").includes(it.dataset.hint));
    const pairs = named("ownCards blind flop turn river").flatMap((street) =>
        named("free costs costsAll deciding").map((turn) => [street, turn]));
    bar.append(line);
    const long = [...all.map((it) => [it]), ...pairs].filter((parts) => {
        line.innerHTML = parts.map((it) => it.outerHTML).join(" ");
        for (const slot of line.querySelectorAll("slot")) {
            slot.textContent = slot.name === "name" ? "W".repeat(20) : "$88,888.88";
        }
        return line.offsetHeight > 20;
    });
    line.remove();
    return long.map((parts) => parts.map((it) => it.textContent).join(" "));
}"""
BEST_FIVES = """(deals) => deals.map((deal) => {
    const { bestFive, bestLow } = fairfelt.use("js/help/best-five.js");
    return { ...bestFive(...deal), low: bestLow(...deal)?.cards };
})"""


def hints(visitor):
    return visitor.page.get_by_role("note", name="Hints")


def turn_hints_on(visitor):
    visitor.button("Options").click()
    visitor.page.get_by_label("New to poker?").check()
    visitor.page.locator(".sheet [data-closes-sheet]").first.click()


def read_on(visitor, to):
    """Taps Next until the lesson says this."""
    lesson = visitor.page.locator("#lesson")
    while to not in (said := lesson.inner_text()):
        visitor.button("Next").click()
        expect(lesson).not_to_have_text(said)


def test_a_visitor_finishes_the_practice_hand_joins_by_link_and_plays_with_hints(server, visit):
    server.start()
    ada, link = host_a_game(visit)
    ada.button("Hide").click()
    ada.buy_in("10")
    sam = visit("Sam")
    page = sam.page
    page.goto(link)
    page.get_by_role("link", name="Try a practice hand").click()
    expect(sam.region("Table")).to_contain_text("they follow a script")
    page.route(re.compile("step=1"), lambda route: route.abort(), times=1)
    sam.button("Next").click()
    expect(page.get_by_text("The site did not answer")).to_be_visible()
    sam.button("Next").click()
    expect(sam.region("Table")).to_contain_text("Everyone has 1,000")
    read_on(sam, "Your turn")
    assert sam.cards("Your cards") == ["Ace of hearts", "Queen of hearts"]
    assert faults(sam, SCREENS[1::-1]) == {}
    sam.button("2.5 BB").click()
    sam.button("Raise to 25").click()
    expect(sam.region("Table")).to_contain_text("You raise to 25")
    sam.button("Help").click()
    own = page.get_by_role("complementary", name="Help").locator("[aria-current]")
    expect(own).to_contain_text("High card Yours")
    read_on(sam, "Your turn")
    expect(own).to_contain_text("Pair Yours")
    page.reload()
    sam.raise_to("975")
    read_on(sam, "That is a whole hand")
    expect(sam.region("Table")).to_contain_text("Visitor wins 2,005")
    assert faults(sam, SCREENS[1::-1]) == {}

    page.get_by_role("link", name="Back to your invite").click()
    page.get_by_label("Your name").fill("Sam")
    page.get_by_label("I am 18 or older").check()
    expect(page.get_by_label("New to poker?")).to_be_checked()
    sam.button("Join game").click()
    expect(hints(sam)).to_contain_text("Sit here takes a seat")
    sam.buy_in("10")
    ada.button("Start game").click()
    expect(hints(sam)).to_contain_text("Blinds are forced bets. Ada is deciding.")
    expect(hints(ada)).to_be_hidden()
    expect(sam.box("Call any")).to_be_disabled()
    sam.box("Call any").click(force=True)
    expect(hints(sam)).to_contain_text("Call any is off with hints")
    ada.call()
    expect(hints(sam)).to_contain_text("Staying in is free.")
    expect(ada.box("Call any")).to_be_enabled()
    sam.button("Fold").click()
    expect(hints(sam)).to_contain_text("After a fold you cannot win.")
    sam.button("Keep cards").click()
    sam.check()
    expect(hints(sam)).to_contain_text("Flop: 3 shared cards. Staying in is free.")
    sam.button("Pot").click()
    expect(hints(sam)).to_contain_text("That is a share of the pot.")
    sam.raise_to("1")
    ada.button("Fold").click()
    expect(hints(sam)).to_contain_text("The last one in wins")


def test_help_and_hints_at_a_crowded_omaha_table_leave_the_cards_and_the_turn_free(stage, visit):
    name = stage.deal("t", crowd("o", 9), BLINDS, game=POT_LIMIT_OMAHA)
    while stage.wait_for_turn().seat != stage.hero:
        stage.act(Verb.CALL)
    stage.act(Verb.CHECK)
    stage.act(Verb.BET, 2000_00)
    hand = stage.table.play.hand
    best = best_hand(POT_LIMIT_OMAHA, hand.player(stage.hero).hole, hand.board)
    stage.open()
    hero, asked = visit(name), []
    page = hero.page
    page.on("request", lambda request: asked.append(request.url))
    hero.return_to("t")
    call = hero.button(re.compile("^Call "))
    place, help = call.bounding_box(), page.get_by_role("complementary", name="Help")
    assert hero.button("Help").bounding_box()["y"] > place["y"] - 145  # no room is kept for hints
    assert not [url for url in asked if re.search("/learn|help.js|inside.css|notifications", url)]

    page.route("**/learn/help", lambda route: route.abort(), times=1)
    page.route("**/joined/help.js", lambda route: route.abort(), times=1)
    hero.button("Help").click()
    hero.button("Try again").click()
    own = help.locator("[aria-current]")
    expect(own).to_contain_text(f"{words(best.category_name)} Yours")
    expect(own).to_be_in_viewport(ratio=1)
    expect(own.get_by_role("img")).to_have_count(5)
    expect(help.get_by_text("exactly two of your cards")).to_be_visible()
    covered = help.get_by_role("group", name="On the table")
    expect(covered).to_contain_text(page.locator("#pot p").inner_text())
    expect(covered).to_be_in_viewport(ratio=1)
    copies = covered.get_by_role("img").evaluate_all("(all) => all.map((it) => it.dataset.card)")
    assert copies == [*map(str, hand.board)]
    top = help.bounding_box()["y"]
    page.locator(".room .banners").evaluate("(it) => { it.style.height = '100px' }")
    assert help.bounding_box()["y"] == top  # banners take no room from the rankings
    page.locator(".room .banners").evaluate("(it) => { it.style.height = '' }")
    found = axe.faults(hero)
    hero.button("Options").click()
    page.get_by_label("New to poker?").check()
    expect(hints(hero)).to_contain_text("Staying costs $2,000.00.")
    hero.button("Hide").click()
    assert (call.bounding_box(), page.evaluate(TOO_LONG)) == (place, [])
    assert faults(hero, SCREENS[::-1]) == {}

    page.evaluate("document.documentElement.toggleAttribute('data-positions')")
    hero.region("Table").get_by_text("LJ", exact=True).click()
    expect(help.locator("[data-tapped]")).to_have_text(re.compile("^LJThe lojack[^.]*.$"))
    on_screen = help.locator("[data-on-screen] dt").all_inner_texts()
    assert {"1/3, 1/2, 3/4", "Call", "PL", "Stack", "UTG+1, UTG+2, UTG+3"} <= {*on_screen}
    assert not {"Muck", "Call any", "Sit out", "K, M"} & {*on_screen}
    assert help.bounding_box()["height"] + 44 <= hero.region("Your cards").bounding_box()["y"]
    page.get_by_label("Find a word").fill("offl")
    expect(help.get_by_role("term")).to_have_text(["Offline"])
    assert found + axe.faults(hero) == []

    # Help works out the player's hand by itself. Short decks bring up the rare ones.
    shuffler, deals = random.Random(1), []
    games = [GAMES[code] for code in ("NT", "PO", "PO/8", "PO5/8", "NS")]
    for cards in (
        DECK,
        DECK[32:],
        DECK[:32] + DECK[48:],
        DECK[:16] + DECK[48:],
        DECK[::4] + DECK[1::4],
    ):
        for game in games * 250:
            if len(deck := [card for card in cards if card in game.deck]) >= 10:
                (hole,), rest = deal_out(tuple(shuffler.sample(deck, 10)), 1, game.hole_cards)
                deals.append((game, hole, rest[: shuffler.choice((3, 4, 5, 5))]))
    asked = [[[*map(str, a)], [*map(str, b)], hand_rules(game)._asdict()] for game, a, b in deals]
    answers = json.loads(
        page.evaluate(
            f"(text) => JSON.stringify(({BEST_FIVES})(JSON.parse(text)))", json.dumps(asked)
        )
    )
    for deal, answer in zip(deals, answers, strict=True):
        game, best, low = deal[0], best_hand(*deal), best_low(*deal)
        five = parse_cards("".join(answer["cards"]))
        assert (answer["kind"], game.high.place(five)) == (best.category, best.place)
        own_low = "low" in answer and game.low.place(parse_cards("".join(answer["low"])))
        assert own_low == (low.place if low else False)
    assert len({answer["kind"] for answer in answers}) == 10
