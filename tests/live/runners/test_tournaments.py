"""Tournaments on a running site: money, limits, cash tables, restarts and faults."""

import secrets
from dataclasses import replace

import gevent
import pytest

from poker.home_game import orders
from poker.live.channels.table import Trouble
from poker.live.runners import tournament
from poker.live.runners.tournaments import Unreadable
from poker.rules.actions import Verb
from poker.services.home_games import members
from poker.services.protection import limits
from poker.services.protection.usage import usage
from poker.table.commands import ComeBack
from poker.table.reasons import Reason
from poker.text.refusal import Refusal
from poker.tournament.commands import Cancel, Register, Unregister
from poker.tournament.state import Stage
from poker.tournament.structure import MOST_ENTRANTS
from tests.site import entrants_present
from tests.tournament.hall import TURBO
from tests.web.client import signed_up
from tests.web.guests.party import Party, person_of

HEADS_UP = replace(TURBO, name="Duel", most_entrants=2, seats=2)
START = 1000_00


def register(runner, *people):
    for person in people:
        with entrants_present(runner):
            runner.ask(Register(person, secrets.token_hex(8)))


def begin(site, *people):
    """A heads-up sit-and-go, whose table the `site` then drives."""
    runner = site.open_tournament(HEADS_UP)
    register(runner, *(people := people or (site.sign_up("Ada"), site.sign_up("Bob"))))
    [site.table_id] = runner.tables
    site.clock.elapsed += 10
    site.settle()
    return runner, *people


def play_out(site):
    while site.table.seats:
        turn = site.wait_for_turn()
        site.act(*((Verb.RAISE, turn.raise_to.most) if turn.raise_to else (turn.call_verb,)))
        if not site.table.turn:
            site.wait(15)


def halt(site, monkeypatch):
    site.wait_for_turn()
    monkeypatch.setattr(tournament, "handle", None)
    with pytest.raises(Refusal, match="fault"):
        site.act(Verb.FOLD)
    monkeypatch.undo()


def used(site, person):
    with site.live.database.read() as db:
        kinds = limits.Kind.WAGER, limits.Kind.LOSS
        return tuple(usage(db, person.id, kind, site.clock.now()).used for kind in kinds)


def test_the_winner_gets_the_pool_the_house_the_fees_and_limits_count_both(site):
    runner, *people = begin(site)
    assert used(site, people[0]) == (11_00, 11_00)
    play_out(site)
    loser, winner = sorted(people, key=site.balance)
    assert (site.balance(loser), site.balance(winner)) == (START - 11_00, START + 9_00)
    assert (used(site, loser), used(site, winner)) == ((11_00, 11_00), (11_00, 0))
    assert site.sql("SELECT balance FROM accounts WHERE kind = 'house'") == [(2_00,)]
    told = site.sql(f"SELECT words(text) FROM notices WHERE user_id = {winner.id}")
    assert told == [("You won Duel! $20.00 went to your balance.",)]
    assert site.faults() == []
    site.live.tournaments.drop_ended()
    assert site.table_id not in site.live.tables
    assert site.live.tournaments.find(runner.tournament.id).stage is Stage.FINISHED


def test_unregistering_gives_back_both_and_counts_toward_no_limit(site):
    runner, ada = site.live.tournaments.runners[1], site.sign_up("Ada")
    runner.ask(form := Register(ada, "once"))
    assert site.balance(ada) == START - 5_50
    runner.ask(Unregister(ada.id))
    with pytest.raises(Refusal, match="already been sent"):
        runner.ask(form)
    assert (site.balance(ada), used(site, ada), site.faults()) == (START, (0, 0), [])


def test_the_house_sit_and_go_opens_again_when_it_fills(site):
    runners = site.live.tournaments.runners
    register(runners[1], *(site.sign_up(f"Player{n}") for n in range(6)))
    stages = {id: (each.tournament.stage, each.tournament.entrants) for id, each in runners.items()}
    assert stages == {1: (Stage.RUNNING, 6), 2: (Stage.REGISTERING, 0)}


