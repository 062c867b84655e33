"""A few days of real play, with all that a report could get wrong, and a plain count of them."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import UTC, datetime

from poker.home_game import orders
from poker.rules.actions import Verb
from poker.services.accounts import closing
from poker.services.hands import voids
from poker.table.commands import Leave
from poker.tournament.commands import Rebuy, Start, Unregister
from tests.live.runners.test_tournaments import HEADS_UP, play_out, register
from tests.web.guests.party import Party


def play_event(site, people, rebuys=False, game_id=None, **terms):
    structure = replace(HEADS_UP, seats=6, most_entrants=6, **terms)
    if rebuys:
        structure = replace(structure, rebuys=1, rebuy_levels=1, rebuy_price=7_00)
    runner = site.open_tournament(structure, game_id=game_id)
    register(runner, *people)
    runner.ask(Start())
    [site.table_id] = runner.tables
    site.clock.elapsed += 10
    site.settle()
    for each in people if rebuys else ():
        runner.ask(Rebuy(each.id, 1))
    play_out(site)


def call_down(site, hands):
    """To the showdown, so that any of them may win, and pots may be split."""
    finished = "SELECT count(rake) FROM hands"
    [(before,)] = site.sql(finished)
    while site.sql(finished) != [(before + hands,)]:
        site.act(site.wait_for_turn().call_verb)


def go_to(site, day):
    """The date leaps, and the tables' timers do not notice."""
    site.clock.start += datetime(2030, 1, day, tzinfo=UTC) - site.clock.now()


def leave(site, *people):
    for each in people:
        site.runner.ask(Leave(each.id))
    site.wait(30)


def void(site, number, by):
    site.write(lambda db: voids.void_finished(db, number, "A misdeal", by.id, site.clock.now()))


def play_season(site):
    """From Tuesday 1 January 2030 to the 4th."""
    party = Party(site)
    party.guest("Sam")
    play_event(site, (party.host, party.person("Sam")), game_id=party.id, fee=0)
    site.table_id = party.id
    party.deal()
    site.act(Verb.FOLD)
    party.order(orders.End())
    site.wait(30)

    boss = site.make_staff(site.sign_up("Boss"), "operator")
    bob, cy, di = map(site.sign_up, ("Bob", "cy", "Di"))
    site.table_id = "nl200"
    for seat, each in enumerate((bob, cy, di), 1):
        site.sit(each, seat, 100_00)
    call_down(site, 2)
    site.wait_for_turn()
    go_to(site, 2)  # this hand is dealt on one day, and ends on the next
    call_down(site, 2)
    leave(site, bob, cy, di)
    void(site, site.sql("SELECT min(number) FROM hands WHERE rake")[0][0], boss)

    site.table_id = "nl50"
    go_to(site, 3)
    eve = site.sit(site.sign_up("Eve"), 1, 50_00)
    site.sit(bob, 2, 50_00)
    call_down(site, 1)
    leave(site, eve, bob)
    void(site, site.sql("SELECT max(number) FROM hands")[0][0], boss)  # her only hand
    play_event(site, (bob, cy), rebuys=True, name="Rebuy", guarantee=100_00)

    site.table_id = "hu50"
    go_to(site, 4)
    site.change_settings(currency="€")
    site.sit(di, 1, 50_00)
    site.sit(bob, 2, 50_00)
    call_down(site, 2)
    leave(site, di, bob)
    waiting = site.live.tournaments.runners[1]
    register(waiting, eve, cy)
    waiting.ask(Unregister(cy.id))
    site.write(lambda db: closing.close_own(db, di.id, site.clock.now()))


def reckon(site, first, last):
    """From the hands' records and the ledger, and nothing that reports read.

    Each figure is under every (kind, id) that it counts for.
    """
    found, days = defaultdict(Counter), defaultdict(set)
    void = {number for (number,) in site.sql("SELECT hand_number FROM voids")}
    public = {id for (id,) in site.sql("SELECT id FROM tournaments WHERE game_id IS NULL")}
    for number, day, text in site.sql("SELECT number, date(ended_at), record FROM hands"):
        if number in void or not (day and first <= day <= last):
            continue
        record = json.loads(text)
        event = record.get("tournament", {}).get("id")
        kind = "tournament" if event in public else "home" if "kind" in record["table"] else "cash"
        rake = sum(pot["rake"] for pot in record["pots"])
        found["day", day].update({"hands": 1, f"{kind}_hands": 1, "rake": rake})
        if kind == "home":
            continue
        place = ("event", event) if event else ("table", record["table"]["id"])
        found[place].update(hands=1, rake=rake)
        for player in record["players"]:
            found["player", player["id"]].update({"hands": 1, f"{kind}_hands": 1})
            days[player["id"]].add(day)
        ids = {player["seat"]: player["id"] for player in record["players"]}
        for pot in record["pots"]:
            each, spare = divmod(pot["rake"], len(pot["paid"]))
            for index, (seat, _) in enumerate(pot["paid"]):
                found["player", ids[seat]]["rake"] += each + (index < spare)
    for id, played in days.items():
        found["player", id]["days_played"] = len(played)
        for day in played:
            found["day", day]["active_players"] += 1

    moves = """
        SELECT date(created_at), transfers.kind, source.owner, target.owner, amount,
            json_extract(note, '$.values.number')
        FROM transfers, accounts source, accounts target
        WHERE source.id = source_id AND target.id = target_id AND source.book = 'site'
            AND note LIKE '%tournament_number%'
    """
    for day, kind, source, target, amount, event in site.sql(moves):
        if not first <= day <= last:
            continue
        sign, who = (-1, target) if kind.endswith("refund") else (1, source)
        if kind in ("entry_fee", "fee_refund"):
            for key in (("day", day), ("player", int(who)), ("event", event)):
                found[key].update(fees=sign * amount, entries=sign)
        elif kind in ("entry", "entry_refund", "rebuy"):
            found["event", event]["rebuys" if kind == "rebuy" else "buy_ins"] += sign * amount
        elif kind == "overlay":
            for key in (("day", day), ("event", event)):
                found[key]["overlay"] += amount
    return {key: +figures for key, figures in found.items() if +figures}
