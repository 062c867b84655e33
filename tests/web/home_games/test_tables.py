"""A night on two tables, from the pages down to the books."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from poker.home_game import orders
from poker.live.channels.channel import Viewer
from poker.operations import home_games, hosting
from poker.operations.staff import house_tables
from poker.rules.actions import Verb
from poker.services.home_games import game_book, recap
from poker.services.protection import limits
from poker.text.refusal import Refusal
from tests.live.runners.test_tournaments import HEADS_UP, register
from tests.site import Screen
from tests.web.client import signed_up, submit, words

SECOND = "/tables/game-1-2"


@pytest.fixture
def sam(site, night):
    """Ada and Sam fill a table of two, and she has opened another."""
    browser = night.guest()
    night.order(orders.Change(replace(site.table.settings, seat_count=2)))
    night.deal()
    home_games.open_table(site.live, night.id, night.host, 2)
    return browser


def ledger(site):
    with site.live.database.read() as connection:
        rows = game_book.rows(connection, "game-1")
    return [(row.person.name, row.buy_in, row.cash_out, row.stack) for row in rows]


def where(site):
    return {x.person.name: (site.game.number_of(at), x.stack) for at, x in site.game.seats}


def test_a_game_with_room_shows_nothing_of_other_tables(site, night):
    night.guest()
    night.deal()
    page = words(night.browser.get(night.page))
    assert [each for each in ("Tables", "Table 1", "table 2", "Co-host") if each in page] == []


def test_the_friend_who_finds_it_full_starts_a_second_table_and_the_link_leads_there(site, night):
    night.guest()
    night.order(orders.Change(replace(site.table.settings, seat_count=2)))
    night.deal()
    cy = night.guest("Cy")
    page = words(cy.get(night.page))
    assert ("Join waiting list" in page, "Start table 2" in page) == (True, True)
    for _ in range(2):
        assert submit(cy, f"{night.book}/tables/2").headers["HX-Redirect"] == SECOND
    assert submit(cy, f"{SECOND}/seats/1", amount="5").text == ""
    assert night.answer(site.app.test_client(), "Di").location == SECOND
    assert "Cy is alone at table 2" not in words(night.browser.get(night.page))  # no help for it
    assert (len(site.game.tables), site.faults()) == (2, [])
    assert signed_up(site, "Eve").get(SECOND).status_code == 404


def test_a_move_survives_a_restart_and_is_one_line_of_the_ledger(site, night, sam):
    assert "play out your hand at table 1" in words(sam.get(f"{SECOND}/seats/2"))
    moved = submit(sam, f"{SECOND}/seats/2", move_stack="y")
    assert moved.headers["HX-Redirect"] == night.page
    site.act(Verb.FOLD)
    site.restart()
    assert where(site) == {"Ada": (1, 9_75), "Sam": (2, 10_25)}
    assert ledger(site) == [("Ada", 10_00, 0, 9_75), ("Sam", 10_00, 0, 10_25)]
    night.order(orders.End())
    assert ledger(site) == [("Ada", 10_00, 9_75, 0), ("Sam", 10_00, 10_25, 0)]
    sam.application = site.app
    assert "+$0.25" in words(sam.get("/hands/sittings"))
    assert site.faults() == []


def test_a_move_is_stored_whole_or_not_at_all(site, night, sam):
    site.act(Verb.FOLD)
    night.order(orders.Pause())
    site.wait(5)
    site.fail_writes("sittings")
    with pytest.raises(Refusal, match="cannot save"):
        night.tap(night.person("Sam"), "move-to", table="2")
    assert (where(site)["Sam"], site.faults()) == ((1, 10_25), [])


def test_winnings_that_move_count_towards_no_limit(site, night, sam):
    id, now = night.person("Sam").id, site.clock.now()
    for kind in (limits.Kind.LOSS, limits.Kind.WAGER):
        site.write(lambda db, kind=kind: limits.ask_for(db, id, kind, 10_00, now))
    for person in (night.person("Sam"), night.host):
        night.tap(person, "move-to", table="2")
    site.act(Verb.FOLD)
    site.wait(3)
    site.table_id = "game-1-2"
    site.wait_for_turn()
    assert where(site) == {"Ada": (2, 9_75), "Sam": (2, 10_25)}


def test_seats_that_change_places_in_a_draw_are_stored(site, night, sam):
    site.act(Verb.FOLD)
    night.order(orders.Pause())
    site.wait(5)
    for name in ("Cy", "Di"):
        night.answer(site.app.test_client(), name)
        site.sit(night.person(name), len(site.game.tables["game-1-2"].seats) + 1, table="game-1-2")
    for secret in "abcdef":
        night.order(orders.DrawSeats(secret))
    drawn, before = (
        {(at.settings.id, x.number): x.person for at, x in site.game.seats},
        ledger(site),
    )
    site.restart()
    assert {(at.settings.id, x.number): x.person for at, x in site.game.seats} == drawn
    assert (len(before), site.faults()) == (4, [])


def test_a_merge_in_mid_hand_outlasts_a_restart_and_next_week_has_one_table(site, night, sam):
    for person in (night.person("Sam"), night.host):
        night.tap(person, "move-to", table="2")
    site.act(Verb.FOLD)
    site.wait(3)
    site.table_id = "game-1-2"
    site.wait_for_turn()
    assert submit(night.browser, f"{night.book}/tables", do="merge", table="2").text == ""
    site.restart()
    site.watch(night.host), site.watch(night.person("Sam"))
    site.act(Verb.FOLD)
    site.wait(3)
    assert [number for number, _ in where(site).values()] == [1, 1]
    sam.application = site.app
    assert sam.get(SECOND).location == night.page
    home_games.open_table(site.live, night.id, night.host, 2)
    night.order(orders.End())
    site.wait(10)
    home_games.reopen(site.live, night.id, night.host.id)
    assert (len(site.game.open_tables), site.faults()) == (1, [])


def test_the_host_frees_the_seat_of_a_friend_who_stays_in_the_game(site, night):
    sam, person = night.guest(), site.sit(night.person("Sam"), 2)
    path = f"{night.book}/players/{person.id}/free-seat"
    assert "They stay in the game" in words(night.browser.get(path))
    assert submit(night.browser, path, sitting=site.table.seats[2].sitting).text == ""
    assert ledger(site) == [("Sam", 10_00, 10_00, 0)]
    assert "because the host freed your seat" in words(sam.get(night.page))


def test_a_co_host_has_the_controls_next_week_too_and_the_host_stays_host(site, night):
    bob = signed_up(site, "Bob")
    submit(bob, night.link)
    path = f"{night.book}/players/{night.person('Bob').id}"
    assert bob.get(f"{night.book}/settings").status_code == 403
    submit(night.browser, path, change="co-host")
    assert "Make host" not in words(bob.get(f"{night.book}/players/{night.host.id}"))
    assert submit(bob, f"{night.book}/end").text == ""
    submit(bob, f"{night.book}/reopen", form_at=night.book)
    assert (site.game.host.name, [each.name for each in site.game.co_hosts]) == ("Ada", ["Bob"])
    hosting.remove(site.live, night.id, night.host.id, night.person("Bob").id)
    hosting.readmit(site.live, night.id, night.host.id, night.person("Bob").id)
    site.restart()
    assert site.game.co_hosts == ()


def test_a_co_host_who_was_made_host_stays_host_on_reopening(site, night):
    submit(signed_up(site, "Bob"), night.link)
    night.order(orders.SetCoHost(bob := night.person("Bob"), True))
    night.order(orders.HandOver(bob))
    hosting.end(site.live, night.id, bob.id)
    home_games.reopen(site.live, night.id, bob.id)
    assert site.game.hosts == (bob,)


def test_staff_clear_every_table_of_a_halted_game_at_once(site, night, sam):
    night.answer(site.app.test_client(), "Cy")
    site.sit(night.person("Cy"), 1, table="game-1-2")
    site.sql("UPDATE hands SET record = '{}'")
    site.restart()
    house_tables.cash_out_halted(site.live, site.make_staff(site.sign_up("Boss")).id, "game-1-2")
    assert (site.game_runner.trouble, where(site), site.faults()) == (None, {}, [])


def test_the_games_page_leads_to_ones_own_table_and_its_recap_follows_a_move(site, night, sam):
    for person in (night.person("Sam"), night.host):
        night.tap(person, "move-to", table="2")
    site.act(Verb.FOLD)
    site.wait(3)
    site.table_id = "game-1-2"
    site.act(Verb.RAISE, 2_00)
    site.act(Verb.FOLD)
    assert f'href="{SECOND}">Go to the table' in sam.get(night.book).text
    with site.live.database.read() as connection:
        story = recap.of_night(connection, night.id, 1)
    nets = {person.id: net for person, net in story.results.nets.items()}
    assert (story.hands, story.chapters[0].moments[-1].stacks) == (2, nets)


def test_a_co_host_lets_a_guest_back_in(site, night):
    night.guest(), night.guest("Cy")
    night.order(orders.SetCoHost(cy := night.person("Cy"), True))
    stored = site.live.game_pages.load(night.id)
    assert stored.asked_about("Sam", set()) == [night.host, cy]
    assert stored.asked_about("Cy", set()) == [night.host]


def test_hosting_passes_on_in_a_game_that_has_only_a_tournament(site, night):
    night.guest(), night.guest("Cy")
    sam, cy = night.person("Sam"), night.person("Cy")
    runner = site.open_tournament(replace(HEADS_UP, fee=0, most_entrants=6), game_id=night.id)
    register(runner, sam)
    site.live.online.join(Viewer(Screen(), cy.id))
    site.wait(400)
    assert site.game.host == night.host  # it could not start anyway
    register(runner, cy)
    site.settle()
    site.wait(301)
    assert site.game.host == cy
    assert site.sql(f"SELECT words(text) FROM notices WHERE user_id = {cy.id}") == [
        ("Ada is away, so you are now the host of Friday.",)
    ]


@pytest.mark.parametrize("seed", range(3))
def test_the_books_balance_through_any_moves_merges_draws_and_restarts(site, night, seed):
    dice, names = random.Random(seed), ["Sam", "Cy", "Di", "Eve", "Flo"]
    for name in names:
        night.guest(name)
    night.order(orders.Change(replace(site.table.settings, seat_count=3)))
    night.order(orders.Play())
    for step in range(120):
        person, game = night.person(dice.choice(names)), site.game
        site.table_id = dice.choice(game.open_tables).settings.id
        number = game.number_of(site.table)
        with suppress(Refusal):
            if (roll := dice.random()) < 0.25:
                site.sit(person, dice.randint(1, 3), dice.randint(1_00, 5_00))
            elif roll < 0.5 and site.table.turn:
                site.act(dice.choice([Verb.FOLD, site.table.turn.call_verb]))
            elif roll < 0.7:
                site.wait(dice.choice([3, 70]))
            elif roll < 0.85:
                home_games.move_to(site.live, night.id, person.id, number)
            elif roll < 0.9:
                home_games.open_table(site.live, night.id, night.host, len(game.open_tables) + 1)
            else:
                draw = orders.DrawSeats(str(roll))
                night.order(dice.choice([orders.Balance(), orders.Merge(number), draw]))
        if step % 40 == 39:
            site.restart()
        assert not site.game_runner.trouble
    rows = ledger(site)
    assert sum(out + stack - brought for _, brought, out, stack in rows) == 0
    assert (len(rows), site.faults()) == (len(where(site)), [])
    assert site.sql("SELECT count(*) FROM transfers WHERE kind = 'move'") > [(0,)]


def test_a_move_is_said_at_the_new_table_and_the_summary_is_of_the_whole_night(site, night, sam):
    for person in (night.person("Sam"), night.host):
        night.tap(person, "move-to", table="2")
    site.act(Verb.RAISE, 2_00)
    site.act(Verb.RAISE, 5_00)
    site.act(Verb.FOLD)
    night.order(orders.Pause())
    site.wait(5)
    page = words(sam.get(SECOND))
    assert ("Table 2 · Friday" in page, "Your seat is now at table 2." in page) == (True, True)
    site.table_id = "game-1-2"
    night.order(orders.Play())
    site.wait_for_turn()
    assert "Your seat is now" not in words(sam.get(SECOND))
    site.act(Verb.FOLD)  # which is Sam's small blind
    night.order(orders.End())
    site.wait(10)
    page = sam.get(night.book)
    assert "Your night at Friday You won $1.75. Under a minute · 2 hands" in words(page)
    assert ("Before that" in page.text, "/hands?night=game-1.1" in page.text) == (False, True)


def test_everyone_is_told_that_a_draw_waits_for_the_hand(site, night, sam):
    hosting.draw_seats(site.live, night.id, night.host.id, is_called=True)
    assert "Seats are drawn afresh after this hand." in words(sam.get(night.page))