def test_nobody_takes_a_cash_seat_while_playing_a_tournament(site):
    _, ada, _ = begin(site)
    with pytest.raises(Refusal, match="playing in Duel"):
        site.sit(ada, 1, table="nl10")
    assert site.balance(ada) == START - 11_00


def test_an_entrant_at_a_cash_table_is_stood_up_and_absent_until_that_hand_ends(site):
    ada, bob = site.deal_heads_up()
    cash, cy = site.runner, site.sign_up("Cy")
    begin(site, bob, cy)
    assert (cash.table.seat_of(bob.id).is_last_hand, site.table.seat_of(bob.id).is_elsewhere) == (
        True,
        True,
    )
    event, site.table_id = site.runner, "nl10"
    site.act(Verb.FOLD)
    site.wait(2.2)
    site.live.tournaments.mind_cash_seats()
    site.settle()
    assert (cash.table.seat_of(bob.id), event.table.seat_of(bob.id).is_elsewhere) == (None, False)
    [call] = site.prompts_to(bob)
    assert (call.table_id, call.is_summons) == (event.table.settings.id, True)
    assert cash.table.seat_of(ada.id)


def test_someone_who_may_no_longer_play_is_sat_out_and_cannot_come_back(site):
    _, ada, _ = begin(site)
    site.sql(f"UPDATE users SET closed_at = '2030-01-01' WHERE id = {ada.id}")
    site.wait(2)
    assert site.table.play.deal.seat_of(ada.id)
    assert site.table.seat_of(ada.id).sitting_out
    with pytest.raises(Refusal, match="Any prize is still yours"):
        site.runner.ask(ComeBack(ada.id))


def test_a_break_refunds_an_entry_that_has_yet_to_start(site):
    register(site.live.tournaments.runners[1], ada := site.sign_up("Ada"))
    site.live.enforcement.stand_up(ada.id, Reason.BREAK)
    assert site.balance(ada) == START


def test_a_restart_moves_no_button_and_the_level_clock_does_not_run_meanwhile(site):
    runner, *_ = begin(site)
    site.wait_for_turn()
    button = site.table.last_button
    site.act(Verb.FOLD)
    played = runner.tournament.played
    site.close()
    site.clock.elapsed += 5000
    site.open()
    site.settle()
    site.wait_for_turn()
    assert site.table.play.deal.placement.big_blind == button
    assert site.live.tournaments.find(runner.tournament.id).played == played


def test_a_prize_that_cannot_be_saved_is_paid_once_when_it_can(site):
    _, *people = begin(site)
    site.fail_writes("transfers")
    while not site.runner.trouble:
        if turn := site.table.turn:
            site.act(*((Verb.RAISE, turn.raise_to.most) if turn.raise_to else (turn.call_verb,)))
        else:
            site.wait(2)
    assert [site.balance(each) for each in people] == [START - 11_00] * 2
    site.mend_writes()
    site.wait(20)
    assert (sum(map(site.balance, people)), site.faults()) == (2 * START - 2_00, [])


def test_a_halted_tournament_can_be_cancelled_from_its_stored_stacks(site, monkeypatch):
    runner, *people = begin(site)
    halt(site, monkeypatch)
    assert site.runner.trouble is Trouble.HALTED
    site.live.tournaments.cancel(runner.tournament.id, Cancel("it stopped after a fault"))
    assert ([site.balance(each) for each in people], site.faults()) == ([START - 1_00] * 2, [])
    assert site.prompts_to(people[0]) == ()


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("UPDATE entries SET stack = stack + 1 WHERE id = 1", "3,001 chips in play"),
        ("UPDATE entries SET prize = 1 WHERE id = 1", "has paid $0.01"),
        ("UPDATE entries SET cost = 1 WHERE id = 1", "from its cost and prize"),
        (
            "UPDATE tournaments SET stage = 'finished' WHERE id = 2",
            "paid $0.00 of a pool of $20.00",
        ),
    ],
)
def test_the_audit_covers_pools_and_chips(site, damage, fault):
    begin(site)
    site.sql(damage)
    assert fault in " ".join(site.faults())


