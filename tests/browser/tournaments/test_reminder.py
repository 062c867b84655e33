"""The line that offers a reminder, on a tournament's live page."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.tournament.hall import TURBO


def test_it_unfolds_is_set_with_one_tap_and_goes_when_the_tournament_does(server, stage, visit):
    stage.make_staff(stage.sign_up("Ada"))
    id = stage.open_tournament(
        TURBO, starts_at=stage.clock.now() + timedelta(hours=2)
    ).tournament.id
    stage.open()
    ada = visit("Ada").sign_in(then=f"/tournaments/{id}")
    expect(ada.button("Remind me")).to_be_hidden()
    ada.page.get_by_text("Remind me, or add to calendar").click()
    ada.button("Remind me").click()
    line = ada.page.get_by_text("Reminder 15 minutes before")
    expect(line).to_be_visible()
    other = visit("Ada").sign_in(then=f"/tournaments/{id}/cancel")
    other.page.get_by_label("Reason").fill("Snow")
    other.page.locator("button.danger").click()
    expect(line).to_be_hidden()
