"""Every game with every option, at a house table and with a restless host."""

from contextlib import suppress
from dataclasses import replace

import pytest

from poker.home_game import orders
from poker.home_game.facts import Removed
from poker.rules.actions import Verb
from poker.rules.games import GAMES
from poker.table import commands, facts
from poker.table.dealing.deal import Play
from poker.table.seat import Person
from poker.table.state import Phase
from poker.text.refusal import Refusal
from tests.home_game.felt import HOME, GameFelt
from tests.simulation.session import Session
from tests.sizes import sized
from tests.table.felt import with_options

EXTRAS = {"run_twice": True, "rabbit_hunt": True, "bomb_ante": 60, "bomb_every": 7}


class WithOptions(Session):
    least_brought = 20  # so that limit games get all-in too

    def blind_command(self, id):
        if self.table.seat_of(id) and self.chance.random() < 0.3:
            choice = self.chance.choice([commands.Straddle, commands.RunTwice])
            return choice(id, self.chance.random() < 0.9)
        command = super().blind_command(id)
        if isinstance(command, commands.SitDown | commands.TopUp) and self.chance.random() < 0.5:
            field = "buy_in" if isinstance(command, commands.SitDown) else "amount"
            return replace(command, **{field: 2 * self.least_brought})
        return command

    def play_on(self):
        turn = self.table.turn
        if turn and self.table.play.deal.number % 3 == 0:
            return (
                self.act(Verb.RAISE, turn.raise_to.most)
                if turn.raise_to
                else self.act(turn.call_verb)
            )
        return super().play_on()

    def check_paid(self, finished):
        super().check_paid(finished)
        deal, hand = finished.deal, finished.hand
        twice = len(hand.boards) == 2
        rebuilt = Play.rebuild(deal, self.table.play.shuffle.secret, hand.actions, twice).hand
        assert (rebuilt.boards, rebuilt.players) == (hand.boards, hand.players)
        cards = [*hand.board_cards, *(card for player in hand.players for card in player.hole)]
        assert len(cards) == len(set(cards))
        self.seen.update(twice=twice, bomb=deal.stakes.is_bomb_pot, ante=bool(deal.stakes.ante))
        self.seen.update({"straddle": bool(deal.placement.straddle), deal.stakes.game.code: 1})


class Hosted(WithOptions, GameFelt):
    def send(self, command):
        super().send(command)
        self.seen.update(map(type, self.game.facts))
        return self

    def step(self):
        chance, table = self.chance, self.table
        if table.is_frozen:
            return self.order(orders.Play()) if chance.random() < 0.3 else self.meddle()
        if table.turn and table.is_offline(table.seats[table.turn.seat]) and chance.random() < 0.5:
            self.seen[orders.EndTime] += 1
            return self.order(orders.EndTime(table.play.deal.number, len(table.play.hand.actions)))
        if table.unclocked_since is not None and chance.random() < 0.05:
            play = self.wait(61).table.play
            caller = self.table.seats[self.table.turn.seat].person.id
            return self.send(commands.CallClock(caller, play.deal.number, len(play.hand.actions)))
        return self.meddle() if chance.random() < 0.08 else super().step()

    def meddle(self):
        with suppress(Refusal):
            self.order(order := self.blind_order())
            self.seen[type(order)] += 1

    def blind_order(self):
        chance, table = self.chance, self.table
        if waiting := [each for each in self.game.requests if each.is_approved is None]:
            return orders.Answer(waiting[0].key, chance.random() < 0.8)
        id = chance.choice(self.people)
        person, seat = Person(id, f"Player{id}"), table.seat_of(id)
        game = chance.choice(list(GAMES))
        settings = with_options(table.settings, game, chance.choice([0, 3]), straddles=game != "FT")
        timing = replace(settings.timing, decision=chance.choice([None, 30]))
        sitting = (seat.sitting, seat.corrections) if seat else ("", 0)
        return chance.choice(
            [
                orders.Pause(),
                orders.Change(replace(settings, timing=timing)),
                orders.RequireApproval(chance.random() < 0.5),
                orders.Correct(id, chance.randint(-300, 300), *sitting),
                orders.SitPlayerOut(id),
                orders.Remove(person),
                orders.HandOver(person),
                orders.CallBombPot(),
                orders.ApproveClaim(person, claim=1),
            ]
        )

    def check_can_go_on(self):
        table = self.table
        if table.is_frozen:
            # Either the host is there to go on, or something will happen without them.
            waits_for_heir = not any(
                seat.person.id in table.present for seat in table.seats.values()
            )
            assert self.game.host.id in table.present or self.wakes_at or waits_for_heir
        elif table.unclocked_since is not None:
            assert table.phase is Phase.DECISION
        else:
            super().check_can_go_on(longest_turn=90)


@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES, 8)))
def test_every_game_and_option_loses_no_chip_leaks_no_card_and_never_sticks(seed, game):
    settings = with_options(game=game, ante=2, straddles=game != "FT", **EXTRAS)
    session = WithOptions(seed, 17 - seed, settings=replace(settings, least_buy_in=10))
    options = ["twice", "bomb", "ante", *["straddle"] * settings.extras.straddles]
    session.play_hands(sized(60, quick=5), until_seen=(*options, game))
    assert (session.seen["straddle"] > 0) == (game != "FT")


@pytest.mark.parametrize(("seed", "seats"), sized([(4, 4), (2, 10)], quick=[(4, 4)]))
def test_nor_does_a_home_game_whatever_its_host_does(seed, seats):
    settings = replace(with_options(HOME, **EXTRAS), most_buy_in=10_00)
    session = Hosted(seed, seats, settings=settings)
    rare = (facts.Corrected, Removed, facts.CardsHidden, orders.Answer, commands.CallClock)
    by_host = orders.Pause, orders.EndTime
    session.play_hands(sized(150, quick=10), until_seen=(*rare, *GAMES, *by_host, "bomb"))

    session.send(commands.Presence(frozenset())).wait(7 * 3600)
    assert (session.game.is_over, session.wallets.total()) == (True, 0)
