"""The 5¢/10¢ table on a clock that the test moves. The person in seat n has id n."""

from dataclasses import replace
from itertools import count

from poker.rules.actions import Verb
from poker.rules.games import GAMES
from poker.rules.sealed_deck import SealedDeck
from poker.table.commands import Act, ActInAdvance, DealHand, Presence, RetireSeed, SitDown, Tick
from poker.table.dealing.table_seeds import TableSeeds
from poker.table.facts import Announced, SeedRetired
from poker.table.handle import handle
from poker.table.seat import Person
from poker.table.settings import HOUSE_TABLES, Kind
from poker.table.state import Phase, Table
from poker.table.views.private import private_parts
from poker.table.views.public import public_parts
from poker.text.words import words


def with_options(settings=HOUSE_TABLES[0], game="NT", ante=0, **extras):
    stakes = settings.stakes._replace(game=GAMES[game], ante=ante)
    return replace(settings, stakes=stakes, extras=replace(settings.extras, **extras))


class Felt:
    def __init__(self, *stacks, seed="0" * 64, seats=6, settings=HOUSE_TABLES[0]):
        self.now = 0.0
        self.facts = []
        self.table = Table(
            replace(settings, seat_count=seats),
            SealedDeck.of(seed),
            TableSeeds(seed, f"{seed[:32]}{'f' * 32}") if settings.kind is Kind.HOUSE else None,
        )
        self._hand_numbers, self._secrets = count(1), (f"{seed[:32]}{n:032x}" for n in count(2))
        self.send(Presence(frozenset(range(1, 11))))
        for seat, stack in enumerate(stacks, 1):
            self.sit(seat, stack)

    def send(self, command):
        self.table = handle(self.table, command, self.now)
        self.facts += self.table.facts
        return self

    def sit(self, seat, amount=10_00, person=None, waits=False):
        person = person or seat
        return self.send(SitDown(Person(person, f"Player{person}"), seat, amount, "request", waits))

    def tick(self):
        """Go to the next thing that happens by itself, and return how long that took."""
        waited, self.now = self.wakes_at - self.now, self.wakes_at
        if self.table.seed_is_spent(self.now):
            self.send(RetireSeed(next(self._secrets)))
        elif self.table.deal_is_due(self.now):
            self.send(DealHand(next(self._hand_numbers), next(self._secrets)))
        else:
            self.send(Tick())
        return round(waited, 3)

    def wait(self, seconds):
        until = self.now + seconds
        while self.wakes_at is not None and self.wakes_at <= until:
            self.tick()
        self.now = until
        return self

    def until(self, phase):
        while self.table.phase is not phase:
            self.tick()
        return self

    def action(self, verb, to=0):
        """The command that the buttons of the next player to act would send."""
        play = self.until(Phase.DECISION).table.play
        person = self.table.seats[self.table.turn.seat].person
        return Act(person.id, play.deal.number, len(play.hand.actions), verb, to)

    def act(self, verb, to=0):
        return self.send(self.action(verb, to))

    def check_down(self):
        while self.table.phase is not Phase.RESULTS:
            self.act(self.table.turn.call_verb) if self.table.turn else self.tick()
        return self

    def fold_round(self):
        """Play a hand that everyone folds, and return who was where."""
        placement = self.until(Phase.DECISION).table.play.deal.placement
        while self.table.running:
            self.act(Verb.FOLD)
        return placement

    def choose(self, person, advance):
        return self.send(self.choice(person, advance))

    def choice(self, person, advance):
        """The command that this person's advance boxes would send."""
        offer = self.seen_by(person)["advance"].offer
        return ActInAdvance(person, *offer[:3], advance, offer.call)

    @property
    def wakes_at(self):
        return self.table.wakes_at

    @property
    def actions(self):
        return [(action.seat, action.verb.value) for action in self.table.play.hand.actions]

    def seen_by(self, person):
        return {**public_parts(self.table), **private_parts(self.table, person)}

    def facts_of(self, kind):
        return [fact for fact in self.facts if isinstance(fact, kind)]

    @property
    def stacks(self):
        return {number: seat.stack for number, seat in self.table.seats.items()}

    @property
    def revealed(self):
        """The hashes of the open seeds that have been retired."""
        return [fact.hash for fact in self.facts_of(SeedRetired)]

    @property
    def announced(self):
        return [words(fact.text) for fact in self.facts_of(Announced)]
