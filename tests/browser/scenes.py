"""Tables stopped at chosen moments, for the real server to go on from.

They are set up in this process. The hero is the big blind.
"""

from dataclasses import replace
from datetime import UTC, datetime
from unittest.mock import patch

from poker.rules.actions import Verb
from poker.rules.shuffle import sha256
from poker.services.money import ledger
from poker.services.tables import seeds
from poker.table.commands import RunTwice, Straddle
from poker.table.settings import Extras, Timing, house_table
from tests.site import FakeClock, OpenSite, give_database

LONG = 600
PLAIN = Extras()
STILL = Timing(
    decision=LONG,
    wait_after_restart=0,
    offline_shown_after=LONG,
    after_street=0,
    between_all_in_cards=LONG,
    results_after_showdown=LONG,
)
OTHERS_OFFLINE = replace(STILL, offline_shown_after=0)
TO_THE_END = replace(STILL, between_all_in_cards=0)


class Stage(OpenSite):
    def __init__(self, server):
        give_database(server.instance)
        super().__init__(server.instance, FakeClock(datetime.now(UTC)))
        self._server = server

    def open(self):
        """Hand the tables over to the real server."""
        self.close()
        self._server.start()

    def deal(self, id, players, blinds, timing=STILL, seats=None, seed="", extras=PLAIN, **stakes):
        """`players` maps names to stacks, from seat 1. Returns the hero's name.

        Everyone straddles and runs it twice, if `extras` lets them.
        """
        settings = house_table(id, "Royal", seats or len(players), blinds, 2 * blinds[1])
        limits = {"least_buy_in": blinds[1], "most_buy_in": max(100 * blinds[1], *players.values())}
        settings = replace(settings, stakes=settings.stakes._replace(**stakes), extras=extras)
        secrets = sha256(id * 2), sha256(id * 3), sha256(f"{id}{seed}")  # two seeds, and the deck's
        with patch.object(seeds, "fresh_secret", side_effect=secrets):
            self.add_table(replace(settings, timing=timing, **limits))
        self.table_id = id
        for seat, (name, stack) in enumerate(players.items(), 1):
            person = self.sit(self._funded(name, stack), seat, stack)
            if extras != PLAIN:
                self.runner.ask(Straddle(person.id, extras.straddles))
                self.runner.ask(RunTwice(person.id, extras.run_twice))
        self.wait_for_turn()
        self.hero = self.table.play.deal.placement.big_blind
        return self.table.seats[self.hero].person.name

    def all_in_to_the_hero(self):
        while (turn := self.wait_for_turn()).seat != self.hero:
            self.act(Verb.RAISE, turn.raise_to.most) if turn.raise_to else self.act(Verb.CALL)

    def side_pots_then_bets(self, to):
        """Everyone calls `to` or is all-in for less. On the flop, the hero is bet into."""
        self.act(Verb.RAISE, to)
        while not self.table.play.hand.board:
            self.act(Verb.CALL)
        while (turn := self.wait_for_turn()).seat != self.hero or not turn.call:
            is_first = (
                not turn.call and turn.seat != self.hero and self.table.play.hand.actions[-1].street
            )
            self.act(Verb.BET, to // 3) if is_first else self.act(turn.call_verb)

    def _funded(self, name, stack):
        person = self.sign_up(name)
        accounts = ledger.CASHIER, ledger.player_account(person.id)
        gift = ledger.Transfer(f"gift:{name}", ledger.Kind.STARTING_BALANCE, *accounts, stack)
        self.live.database.write(lambda db: ledger.make(db, gift, self.clock.now()))
        return person


def crowd(tag, count):
    """The longest names, and large stacks that all differ. The first three are the largest."""
    stacks = [98_765_43, 97_654_32, 99_876_54, 96_543_21, *(n * 11_111_11 for n in range(1, 7))]
    return {f"{tag}{seat}".ljust(20, "W"): stack for seat, stack in enumerate(stacks[:count], 1)}
