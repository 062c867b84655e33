"""Every game with every option, at a house table and with a restless host."""

from contextlib import suppress
from dataclasses import replace

import pytest

from poker.home_game import orders
from poker.home_game.facts import Removed
from poker.rules.actions import Verb
from poker.rules.games import GAMES
from poker.table import commands, facts
from poker.table.dealing import seven_deuce
from poker.table.dealing.deal import Play
from poker.table.seat import Person
from poker.table.state import Phase
from poker.text.refusal import Refusal
from tests.home_game.felt import HOME, GameFelt
from tests.simulation.reckoning import stacks_due
from tests.simulation.session import Session
from tests.sizes import sized
from tests.table.felt import with_options

EXTRAS = {"run_twice": True, "rabbit_hunt": True, "bomb_ante": 60, "bomb_every": 7}


def all_but(game):
    return tuple(code for code in GAMES if code != game)


class WithOptions(Session):
    least_brought = 20  # so that limit games get all-in too

    def blind_command(self, id):
        if self.table.seat_of(id) and self.chance.random() < 0.3:
            choice = self.chance.choice([commands.Straddle, commands.RunTwice])
            return choice(id, self.chance.random() < 0.9)
        if self.table.settings.extras.dealers_choice and self.chance.random() < 0.4:
            return commands.PickGame(id, self.chance.choice([None, *GAMES.values()]))
        command = super().blind_command(id)
        if isinstance(command, commands.SitDown | commands.TopUp) and self.chance.random() < 0.5:
            field = "buy_in" if isinstance(command, commands.SitDown) else "amount"
            return replace(command, **{field: 2 * self.least_brought})
        return command

    def send(self, command):
        before = self.table
        super().send(command)
        for fact in self.table.facts:
            if isinstance(fact, facts.Dealt):
                self.check_dealt(before, fact.deal)
            elif isinstance(fact, facts.TookSevenDeuce):
                self.check_seven_deuce(fact)
        return self

    def check_dealt(self, before, deal):
        """The game that was announced, from the deck that was committed to."""
        play, game = self.table.play, deal.stakes.game
        assert (game, deal.commitment) == (before.announced, before.next_shuffle.commitment)
        holes = sum((player.hole for player in play.hand.players), ())
        assert sorted(holes + play.stub) == list(game.deck)
        assert len(play.stub) >= 5 * deal.stakes.boards
        assert not (game.is_fixed_limit and deal.placement.straddle)

    def check_seven_deuce(self, fact):
        play, seat = self.table.finished, fact.taken.seat
        assert sorted(str(card)[0] for card in play.face_up(seat)) == ["2", "7"]
        assert {x for each in play.outcome.payout.of(pot=0) for x in each.winners} == {seat}
        assert all(0 < amount <= fact.deal.stakes.seven_deuce for _, amount in fact.taken.paid)
        self.seen[f"seven-deuce in hand {fact.deal.number}"] += 1
        assert self.seen[f"seven-deuce in hand {fact.deal.number}"] == 1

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
        deal, hand = finished.deal, finished.hand
        if not self.table.finished.seven_deuce:
            super().check_paid(finished)
        twice = hand.is_run_twice
        assert finished.outcome.stacks == stacks_due(hand)
        halves = {award.half for award in finished.outcome.payout.awards}
        self.seen.update(low="low" in halves, double=deal.stakes.boards == 2)
        self.seen["low on two boards"] += "low" in halves and len(hand.boards) == 2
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
        settings = with_options(
            table.settings,
            game,
            chance.choice([0, 3]),
            straddles=not GAMES[game].is_fixed_limit,
            other_games=(others := chance.choice([(), all_but(game)])),
            dealers_choice=bool(others) and chance.random() < 0.5,
            hands_per_game=chance.choice([0, 1, 3]) if others else 0,
            double_board=chance.random() < 0.5,
            bomb_game=chance.choice(["", "PO", "PO5/8"]),
            seven_deuce=chance.choice([0, 25]),
        )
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


