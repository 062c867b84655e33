"""Registering for several tournaments, and changes to one before it starts."""

from dataclasses import replace
from datetime import timedelta

import pytest

from poker.services.money import cashier
from poker.text.refusal import Refusal
from poker.tournament.commands import Edit, Register, Start, Unregister
from poker.tournament.state import Stage
from tests.live.runners.test_tournaments import HEADS_UP, START, begin, register, used
from tests.tournament.hall import TURBO


def scheduled(site, hours=2, **terms):
    starts_at = site.clock.now() + timedelta(hours=hours)
    return site.open_tournament(replace(TURBO, **terms), starts_at=starts_at)


def told(site, person):
    query = f"SELECT words(text) FROM notices WHERE user_id = {person.id} ORDER BY id"
    return [text for (text,) in site.sql(query)]


def test_someone_registered_for_sunday_plays_today_and_limits_count_both(site):
    sunday, ada = scheduled(site, hours=90), site.sign_up("Ada")
    register(sunday, ada)
    runner, *_ = begin(site, ada, site.sign_up("Bob"))
    assert runner.tournament.seat_of(ada.id)
    assert (used(site, ada), site.faults()) == ((22_00, 22_00), [])


def test_money_parked_in_several_entries_earns_no_refill(site):
    ada = site.sign_up("Ada")
    for buy_in in (1_00, 999_00):
        register(scheduled(site, buy_in=buy_in, fee=0), ada)
    with pytest.raises(Refusal, match=r"\$1,000.00"), site.live.database.read() as db:
        cashier.refill_due(db, ada.id, site.clock.now())


def test_of_two_that_start_in_one_instant_a_player_is_seated_in_one_and_refunded_the_other(site):
    both = scheduled(site, name="One"), scheduled(site, name="Two")
    ada = site.sign_up("Ada")
    for runner, tag in zip(both, "XY", strict=True):
        register(runner, ada, site.sign_up(f"{tag}-1"), site.sign_up(f"{tag}-2"))
    site.clock.elapsed += 2 * 3600
    site.live.tournaments.stir()
    site.wait(1)
    assert sorted(each.tournament.players_left for each in both) == [2, 3]
    [notice] = told(site, ada)
    assert "still in another tournament when it started. $11.00 went to your balance" in notice
    assert (site.balance(ada), site.faults()) == (START - 11_00, [])


def test_one_who_is_playing_frees_their_place_in_a_sit_and_go_that_fills(site):
    waiting, ada = site.open_tournament(HEADS_UP), site.sign_up("Ada")
    register(waiting, ada)
    begin(site, ada, site.sign_up("Bob"))
    register(waiting, cleo := site.sign_up("Cleo"))
    assert waiting.tournament.stage is Stage.REGISTERING
    assert [each.person for each in waiting.tournament.entries.values()] == [cleo]
    assert site.faults() == []


def test_one_who_is_playing_cannot_enter_late_nor_be_refunded_by_a_start_that_fails(site):
    late, early = scheduled(site, late_levels=2), scheduled(site)
    _, ada, _ = begin(site)
    register(late, cleo := site.sign_up("Cleo"), site.sign_up("Dee"))
    late.ask(Start())
    with pytest.raises(Refusal, match="still in Duel"):
        register(late, ada)
    register(early, ada, cleo)
    with pytest.raises(Refusal, match="only 0 are not still in another"):
        early.ask(Start())
    assert early.tournament.entrants == 2


def test_a_rise_costs_entrants_nothing_and_a_fall_gives_the_difference_back(site):
    runner, ada, bob = scheduled(site, bounty=5_00), site.sign_up("Ada"), site.sign_up("Bob")
    register(runner, ada)
    old, starts_at = runner.tournament.structure, runner.tournament.starts_at
    runner.ask(Edit(replace(old, buy_in=20_00, fee=2_00), starts_at + 3600))
    assert told(site, ada) == [
        "Turbo has changed. It now starts on 01 Jan 2030, 03:00 UTC. It now costs $22.00, but you"
        " keep your place for the $11.00 that you paid. Until the start, you can unregister for a"
        " full refund."
    ]
    with pytest.raises(Refusal, match=r"risen to \$22.00"):
        runner.ask(Register(bob, "old-page", price_seen=11_00))
    register(runner, bob)
    runner.ask(Edit(replace(old, buy_in=15_00, fee=50), starts_at))
    site.restart()
    runner = site.live.tournaments.runners[runner.tournament.id]
    assert (START - site.balance(ada), START - site.balance(bob)) == (10_50, 15_50)
    assert (runner.tournament.pool, runner.tournament.starts_at) == (15_00, starts_at)
    assert (used(site, bob), site.faults()) == ((15_50, 15_50), [])
    runner.ask(Unregister(ada.id))
    assert (site.balance(ada), site.faults()) == (START, [])


def test_a_new_name_tells_nobody_and_a_started_one_cannot_be_changed(site):
    runner, ada = scheduled(site), site.sign_up("Ada")
    register(runner, ada, site.sign_up("Bob"))
    runner.ask(edit := Edit(replace(TURBO, name="Other"), runner.tournament.starts_at))
    assert told(site, ada) == []
    runner.ask(Start())
    with pytest.raises(Refusal, match="cannot be changed"):
        runner.ask(edit)


@pytest.mark.parametrize(
    ("buy_in", "fee", "news"),
    [
        (20_00, 0, "The fee of Turbo has fallen since you registered. $1.00 went"),
        (9_00, 3_00, "The buy-in of Turbo has fallen since you registered. $1.00 went"),
        (9_00, 1_00, "The price of Turbo has fallen since you registered. $1.00 went"),
    ],
)
def test_a_refund_names_what_has_fallen(site, buy_in, fee, news):
    runner, ada = scheduled(site), site.sign_up("Ada")
    register(runner, ada)
    runner.ask(Edit(replace(TURBO, buy_in=buy_in, fee=fee), runner.tournament.starts_at))
    assert told(site, ada)[0].startswith(news)
