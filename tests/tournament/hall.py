"""A tournament on a clock that the test moves. People have ids from 1."""

import random
from dataclasses import replace
from itertools import count

from poker.rules.actions import Verb
from poker.rules.best_hand import place
from poker.table import commands as at_table
from poker.table.commands import AtTable
from poker.table.dealing.deal import Play
from poker.table.seat import Person
from poker.tournament.commands import Register, Start
from poker.tournament.handle import handle
from poker.tournament.presets import PRESETS
from poker.tournament.state import Tournament
from poker.tournament.tables import number_of

TURBO = replace(PRESETS["turbo"], buy_in=10_00, fee=1_00, late_levels=0)


class Hall:
    def __init__(self, players=0, seed=0, starts_at=None, **structure):
        self.now, self.chance, self.facts = 0.0, random.Random(seed), []
        self.hand_numbers, self._requests = count(1), count(1)
        self.tournament = Tournament(1, replace(TURBO, **structure), starts_at)
        for person in range(1, players + 1):
            self.register(person)

    def fresh(self):
        return self.chance.randbytes(32).hex()

    def send(self, command):
        self.tournament = handle(self.tournament, command, self.now, self.fresh)
        self.facts += self.tournament.facts
        return self

    def tell(self, table, command):
        return self.send(AtTable(table.settings.id, command))

    def register(self, person):
        return self.send(Register(Person(person, f"Player{person}"), f"r{next(self._requests)}"))

    def start(self):
        return self.send(Start())

    def tick(self):
        """Go to the next thing that happens by itself."""
        now = self.now = max(self.now, self.tournament.wakes_at)
        for table in self.tournament.tables.values():
            if table.deal_is_due(now):
                return self.tell(table, at_table.DealHand(next(self.hand_numbers), self.fresh()))
            if table.wakes_at is not None and now >= table.wakes_at:
                return self.tell(table, at_table.Tick())
        return self.send(at_table.Tick())

    def wait(self, seconds):
        until = self.now + seconds
        while (wakes_at := self.tournament.wakes_at) is not None and wakes_at <= until:
            self.tick()
        self.now = until
        return self

    def until(self, is_so):
        for _ in range(2000):
            if is_so():
                return self
            self.tick()
        raise AssertionError("it never came about")

    def table(self, number=1):
        return self.tournament.tables[f"tourney-{self.tournament.id}-{number}"]

    def act(self, table, verb, to=0):
        person, play = table.seats[table.turn.seat].person, table.play
        action = at_table.Act(person.id, play.deal.number, len(play.hand.actions), verb, to)
        return self.tell(table, action)

    def fold_round(self, number=1):
        """Play a hand that everyone folds, and return its deal."""
        deal = self.until(lambda: self.table(number).turn).table(number).play.deal
        while self.table(number).running:
            self.act(self.table(number), Verb.FOLD)
        return deal

    def knock_out(self, *stacks, number=1):
        """In the next hand, players with these stacks lose all to one who has the rest.

        Returns their ids. The cards are read first, to choose who wins.
        """
        table = self.until(lambda: self.table(number).turn).table(number)
        play, board, game = table.play, table.play.stub[:5], table.settings.stakes.game
        best_first = sorted(play.hand.players, key=lambda each: place(game, each.hole, board))
        winner, losers = best_first[0].seat, [each.seat for each in best_first[-len(stacks) :]]
        wanted = dict(zip(losers, stacks, strict=True))
        wanted[winner] = sum(table.seats[each].stack for each in (*losers, winner)) - sum(stacks)
        self._deal_again(table, wanted)
        while (table := self.table(number)).running:
            if not (turn := table.turn):
                self.tick()
            elif turn.seat not in wanted:
                self.act(table, Verb.FOLD)
            elif turn.raise_to:
                self.act(table, Verb.RAISE, turn.raise_to.most)
            else:
                self.act(table, turn.call_verb)
        return [play.deal.entrants[seat].person.id for seat in losers]

    def _deal_again(self, table, stacks):
        deal = table.play.deal
        for seat, stack in stacks.items():
            table = table.with_seat(replace(table.seats[seat], stack=stack))
        entrants = {
            n: each._replace(stack=table.seats[n].stack) for n, each in deal.entrants.items()
        }
        table = replace(
            table, play=Play.start(deal._replace(entrants=entrants), table.play.shuffle)
        )
        tables = {**self.tournament.tables, table.settings.id: table}
        self.tournament = replace(self.tournament, tables=tables)

    def result_of(self, person):
        entry = self.tournament.entries_of(person)[-1]
        return entry.place, entry.prize

    @property
    def sizes(self):
        return {
            number_of(each.settings.id): len(each.seats) for each in self.tournament.open_tables
        }
