"""A club's weekly event, from its form to a deal, in Chromium against the real server."""

import json
import re
import time
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from poker.tournament.deals.shares import by_icm
from tests.browser.core import test_accessibility as axe
from tests.browser.visitor import DESKTOP
from tests.server import BRISK

PAGE = "/tournaments/2"
STACKS = "SELECT name, stack FROM entries JOIN users ON users.id = user_id WHERE seat ORDER BY seat"


def create(boss):
    page, tomorrow = boss.page, datetime.now(UTC) + timedelta(days=1)
    page.get_by_label("Name", exact=True).fill("Bounty Night")
    page.get_by_text("At a set time").click()
    page.get_by_label("Start time").fill(tomorrow.strftime("%Y-%m-%dT20:00"))
    page.get_by_text("Weekly", exact=True).click()
    for group in ("Chips, levels", "Payouts", "Guarantee or", "Bounties", "Rebuys and"):
        page.locator("summary", has_text=group).click()
    typed = {
        "late_levels": "1",
        "payouts": "70, 30",
        "guarantee": "100",
        "bounty": "5",
        "rebuys": "1",
    }
    for name, text in typed.items():
        page.locator(f"[name={name}]").fill(text)
    page.locator("[name=is_progressive]").check()
    boss.button("Create tournament").click()
    expect(page.locator(".event-head")).to_contain_text("$100 guaranteed · Progressive bounties")


def play_until_one_has_no_chips(server, players):
    """The shortest stack goes all-in, the largest calls, and the third folds. Returns that name."""
    give_up_at = time.monotonic() + 120
    while len(stacks := dict(server.sql(STACKS))) == len(players) and all(stacks.values()):
        assert time.monotonic() < give_up_at
        short, between, _ = sorted(stacks, key=stacks.get)
        for each in players.values():
            if not (answer := each.page.locator(".dock:enabled [id^=answer-]")).is_visible():
                continue
            if each.name == short and each.button("All-in").is_visible():
                each.raise_to(str(stacks[short]))
            elif answer.locator("[value=check]").is_visible():
                each.check()
            else:
                each.fold() if each.name == between else each.call()
        each.page.wait_for_timeout(50)
    return next(name for name in players if not stacks.get(name))


def test_a_weekly_guaranteed_bounty_event_runs_to_a_deal_across_kills(stage, server, visit):
    for name in ("Ada", "Bob", "Cleo"):
        stage.sign_up(name)
    stage.make_staff(stage.sign_up("Boss"))
    stage.open()
    create(boss := visit("Boss", DESKTOP).sign_in(then="/tournaments/new"))
    server.kill()
    timing = json.dumps(BRISK | {"results_after_showdown": 1, "decision": 60, "idle_seat": None})
    server.sql(
        "UPDATE tournaments SET played = -2, structure = json_set(structure, '$.timing', json(?))"
        " WHERE id = 2",
        timing,
    )
    server.start()

    players = {name: visit(name).sign_in(then=PAGE) for name in ("Ada", "Bob", "Cleo")}
    for each in players.values():
        each.button("Register").click()
        expect(each.region("Status")).to_contain_text("You are registered.")
    expect(each.region("Status")).to_contain_text("Overlay$85")
    boss.page.goto(f"{PAGE}/start")
    boss.button(re.compile("^Start")).click()
    for each in players.values():
        expect(each.page.locator(".seat .bounty")).to_have_text(["Bounty $5"] * 3)

    # The server dies while a player decides on a rebuy.
    broke = players[play_until_one_has_no_chips(server, players)]
    expect(broke.region("Table")).to_contain_text("You are out of chips.")
    server.kill()
    server.start()
    broke.button("Rebuy $10").click()
    expect(broke.page.get_by_text("You are out of chips.")).to_be_hidden()

    # The director ends the rebuy period, and the house makes up the guarantee.
    boss.page.goto(f"{PAGE}/tools")
    for left in ("Level 1 has [0-2]:", "Level 1 has 0:(10|0)"):
        boss.button("−5 min").press("Enter")
        expect(boss.page.locator("#clock")).to_contain_text(re.compile(left))
    boss.page.goto(PAGE)
    expect(boss.region("Status")).to_contain_text("Level 2", timeout=20_000)

    out = players[play_until_one_has_no_chips(server, players)]
    if server.sql("SELECT 1 FROM tournaments WHERE pending LIKE '%busts%'"):  # dealt in level 1
        out.button("I’m out").click()
    expect(out.region("Table")).to_contain_text("You finished 3rd of 3.")
    first, second = (each for each in players.values() if each is not out)
    expect(first.page.locator(".seat .bounty", has_text="$7.50")).to_be_visible()

    # Whoever is to act has only their turn's buttons.
    while not second.page.locator("[id^=answer-]").is_visible():
        first, second = second, first
        first.page.wait_for_timeout(50)
    first.button("Offer deal").click()
    first.button("Ask for a deal").click()
    give_up_at = time.monotonic() + 60
    while not first.region("Deal").is_visible():
        assert time.monotonic() < give_up_at
        for each in (first, second):
            if each.page.locator(".dock:enabled [id^=answer-]").is_visible():
                each.check() if each.button("Check").is_visible() else each.fold()
        first.page.wait_for_timeout(50)
    names, stacks = zip(*server.sql(STACKS), strict=True)
    shares = dict(zip(names, by_icm(stacks, (70_00, 30_00)), strict=True))
    assert axe.faults(first) == []
    first.button(f"Agree ${shares[first.name] / 100:.2f}").click()
    expect(first.region("Deal")).to_contain_text("You have agreed")

    # And again between the two answers. A page that came back after the deal would find no table.
    server.kill()
    expect(first.page.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    expect(first.page.get_by_text("Reconnecting")).to_be_hidden(timeout=30_000)
    second.button(f"Agree ${shares[second.name] / 100:.2f}").click()
    for each in (first, second):
        paid = f"With the deal, ${shares[each.name] / 100:.2f} went to your balance."
        expect(each.region("Table")).to_contain_text(paid)

    # $30 of buy-ins and a rebuy of $10, of which $15 were bounties; and $3 of fees.
    balances = "SELECT kind, sum(balance) FROM accounts WHERE kind != 'cashier' GROUP BY kind"
    assert dict(server.sql(balances)) == {"house": -72_00, "player": 4072_00, "pool": 0, "table": 0}
    assert server.audit().returncode == 0

    days = server.sql("SELECT stage, series_day FROM tournaments WHERE series_id ORDER BY id")
    assert [stage for stage, _ in days] == ["finished", "registering"]
    this_week, next_week = (datetime.fromisoformat(day) for _, day in days)
    assert next_week - this_week == timedelta(days=7)
    out.page.goto("/tournaments")
    out.page.locator("#open-events").get_by_role("link", name=re.compile("^Bounty Night")).click()
    expect(out.button("Register")).to_be_visible()
