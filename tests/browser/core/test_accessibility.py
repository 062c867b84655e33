"""axe-core on every page, in both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from poker.rules.actions import Verb
from poker.web.core.access import Who, access_of
from tests.browser.scenes import TO_THE_END, crowd
from tests.browser.visitor import DESKTOP, PHONE
from tests.web.routes import Furnished

FITS_ACROSS = "document.documentElement.scrollWidth <= innerWidth"
# All the rules in the dark theme, and then those that the light one could break.
VIOLATIONS = """async () => {
    const light = document.getElementById("light");
    const run = async (options) =>
        (await axe.run({ resultTypes: ["violations"], ...options })).violations;
    const inTheDark = await run();
    light.media = "all";
    const inTheLight = await run({ runOnly: ["color-contrast", "link-in-text-block"] });
    light.media = "not all";
    return [...inTheDark, ...inTheLight];
}"""


def load_axe(visitor):
    """As a script of each later page too: Chromium then compiles its 570 KB only once."""
    if not visitor.page.evaluate("'loadAxe' in window"):
        script = f"window.loadAxe = () => {{ {Axe().axe_script}\n}}; undefined"
        visitor.page.add_init_script(script)
        visitor.page.evaluate(script)
    visitor.page.evaluate("() => { window.axe || loadAxe() }")


def faults(visitor, impacts=("serious", "critical")):
    load_axe(visitor)
    page = visitor.page
    found = page.evaluate(VIOLATIONS)
    assert page.evaluate(FITS_ACROSS), page.url
    return [
        (page.url, each["id"], node["target"], node["failureSummary"])
        for each in found
        for node in each["nodes"]
        if each["impact"] in impacts
    ]


@pytest.mark.parametrize("who", ["visitor", "player", "operator"])
def test_no_page_has_a_serious_fault(stage, visit, who):
    """The pages come from the site's own routes, so that a new one cannot be forgotten."""
    world = Furnished(stage)
    theirs = {
        "visitor": (Who.DOOR, Who.ANYONE),
        "player": (Who.GUESTS, Who.PLAYERS),
        "operator": (Who.STAFF,),
    }[who]
    client, paths = world.browser(who)[0], []
    for rule, method, path in world.routes():
        if method == "GET" and not rule.websocket and access_of(stage.app, rule.endpoint) in theirs:
            with client.get(path) as page:
                if page.status_code == 200 and page.text.lstrip().startswith("<!doctype html>"):
                    paths.append(path)
    stage.open()

    person = world.people[who]
    visitor, found = visit(person.name if person else who), []
    if person:
        visitor.sign_in(then="/healthz")
    for path in (*paths, "/nowhere"):
        visitor.page.goto(path)
        found += faults(visitor)
    assert (found, len(paths) > 8) == ([], True)


def test_no_state_of_the_table_has_a_serious_fault(stage, visit):
    stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10), TO_THE_END, seats=6)
    stage.act(Verb.CALL)
    stage.open()
    ada = visit("Ada", PHONE).return_to("t")
    bob = visit("Bob", DESKTOP).return_to("t")
    ada.box("Call any").click()
    bob.button("Fold").click()
    found = faults(ada) + faults(bob)
    bob.button("Keep cards").click()
    bob.raise_to("10")
    expect(ada.region("Table")).to_contain_text("wins")
    found += faults(ada)

    ada.button("Chat").click()
    for tab in ada.page.get_by_role("tab").all():
        tab.click()
        found += faults(ada)
    for visitor in (ada, bob):
        visitor.button("Add chips").click()
        expect(visitor.page.get_by_role("dialog")).to_be_visible()
        found += faults(visitor)
    assert found == []


def test_a_full_table_has_no_fault_at_all(stage, visit):
    hero = stage.deal("t", crowd("f", 10), (100, 200), TO_THE_END)
    stage.all_in_to_the_hero()
    stage.open()
    visitor, any_impact = visit(hero).return_to("t"), ("minor", "moderate", "serious", "critical")
    found = faults(visitor, any_impact)
    visitor.call()
    expect(visitor.region("Table")).to_contain_text("wins")
    visitor.page.set_viewport_size(DESKTOP)
    assert found + faults(visitor, any_impact) == []
