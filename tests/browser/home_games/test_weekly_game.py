"""Fourteen friends move in with their old ledgers, and play a night on two tables."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.home_games.test_home_game import host_a_game, join_by, ledger
from tests.web.league import league

FIRST_TABLE = ["Bo", "Cy", "Zoë", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]
SECOND_TABLE = ["Jo", "Kit", "Lu", "Max", "Ned"]
NETS = {"Ed": 2_12, "Ned": 75, "Zoë": -25, "Cy": -50, "Kit": -50, "Di": -62, "Lu": -1_00}
# Player, net, nights, best and worst.
SEASON = """
    Zoë +$54.00 3 +$28.00 −$0.25
    Ed +$2.12 1 +$2.12 +$2.12
    Ned +$0.75 1 +$0.75 +$0.75
    Flo $0.00 1 $0.00 $0.00
    Gus $0.00 1 $0.00 $0.00
    Hal $0.00 1 $0.00 $0.00
    Ivy $0.00 1 $0.00 $0.00
    Jo $0.00 1 $0.00 $0.00
    Max $0.00 1 $0.00 $0.00
    Cy −$0.50 2 $0.00 −$0.50
    Kit −$0.50 1 −$0.50 −$0.50
    Di −$0.62 1 −$0.62 −$0.62
    Lu −$1.00 1 −$1.00 −$1.00
    Ada −$1.25 3 +$15.50 −$28.00
    Bo −$53.00 3 $0.00 −$37.50
"""


def cents(amount):
    return int(re.sub(r"[$.+]", "", amount).replace("−", "-"))


def move_in(host, game):
    """Three ledgers of this season, and one from before it."""
    page = host.page
    old = league.ledger("2020-05-01", ("Ada", "k3Vx9aQ1mP", 9_00), ("Cy", "9pLmN2xx_A", -9_00))
    files = [*map(league.sample, ("cents", "escrow-column", "whole-units")), old]
    page.goto(f"{game}/import")
    page.get_by_label("Ledger files").set_input_files(
        [{"name": name, "mimeType": "text/csv", "buffer": data} for name, data in files]
    )
    host.button("Preview").click()
    page.get_by_label("Unit of whole-units.csv").select_option("Whole units")
    expect(page.get_by_text("−$28.00")).to_be_visible()
    host.button("Import").click()
    page.get_by_role("link", name="Seasons").click()
    page.get_by_label("First day").fill("2021-01-01")
    host.button("Start season").click()
    expect(page.get_by_text("The season is saved")).to_be_visible()


def sit_down(link, guest, earlier_name=None):
    join_by(link, guest, earlier_name)
    if guest.name == SECOND_TABLE[0]:
        guest.button("Start table 2").click()
        guest.button("Start it").click()
    return guest.buy_in("20")


def test_two_tables_a_move_through_a_crash_one_settle_up_and_the_season(server, visit):
    server.start()
    ada, link = host_a_game(visit)
    table = ada.page.url
    game = table.replace("/tables/", "/games/")
    ada.button("Settings").click()
    ada.page.get_by_role("radio", name="Off").check()  # fifteen browsers are slow
    ada.button("Save").click()
    expect(ada.page.get_by_role("dialog")).to_be_hidden()
    move_in(ada, game)

    earlier = {"Bo": "Bo, Jr.", "Cy": "Cy", "Zoë": "Zoë 🐺"}
    guests = {x: sit_down(link, visit(x), earlier.get(x)) for x in FIRST_TABLE + SECOND_TABLE}
    di, ed, ned = guests["Di"], guests["Ed"], guests["Ned"]
    ada.page.goto(f"{game}/standings")
    for waiting in 3, 2, 1:
        expect(ada.button("Approve")).to_have_count(waiting)
        ada.button("Approve").first.click()
    expect(ada.button("Approve")).to_be_hidden()

    def fold(names):
        for name in names.split():
            guests[name].fold()

    ada.page.goto(table)
    ada.button("Start game").click()
    di.raise_to("1.37")
    di.button("Game").click()
    di.button("Move to table 2").click()
    expect(di.page.get_by_text("You move to table 2 after this hand")).to_be_visible()
    server.kill()
    assert server.audit().returncode == 0
    server.start()
    for guest in guests.values():
        expect(guest.button("Leave table")).to_be_enabled(timeout=60_000)
    ed.raise_to("4.21")
    fold("Flo Gus Hal Ivy Bo Cy Zoë Di")
    expect(di.page).to_have_url(f"{table}-2")

    fold("Max")
    ned.raise_to("1.50")
    ned.button("Leave table").click()
    ned.button("Leave after this hand").click()
    fold("Jo Kit Lu")
    expect(ned.button("Leave table")).to_be_hidden()

    fold("Max")  # the first hand after a restart puts the button on the lowest seat again
    di.raise_to("2")
    expect(ed.button("Fold")).to_be_visible()
    ada.button("Game").click()
    ada.button("End game").click()
    ada.button("End and settle up").click()
    fold("Jo Kit Lu")
    fold("Ed Flo Gus Hal Ivy Bo Cy")

    expect(ada.button("Copy as text")).to_be_visible()
    *rows, total = ledger(ada)
    assert {row[0]: cents(row[-1]) for row in rows} == dict.fromkeys(guests, 0) | NETS
    assert total == ["Total", "$280.00", "$280.00", "$0.00"]

    ned.page.goto(game)
    paid = Counter()
    for line in ada.copy("Copy as text").splitlines()[1:]:
        payer, _, payee, amount = line.split()
        paid.update({payer: -cents(amount), payee: cents(amount)})
        for name, tick in (payer, "Sent"), (payee, "Received"):
            payment = guests[name].page.get_by_role("listitem").filter(has_text=line)
            payment.get_by_role("button", name=tick).click()
        expect(ada.page.get_by_text(f"{line} (paid)")).to_be_visible()
    assert paid == NETS

    di.page.get_by_role("link", name="Standings", exact=True).click()
    expect(di.page.get_by_role("heading", name="Season 1")).to_be_visible()
    shown = [
        row.split()[1:] for row in di.region("Standings").locator("tbody tr").all_inner_texts()
    ]
    assert sorted(shown) == sorted(line.split() for line in SEASON.strip().splitlines())
    nets = [cents(row[1]) for row in shown]
    assert nets == sorted(nets, reverse=True)
    assert server.audit().returncode == 0
