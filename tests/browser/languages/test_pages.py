"""Every page at 360×640, in every language: all of it is in that language, and it fits."""

import pytest

from poker.text.language import ENGLISH, PSEUDO
from poker.web.core.access import Who, access_of
from tests.browser.languages.reader import EVERY_LANGUAGE, foreign_words, overflow, report
from tests.web.routes import Furnished

NAMES = "Fairfelt Ada Bob Cy Cass Dirk Mo Sam Boss Gus Ben Cleo Dev Chrome Linux Friday hello"
NAMES += " Violet Duel Royal Amethyst Six-Player Turbo"
ACCESS = {
    "visitor": (Who.DOOR, Who.ANYONE),
    "player": (Who.GUESTS, Who.PLAYERS),
    "operator": (Who.STAFF,),
}
UNFOLD_AND_TELL_LANGUAGE = """() => {
    for (const it of document.querySelectorAll("details")) it.open = true;
    return document.documentElement.lang;
}"""


@pytest.mark.parametrize("who", ACCESS)
def test_every_page_is_translated_and_fits_a_small_phone(stage, visit, who):
    world = Furnished(stage)
    client, paths = world.browser(who)[0], ["/nowhere"]
    for rule, method, path in world.routes():
        is_theirs = access_of(stage.app, rule.endpoint) in ACCESS[who]
        if method == "GET" and not rule.websocket and is_theirs:
            with client.get(path) as page:
                if page.status_code == 200 and page.text.lstrip().startswith("<!doctype html>"):
                    paths.append(path)
    stage.open()

    visitor, found = visit(world.people[who].name if world.people[who] else who), {}
    if world.people[who]:
        visitor.sign_in(then="/healthz")
    # The console has as many pages as all the rest, so it gets only the longest language.
    for language in [PSEUDO] if who == "operator" else EVERY_LANGUAGE:
        visitor.context.set_extra_http_headers({"Accept-Language": language.tag})
        for path in paths if language is not ENGLISH else ():
            visitor.page.goto(path)
            assert visitor.page.evaluate(UNFOLD_AND_TELL_LANGUAGE) == language.tag
            if faults := overflow(visitor) + foreign_words(visitor, NAMES):
                found[language.tag, path] = faults
    assert len(paths) > 8
    assert not found, report(found)


def test_english_that_is_left_and_a_label_that_is_too_long_are_found(server, visit):
    server.start()
    visitor = visit("Ada", locale=PSEUDO.tag)
    visitor.page.goto("/login")
    visitor.page.locator("main button").first.evaluate("""button => {
        button.textContent = "Continue $2.50";
        Object.assign(button.style, { width: "50px", minWidth: 0, whiteSpace: "nowrap" });
    }""")
    assert foreign_words(visitor, NAMES) == ["continue", "$2.50"]
    assert overflow(visitor) == ["“Continue $2.50” overflows its box"]