def test_leaving_a_table_that_is_done_with_gives_the_tournament_nothing_to_do(site):
    runner, ada, _ = begin(site)
    site.watch(ada)
    play_out(site)
    site.wait(15)
    site.runner.channel.forget_viewers()
    assert runner._due(site.clock.seconds()) is None


def test_the_blinds_do_not_rise_while_nothing_can_be_saved(site):
    runner, *_ = begin(site)
    site.wait_for_turn()
    site.sql(
        "CREATE TRIGGER broken_clock BEFORE UPDATE ON tournaments "
        "BEGIN SELECT abs(-9223372036854775807 - 1); END"
    )
    for _ in range(4):
        site.clock.elapsed += 600
        runner.stir()
        site.settle()
    assert runner.trouble is Trouble.CANNOT_SAVE
    site.mend_writes()
    site.clock.elapsed += 11
    site.settle()
    assert (runner.trouble, runner.tournament.period.number) == (None, 1)


def test_a_restart_during_its_cancelling_does_not_bring_it_back(site, monkeypatch):
    runner, *people = begin(site)
    halt(site, monkeypatch)
    tournaments, id = site.live.tournaments, runner.tournament.id
    cancelling = gevent.spawn(tournaments.cancel, id, Cancel("it stopped after a fault"))
    gevent.spawn(tournaments.restart_halted, id).get()
    cancelling.get()
    assert tournaments.find(id).stage is Stage.CANCELLED
    assert ([site.balance(each) for each in people], site.faults()) == ([START - 1_00] * 2, [])


def test_a_stored_seat_without_chips_halts_its_tournament_and_not_the_site(site):
    runner, *_ = begin(site)
    site.wait_for_turn()
    site.act(Verb.FOLD)
    site.sql("UPDATE entries SET stack = 0 WHERE id = 1")
    site.close()
    site.open()
    site.settle()
    assert site.live.tournaments.runners[runner.tournament.id].trouble is Trouble.HALTED


def test_one_that_cannot_be_read_is_shown_to_staff_and_counted(site):
    runner, *_ = begin(site)
    site.sql("UPDATE entries SET seat_state = '{}'")
    site.close()
    site.open()
    boss = signed_up(site, "Boss")
    site.make_staff(person_of(site, boss))
    assert boss.get("/healthz").json["halted_tables"] == 1
    assert "Duel" in boss.get("/staff").text
    page = boss.get(f"/staff/tournaments/{runner.tournament.id}")
    assert (page.status_code, "fairfelt audit" in page.text) == (503, True)
    with pytest.raises(Unreadable):
        site.live.tournaments.cancel(runner.tournament.id, Cancel("it is damaged"))


def test_a_game_cannot_end_while_one_that_cannot_be_read_holds_its_pool(site):
    party = Party(site)
    party.guest("Sam")
    runner = site.open_tournament(replace(HEADS_UP, fee=0), game_id=party.id)
    register(runner, party.host, party.person("Sam"))
    site.sql("UPDATE entries SET seat_state = '{}'")
    site.restart()
    with pytest.raises(Refusal, match="has a tournament open"):
        party.order(orders.End())


def test_a_game_has_room_for_its_host_and_the_largest_tournament():
    assert members.MOST_IN_A_GAME > MOST_ENTRANTS


def test_health_minds_one_that_has_no_table_yet(site):
    site.live.tournaments.runners[1]._greenlet.kill()
    assert site.live.health.faults() == ["a table's timers are not running"]


def test_a_host_who_is_at_their_tournament_is_not_away_from_their_game(site):
    party = Party(site)
    for name in "Sam", "Tom":
        party.guest(name)
    site.watch(site.sit(party.person("Sam"), 1))
    runner = site.open_tournament(replace(HEADS_UP, fee=0), game_id=party.id)
    register(runner, party.host, party.person("Tom"))
    [site.table_id] = runner.tables
    site.watch(party.host)
    site.table_id = party.id

    def host_after_a_while():
        site.live.home_games.follow_all()
        site.settle()
        site.clock.elapsed += 301
        site.settle()
        return site.game.host.name

    assert host_after_a_while() == "Ada"
    [table] = runner.tables.values()
    table.leave(*site.live.online.viewers_of(party.host.id))
    assert host_after_a_while() == "Sam"
