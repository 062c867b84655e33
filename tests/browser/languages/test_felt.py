"""The most crowded moments of a hand fit a small phone in every language."""

import pytest
from playwright.sync_api import expect

from poker.rules.actions import Verb
from poker.rules.games import POT_LIMIT_OMAHA
from poker.table.settings import Extras
from poker.text.language import ENGLISH
from tests.browser.languages.reader import EVERY_LANGUAGE, foreign_words, overflow
from tests.browser.scenes import OTHERS_OFFLINE, TO_THE_END, crowd
from tests.browser.tables.test_layout import BLINDS, faults
from tests.browser.visitor import PHONE


def in_every_language(visitor, names, is_ready):
    """What is wrong with the page that `visitor` is on."""
    found = {}
    for language in (each for each in EVERY_LANGUAGE if each is not ENGLISH):
        visitor.context.set_extra_http_headers({"Accept-Language": language.tag})
        visitor.page.reload()
        expect(visitor.page.locator(is_ready).first).to_be_visible()
        wrong = [fault for each in faults(visitor, [PHONE]).values() for fault in each]
        if wrong := wrong + overflow(visitor) + foreign_words(visitor, names):
            found[language.tag] = wrong
    return found


@pytest.mark.parametrize("seats", [6, 10])
def test_a_turn_a_wait_and_a_showdown_fit(stage, visit, seats):
    crowds = crowd("f", seats), crowd("s", seats)
    extras = Extras(straddles=True, run_twice=True)
    hero = stage.deal("flop", crowds[0], BLINDS, OTHERS_OFFLINE)
    stage.side_pots_then_bets(60_000_00)
    stage.deal("end", crowds[1], BLINDS, TO_THE_END, extras=extras, game=POT_LIMIT_OMAHA)
    while sum(player.has_chips for player in stage.table.play.hand.players) > 1:
        turn = stage.wait_for_turn()
        stage.act(Verb.RAISE, turn.raise_to.most) if turn.raise_to else stage.act(Verb.CALL)
    last = stage.table.seats[stage.wait_for_turn().seat].person.name
    stage.open()

    names = " ".join(("Fairfelt Royal", *crowds[0], *crowds[1]))
    acting, waiting = (visit(name).return_to("flop") for name in (hero, next(iter(crowds[0]))))
    calling = visit(last).return_to("end")
    calling.call()
    expect(calling.region("Table")).to_contain_text("wins")
    assert {
        "acting": in_every_language(acting, names, "#turn .raise"),
        "waiting": in_every_language(waiting, names, "#advance [role=checkbox]"),
        "showdown": in_every_language(calling, names, "#result:not(:empty)"),
    } == {"acting": {}, "waiting": {}, "showdown": {}}
