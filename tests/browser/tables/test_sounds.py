"""Nobody listens to these: they are rendered and measured, or counted."""

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP

# At full volume: the peak of each sound, and of all at once.
PEAKS = """async () => {
    const { SOUNDS } = fairfelt.use("js/sounds/things.js");
    const peak = async (sounds) => {
        const audio = new OfflineAudioContext(1, 72_000, 48_000);
        for (const sound of sounds) sound(audio.destination, 0);
        const samples = (await audio.startRendering()).getChannelData(0);
        return samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    };
    const peaks = { all: await peak(Object.values(SOUNDS)) };
    for (const name in SOUNDS) peaks[name] = await peak([SOUNDS[name]]);
    return peaks;
}"""
LISTEN = """() => {
    const { SOUNDS } = fairfelt.use("js/sounds/things.js");
    window.heard = [];
    for (const name in SOUNDS) SOUNDS[name] = (out) => heard.push([name, out.gain.value]);
}"""
# A tab's state cannot be set from outside, so this stands in for it.
HIDE = "Object.defineProperty(document, 'hidden', { value: true })"
MOMENTS = {"deal", "board", "fold", "check", "chips", "collect", "payout", "win"}


def heard(visitor):
    return [name for name, _ in visitor.page.evaluate("heard")]


def wait_to_hear(visitor, name, volume=0):
    visitor.page.wait_for_function(
        "([name, least]) => heard.some(([it, volume]) => it === name && volume >= least)",
        arg=[name, volume],
    )


def test_sounds_follow_the_hand_at_the_chosen_volume_and_none_clips(stage, visit):
    stage.deal("t", {"Ada": 1000, "Bob": 1000}, (5, 10))
    stage.sign_up("Cy")
    stage.open()
    ada, bob, cy = (visit(name, DESKTOP) for name in ("Ada", "Bob", "Cy"))
    cy.sign_in(then="/tables/t")
    peaks = ada.return_to("t").page.evaluate(PEAKS)
    assert peaks.pop("all") < 1
    assert peaks.keys() == MOMENTS
    assert all(0.03 < peak < 0.6 for peak in peaks.values()), peaks

    for visitor in (ada, bob.return_to("t"), cy):
        visitor.page.evaluate(LISTEN)
        visitor.page.get_by_role("tab", name="Options").click()
    cy.page.evaluate(HIDE)
    with bob.page.expect_response("**/account/preferences"):
        bob.page.get_by_role("slider", name="Volume").press("End")
    wait_to_hear(bob, "chips", volume=1)

    ada.call()
    bob.check()
    bob.check()
    wait_to_hear(ada, "check")
    ada.raise_to("0.20")
    bob.button("Fold").click()
    wait_to_hear(ada, "win")
    wait_to_hear(bob, "payout")
    expect(cy.page.locator("#log")).to_contain_text("Ada wins")
    assert set(heard(ada)) >= MOMENTS - {"deal"}
    assert ("win" in heard(bob), heard(cy)) == (False, [])
    bob.page.reload()
    expect(bob.page.locator("html")).to_have_attribute("data-volume", "100")
