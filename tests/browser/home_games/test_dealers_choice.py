"""Six phones play dealer's choice through every game, and each checks every hand."""

import re
import sys
from itertools import count, takewhile

from playwright.sync_api import expect

from poker.rules.games import GAMES
from poker.rules.sealed_deck import SealedDeck
from poker.rules.shuffle import deal_out
from poker.text.words import words
from tests.browser.checking import held_seed, verified
from tests.browser.home_games import known_secrets
from tests.browser.home_games.test_home_game import join_by
from tests.server import ROOT, fairfelt
from tests.simulation.reckoning import HI_LO, ranked

IN_TURN = [*GAMES.values()]
QUARTERED = GAMES["PO5/8"]
# What comes and goes by itself is noted as it does, since a busy machine could miss it.
NOTE_WHAT_SHOWS = """window.seen = new Set();
new MutationObserver(() => {
    for (const each of document.querySelectorAll("#result p, #plaque a")) {
        seen.add(each.textContent.replace(/\\s+/g, " ").trim());
    }
}).observe(document, { childList: true, subtree: true, characterData: true });"""


def gather(visit):
    phones = [visit("Ada", permissions=["clipboard-read", "clipboard-write"]).sign_up()]
    phones += map(visit, ("Bo", "Cy", "Di", "Ed", "Flo"))
    for phone in phones:
        phone.context.add_init_script(NOTE_WHAT_SHOWS)
    ada, page = phones[0], phones[0].page
    page.get_by_role("link", name="Host a home game").click()
    page.get_by_text("More games, or a mix").click()
    page.get_by_role("radio", name="Dealer’s choice").check()
    ada.button("All games").click()
    page.get_by_label("Hands per game").fill("1")
    page.get_by_text("More options").click()
    page.get_by_role("radio", name="Off").check()  # six browsers are slow
    ada.button("Create game").click()
    link = ada.copy("Copy")
    page.keyboard.press("Escape")
    ada.buy_in("20")
    for guest in phones[1:]:
        join_by(link, guest)
        guest.buy_in("20")
    return phones


def pick(phone, game):
    phone.button(re.compile("Pick a game")).click()
    name = phone.page.get_by_text(words(game.name), exact=True)
    phone.page.locator("#mix button").filter(has=name).click()
    expect(phone.button(re.compile("Your pick")).first).to_be_visible()


def fresh_seeds(phones, used):
    for seat, phone in enumerate(phones, 1):
        expect(held_seed(phone.page)).not_to_have_text(used.get(seat, "none"))
    return {seat: held_seed(phone.page).text_content() for seat, phone in enumerate(phones, 1)}


def is_quartered(deck):
    """One wins high, and two others tie for low."""
    holes, stub = deal_out(deck, 6, QUARTERED.hole_cards)
    halves = [[ranked(kind, hole, stub[:5]) for hole in holes] for kind in HI_LO]
    high, low = (
        {n for n, hand in enumerate(hands) if hand and hand == max(filter(None, hands))}
        for hands in halves
    )
    return (len(high), len(low), high & low) == (1, 2, set())


def steer(phone, seeds):
    """As only a seat in league with the server could: by its own words, until the deck suits."""
    page = phone.page
    seal = page.locator("[data-next-deal]").text_content()
    [deck] = (x for x in map(SealedDeck.of, known_secrets.SECRETS) if str(x.commitment) == seal)
    phone.button("Options").click()
    page.get_by_role("tab", name="Fairness").click()
    for attempt in takewhile(lambda _: not is_quartered(deck.deck(seeds)), count()):
        page.get_by_label("Your own words").fill(f"try {attempt}:")
        page.keyboard.press("Enter")
        expect(held_seed(page)).to_contain_text(f"try {attempt}:")
        seeds[1] = held_seed(page).text_content()
    page.keyboard.press("Escape")


def play_to_a_showdown(from_the_button, do_all_stay):
    button, small, big, *early = from_the_button
    for phone in (*early, button):
        phone.call() if do_all_stay else phone.fold()
    small.call()
    big.check()
    for _ in ("flop", "turn", "river"):
        for phone in (small, big, *early, button) if do_all_stay else (small, big):
            phone.check()


def test_six_phones_play_every_game_quarter_a_pot_and_verify_every_hand(server, visit, tmp_path):
    server.start((sys.executable, "-m", known_secrets.__name__), cwd=ROOT)
    ada, *_ = phones = gather(visit)
    pick(ada, IN_TURN[1])
    seeds = fresh_seeds(phones, {})
    ada.button("Start game").click()

    for index, game in enumerate(IN_TURN):
        for phone in phones:
            expect(phone.page.locator("#deal")).to_have_text(f"Hand {index + 1}")
            expect(phone.page.get_by_role("heading", level=1)).to_contain_text(
                words(game.short_name)
            )
            expect(phone.card_images("Your cards")).to_have_count(game.hole_cards)
        seeds = fresh_seeds(phones, seeds)
        for coming in IN_TURN[index + 1 : index + 2]:
            expect(ada.region("Game in play")).to_contain_text("Next:")
            if coming is QUARTERED:
                steer(ada, seeds)
        for after in IN_TURN[index + 2 : index + 3]:
            pick(phones[(index + 1) % 6], after)
        play_to_a_showdown([phones[(index + n) % 6] for n in range(6)], game is QUARTERED)

    # Six big blinds of 50¢.
    quarters = r"Low, quartered: \w+ wins \$0\.75, \w+ wins \$0\.75 · Low [-1-8A]{9}"
    for phone in phones:
        verified(phone.page, len(IN_TURN))
        expect(phone.page.locator("#proof-alarm")).to_be_hidden()
        seen = "\n".join(phone.page.evaluate("[...seen]"))
        assert re.search(rf"High: \w+ wins \$1\.50 · .*\n{quarters}", seen)
        for game in IN_TURN[1:]:
            assert f"{words(game.name)} {words(game.difference)} Rules" in seen
    for number, game in enumerate(IN_TURN, 1):
        (file := tmp_path / "hand.json").write_bytes(
            phones[number % 6].page.request.get(f"/hands/{number}.json").body()
        )
        run = fairfelt("verify", file)
        assert (run.returncode, f"{words(game.name)} at" in run.stdout) == (0, True)
    assert server.audit().returncode == 0
