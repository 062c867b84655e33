"""A home game with several tables, on a clock that the test moves. Player1 is the host."""

from dataclasses import replace
from itertools import count

from poker.home_game import orders
from poker.home_game.commands import AsHost, OpenTable
from poker.home_game.handle import handle
from poker.home_game.state import HomeGame
from poker.rules.actions import Verb
from poker.rules.sealed_deck import SealedDeck
from poker.table.commands import Act, AtTable, DealHand, Presence, SitDown, Tick
from poker.table.facts import Announced
from poker.table.seat import Person
from poker.table.state import Table
from poker.text.words import words
from tests.home_game.felt import HOME

EVERYONE = frozenset(range(1, 41))


def person(id):
    return Person(id, f"Player{id}")


class Room:
    def __init__(self, *sizes, seats=6, settings=HOME):
        """With so many players at each table, numbered from 1, who have $10 each."""
        first = Table(replace(settings, seat_count=seats), SealedDeck.of("0" * 64))
        self.game = HomeGame(settings.id, settings.name, person(1), {settings.id: first})
        self.now, self.facts, self._numbers, ids = 0.0, [], count(1), count(1)
        for number, size in enumerate(sizes, 1):
            self.open(number)
            for _ in range(size):
                self.sit(next(ids), number)

    def table(self, number):
        return list(self.game.tables.values())[number - 1]

    def send(self, command):
        self.game = handle(self.game, command, self.now)
        self.facts += [x for each in (*self.game.tables.values(), self.game) for x in each.facts]
        return self

    def at(self, number, command):
        return self.send(AtTable(self.table(number).settings.id, command))

    def order(self, order, by=None):
        return self.send(AsHost(by or self.game.host.id, order))

    def open(self, number, by=1):
        self.send(OpenTable(person(by), number, f"{number:064x}"))
        return self.at(number, Presence(EVERYONE))

    def sit(self, id, number, amount=10_00):
        seat = next(iter(self.game.free_seats(self.table(number))), 1)
        return self.at(number, SitDown(person(id), seat, amount, f"key{next(self._numbers)}"))

    def tick(self):
        self.now = max(self.now, self.game.wakes_at)
        for number, table in enumerate(self.game.tables.values(), 1):
            if table.deal_is_due(self.now):
                hand = next(self._numbers)
                return self.at(number, DealHand(hand, f"{hand:064x}"))
        return self.send(Tick())

    def until(self, is_so):
        for _ in range(200):
            if is_so():
                return self
            self.tick()
        raise AssertionError("that never happened")

    def deal(self):
        """Until each table with a game has somebody to act."""
        self.order(orders.Play())
        return self.until(lambda: all(x.turn or len(x.seats) < 2 for x in self.game.open_tables))

    def act(self, number, verb, to=0):
        table = self.until(lambda: self.table(number).turn).table(number)
        id, play = table.seats[table.turn.seat].person.id, table.play
        return self.at(number, Act(id, play.deal.number, len(play.hand.actions), verb, to))

    def fold_round(self, number):
        while self.table(number).running:
            self.act(number, Verb.FOLD)
        return self

    def finish_hand(self, number):
        return self.fold_round(number).until(lambda: self.table(number).play is None)

    def players(self, number):
        return sorted(seat.person.id for seat in self.table(number).seats.values())

    @property
    def sizes(self):
        return [len(table.seats) for table in self.game.open_tables]

    @property
    def announced(self):
        return [words(fact.text) for fact in self.facts if isinstance(fact, Announced)]
