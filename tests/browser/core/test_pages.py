from playwright.sync_api import expect

from poker.rules.units import DOLLARS
from tests.browser.scenes import crowd
from tests.browser.wiretap import Wiretap
from tests.rules.test_money import TYPED
from tests.server import BRISK
from tests.site import PASSWORD


def test_the_lobby_changes_without_a_reload(server, visit):
    server.start()
    passer_by = visit("nobody")
    passer_by.page.goto("/")
    violet = passer_by.page.get_by_role("link", name="Violet")
    expect(violet).to_contain_text("0 of 6")
    visit("Ada").sign_up().open_table().buy_in("5")
    expect(violet).to_contain_text("1 of 6")


def test_the_lobby_follows_your_balance_and_seat(server, visit):
    server.start()
    ada = visit("Ada").sign_up().open_table().buy_in("5")
    lobby = ada.context.new_page()
    lobby.goto("/")
    expect(lobby.get_by_text("You have a seat at Violet")).to_be_visible()
    ada.button("Leave table").click()
    expect(lobby.get_by_role("banner")).to_contain_text("$1,000.00")
    expect(lobby.get_by_text("You have a seat")).to_be_hidden()


def test_a_double_tap_on_a_slow_network_sends_each_form_once(server, visit):
    server.start()
    ada, posts = visit("Ada").slow_down(latency_ms=300), []
    ada.page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url))
    twice = "button => { button.click(); setTimeout(() => button.click(), 100) }"

    ada.page.goto("/signup")
    ada.page.get_by_label("Username").fill("Ada")
    ada.page.get_by_label("Password").fill(PASSWORD)
    ada.page.get_by_label("I am 18 or older").check()
    ada.button("Sign up").evaluate(twice)
    ada.open_table().button("Sit here").first.click()
    ada.button("Buy in").evaluate(twice)
    expect(ada.button("Leave table")).to_be_visible()
    expect(ada.page.get_by_role("dialog")).to_be_hidden()
    assert ada.balance() == "$990.00"
    assert len(posts) == 2


def test_signing_out_in_one_tab_ends_the_table_in_another_and_signing_in_leads_back(server, visit):
    server.start()
    ada = visit("Ada").sign_up().open_table().buy_in("5")
    other_tab = ada.context.new_page()
    with other_tab.expect_websocket():
        other_tab.goto("/account")
    other_tab.get_by_role("button", name="Sign out").click()
    expect(other_tab.get_by_text("You are signed out.")).to_be_visible()

    ada.page.get_by_label("Username").fill("ada")
    ada.page.get_by_label("Password").fill(PASSWORD)
    ada.button("Sign in").click()
    expect(ada.button("Sit here")).to_have_count(6)
    assert ada.balance() == "$1,000.00"


def test_the_raise_button_never_shows_another_amount_than_the_server_will_read(server, visit):
    server.set_timing(**BRISK, decision=120)
    server.start()
    ada = visit("Ada").sign_up().open_table().buy_in("10")
    visit("Bob").sign_up().open_table().buy_in("10")
    for typed, cents in TYPED.items():
        ada.amount.fill(typed)
        bound = "At least $0.20" if cents < 20 else "At most $10.00" if cents > 10_00 else ""
        button = ada.button(bound or f"Raise to {DOLLARS.write(cents)}")
        expect(button).to_be_enabled(enabled=not bound)


def test_a_tables_first_load_is_under_200_kb_on_the_wire(stage, server, visit):
    """With ten faces to fetch, and a beginner's hints."""
    name = stage.deal("t", crowd("f", 10), (5, 10))
    stage.sql("""UPDATE users SET preferences = '{"hints": true}'""")
    stage.open()
    cookies = visit(name).sign_in().context.storage_state()
    with Wiretap(server.port) as tap:
        hero = visit(name, url=tap.url, storage_state=cookies)
        hero.page.goto("/tables/t", wait_until="networkidle")
        expect(hero.page.locator(".face img")).to_have_count(10)
        assert 50_000 < sum(map(len, tap.streams)) < 200_000


def test_a_visitors_theme_follows_the_phone_until_they_choose_and_then_their_account(server, visit):
    server.start()
    ada = visit("Ada", color_scheme="light")
    ada.page.goto("/")
    page = ada.page.locator("html")
    expect(page).to_have_css("color-scheme", "light")
    ada.page.get_by_label("Theme").select_option("Dark")
    expect(page).to_have_css("color-scheme", "dark")
    ada.sign_up()
    expect(page).to_have_css("color-scheme", "dark")