class Deuces(WithOptions, GameFelt):
    """Whoever has seven-deuce bets it, and shows it if the others fold."""

    def play_on(self):
        turn, last = self.table.turn, self.table.finished
        if last and (seat := seven_deuce.entitled(last)) and not last.is_face_up(seat):
            return self.send(
                commands.ShowCards(last.deal.entrants[seat].person.id, last.deal.number)
            )
        holds_it = turn and seven_deuce.is_seven_deuce(self.table.play.hand.player(turn.seat).hole)
        if holds_it and turn.raise_to:
            return self.act(Verb.RAISE, turn.raise_to.most)
        return super().play_on()

    def check_can_go_on(self):
        if not self.table.is_frozen:
            super().check_can_go_on(longest_turn=90)

    def step(self):
        return self.order(orders.Play()) if self.table.is_frozen else super().step()


@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES, 8)))
def test_every_game_and_option_loses_no_chip_leaks_no_card_and_never_sticks(seed, game):
    can_straddle, has_low = not GAMES[game].is_fixed_limit, GAMES[game].low is not None
    settings = with_options(game=game, ante=2, straddles=can_straddle, open_seed=seed % 2 == 0)
    settings = replace(settings, least_buy_in=10, extras=replace(settings.extras, **EXTRAS))
    session = WithOptions(seed, 9 - seed % 3, settings=settings)
    options = ["twice", "bomb", "ante", *["straddle"] * can_straddle, *["low"] * has_low]
    session.play_hands(sized(40, quick=5), until_seen=(*options, game))
    assert (session.seen["straddle"] > 0, session.seen["low"] > 0) == (can_straddle, has_low)

    extras = replace(settings.extras, double_board=True, bomb_every=2)
    stakes = settings.stakes._replace(big_blind_ante=True)
    session.send(
        commands.Reconfigure(replace(session.table.settings, stakes=stakes, extras=extras), 1)
    )
    session.play_hands(sized(70, quick=8), until_seen=["double", *["low on two boards"] * has_low])


@pytest.mark.parametrize(
    ("seed", "seats", "mix"),
    [
        (1, 10, {"hands_per_game": 2, "open_seed": True}),
        (2, 3, {"bomb_game": "PO5/8"}),
        (3, 10, {"dealers_choice": True, "hands_per_game": 1, "bomb_game": "PO"}),
        (4, 4, {"dealers_choice": True}),
    ],
)
def test_nor_does_a_table_that_plays_them_all(seed, seats, mix):
    options = EXTRAS | mix | {"straddles": seats > 3, "double_board": True}
    settings = replace(with_options(other_games=all_but("NT"), **options), least_buy_in=10)
    session = WithOptions(seed, seats, settings=settings)
    session.play_hands(sized(80, quick=5), until_seen=sized([*GAMES, "double"], quick=[]))


def test_nor_does_seven_deuce():
    options = EXTRAS | {"seven_deuce": 50, "double_board": True, "other_games": ("PT", "FT")}
    settings = replace(with_options(HOME, **options), most_buy_in=10_00)
    session = Deuces(1, 6, settings=settings)
    session.play_hands(sized(600, quick=5), until_seen=[facts.TookSevenDeuce])
    assert session.seen[facts.TookSevenDeuce] >= sized(5, quick=1)


@pytest.mark.parametrize(("seed", "seats"), sized([(4, 4), (2, 9)], quick=[(4, 4)]))
def test_nor_does_a_home_game_whatever_its_host_does(seed, seats):
    settings = replace(with_options(HOME, **EXTRAS), most_buy_in=10_00)
    session = Hosted(seed, seats, settings=settings)
    rare = (facts.Corrected, Removed, facts.CardsHidden, orders.Answer, commands.CallClock)
    by_host = orders.Pause, orders.EndTime
    session.play_hands(sized(150, quick=10), until_seen=(*rare, *GAMES, *by_host, "bomb"))

    session.send(commands.Presence(frozenset())).wait(7 * 3600)
    assert (session.game.is_over, session.wallets.total()) == (True, 0)
