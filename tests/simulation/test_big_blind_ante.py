"""Random play with a big-blind ante, among short stacks, straddles, bomb pots and restarts."""

from dataclasses import replace

import pytest

from poker.rules.actions import Forced
from tests.simulation.test_every_game import EXTRAS, WithOptions
from tests.simulation.test_random_play import Simulation
from tests.sizes import sized
from tests.table.felt import with_options


class WithBigBlindAnte(WithOptions):
    least_brought = 8  # half of the buy-ins are twice this, and short of a blind and an ante

    def check_paid(self, finished):
        super().check_paid(finished)
        deal, hand = finished.deal, finished.hand
        antes = [post for post in hand.posts if post.kind.is_ante]
        if deal.stakes.is_bomb_pot:
            assert [post.kind for post in antes] == [Forced.ANTE] * len(hand.players)
            return
        payer = deal.placement.big_blind
        due = min(10, deal.entrants[payer].stack - 10)
        assert antes == ([(payer, Forced.BIG_BLIND_ANTE, due)] if due > 0 else [])
        self.seen.update(short=due < 10, heads_up=len(hand.players) == 2)


@pytest.mark.parametrize(("seed", "game", "seats"), [(1, "NT", 6), (2, "PO", 5), (3, "FT", 2)])
def test_it_loses_no_chip_and_only_the_big_blind_pays(seed, game, seats):
    settings = with_options(game=game, ante=10, straddles=seats > 2, **EXTRAS)
    stakes = settings.stakes._replace(big_blind_ante=True)
    session = WithBigBlindAnte(
        seed, seats, settings=replace(settings, stakes=stakes, least_buy_in=10)
    )
    rare = "straddle" if seats > 2 else "heads_up"
    session.play_hands(sized(40, quick=5), until_seen=("bomb", "short", rare))


def test_nor_a_cent_on_the_database(site):
    site.sql("UPDATE tables SET ante = big_blind, big_blind_ante = 1")
    simulation = Simulation(site, seed=3)
    for step in range(sized(400, quick=150)):
        simulation.step() if step % 50 else simulation.restart(None)
        simulation.check()
    assert site.faults() == []
    assert site.table.settings.stakes.big_blind_ante
    assert site.sql("SELECT count(*) FROM hands") > [(1,)]
