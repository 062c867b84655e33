from playwright.sync_api import expect

from tests.browser.core.test_accessibility import faults
from tests.services.branding.logos import logo


def test_a_club_in_pure_yellow_can_be_read_on_both_themes(stage, visit):
    stage.make_staff(stage.sign_up("Boss"), "operator")
    stage.open()
    boss = visit("Boss").sign_in(then="/staff/settings/branding")
    page, wide = boss.page, logo(size=(1200, 200))
    page.get_by_label("Your logo").set_input_files(
        {"name": "logo.png", "mimeType": "image/png", "buffer": wide}
    )
    boss.button("Upload").click()
    expect(page.get_by_text("The logo is in place.")).to_be_visible()
    page.get_by_label("Pick a colour").fill("#ffff00")
    boss.button("Save").click()
    expect(boss.button("Save")).to_have_css("background-color", "rgb(255, 255, 0)")
    assert faults(boss) == []
    page.evaluate("document.getElementById('light').media = 'all'")
    expect(boss.button("Save")).to_have_css("color", "rgb(255, 255, 255)")
    assert faults(boss) == []
