"""A table in seeded random use, with checks after every step.

This runs the table without its database, for speed. test_random_play.py runs it with one.
"""

import random
import re
from collections import Counter, deque
from contextlib import suppress
from functools import lru_cache

import pytest

from poker.history.dealer_log import DealerLog
from poker.live.channels.channel import NOBODY
from poker.rules.actions import Verb
from poker.rules.cards import parse_cards
from poker.table import commands, facts
from poker.table.seat import Advance, Person, Plan
from poker.table.state import Phase
from poker.table.views.private import private_parts
from poker.table.views.public import public_parts
from poker.table.views.reach import reach_of
from poker.text.refusal import Refusal
from tests.table.felt import Felt
from tests.table.views.test_views import cards_in


@lru_cache(maxsize=512, typed=True)
def secrets_in(part):
    """Its cards, as values or written out, and anything that could be a table's secret."""
    text = repr(part)
    written = {
        card for each in re.findall(r"\b[2-9TJQKA][cdhs]\b", text) for card in parse_cards(each)
    }
    return cards_in(part) | written | set(re.findall(r"0{31}[0-9a-f]{33}", text))


class Session(Felt):
    least_brought = 390

    def __init__(self, seed, seats, **table):
        self.seed, self.chance = seed, random.Random(seed)
        self.people = range(1, seats + 3)
        self.wallets, self.rake = Counter(), 0
        self.old_messages, self.seen = deque(maxlen=12), Counter()
        self.shown, self.hunted = {}, None
        self.volunteers, self.log, self.moments = set(), DealerLog(), {}
        super().__init__(seed=f"{seed:032x}" * 2, seats=seats, **table)

    def send(self, command):
        before = self.table
        super().send(command)
        self.reach = reach_of(before, self.table)
        self.facts.clear()
        if isinstance(command, commands.ShowCards):
            self.volunteers.add((command.hand, command.person_id, command.card))
        elif isinstance(command, commands.HuntRabbit):
            assert before.finished.rabbit or before.settings.extras.rabbit_hunt
            self.hunted = command.hand
        for fact in self.table.facts:
            self.seen[type(fact)] += 1
            if isinstance(fact, facts.Payment | facts.Corrected):
                self.wallets[fact.seat.person.id] -= facts.chips_added(fact)
            elif isinstance(fact, facts.Dealt):
                placement = fact.deal.placement
                paying = (placement.big_blind, *placement.entry_posts)
                assert not any(self.table.seats[number].plan for number in paying)
            elif isinstance(fact, facts.Finished):
                self.rake += fact.outcome.rake
                self.check_paid(fact)
        self.seen[type(command)] += 1
        self.check_chips()
        self.check_cards()
        self.check_can_go_on()
        return self

    def play_hands(self, count, until_seen=()):
        """At least so many, since one long wait can finish two, and on until each of these."""
        try:
            for _ in range(max(count, 50) * 200):
                if self.seen[facts.Finished] >= count and all(map(self.seen.get, until_seen)):
                    break
                self.step()
        except (Exception, pytest.fail.Exception) as error:
            error.add_note(f"Seed {self.seed} repeats this, and is in the test's name.")
            raise
        assert self.seen[facts.Finished] >= count
        unseen = [each for each in until_seen if not self.seen[each]]
        assert not unseen, unseen

    def step(self):
        if self.chance.random() < 0.7 and self.table.phase is not Phase.WAITING:
            return self.play_on()
        person = self.chance.choice(self.people)
        if self.chance.random() < 0.1:
            return self.repeat_an_old_message()
        if self.chance.random() < 0.02:
            return self.wait(self.chance.choice([5, 20, 50, 400]))
        with suppress(Refusal):  # these are picked blindly
            self.send(command := self.blind_command(person))
            if isinstance(command, commands.ActInAdvance):
                self.old_messages.append(command)
                self.moments[command] = self.moment(person)
        return None

    def play_on(self):
        if not (turn := self.table.turn):
            return self.tick()
        verb, to = self.chance.choice([turn.call_verb, Verb.FOLD]), 0
        if turn.raise_to and self.chance.random() < 0.2:
            verb, to = Verb.RAISE, self.chance.choice([turn.raise_to.least, *turn.raise_to])
        self.old_messages.append(self.action(verb, to))
        return self.send(self.old_messages[-1])

    def blind_command(self, id):
        chance, table = self.chance, self.table
        person, seat = Person(id, f"Player{id}"), table.seat_of(id)
        if seat is None:
            number, left = chance.randint(1, table.settings.seat_count), table.departures.get(id)
            amount = max(chance.randint(self.least_brought, 1000), left.stack if left else 0)
            sit = commands.SitDown(person, number, amount, "request", chance.random() < 0.3)
            return chance.choice(
                [*[sit] * 6, commands.JoinWaitingList(person), commands.LeaveWaitingList(id)]
            )
        offer, last = private_parts(table, id)["advance"].offer, table.play or table.cleared
        if offer and chance.random() < 0.5:
            choice = chance.choice([None, *Advance])
            return commands.ActInAdvance(id, *offer[:3], choice, offer.call)
        hand = last.deal.number if last else 1
        return chance.choice(
            [
                *[commands.TopUp(id, chance.randint(1, 900), "request"), commands.ComeBack(id)] * 5,
                commands.ShowCards(id, hand),
                *[commands.ShowCards(id, hand, chance.randrange(5))] * 2,
                commands.PickCard(id, hand),
                commands.HuntRabbit(id, hand),
                commands.PlanForBigBlind(id, chance.choice(list(Plan))),
                commands.Leave(id),
                commands.LeaveAfterHand(id),
                commands.SitOut(id),
                commands.WaitForBigBlind(id, chance.random() < 0.5),
                commands.GiveClientSeed(id, chance.randbytes(4).hex()),
                commands.Presence(frozenset(chance.sample(self.people, len(self.people) - 1))),
            ]
        )

    def repeat_an_old_message(self):
        if not self.old_messages:
            return
        command = self.chance.choice(self.old_messages)
        # A choice can be made again only while its decision is still to come.
        if self.moments.get(command) != self.moment(command.person_id):
            with pytest.raises(Refusal):
                self.send(command)

    def moment(self, person):
        if (play := self.table.play) is None:
            return "between hands"
        own = [action for action in play.hand.actions if action.seat == play.deal.seat_of(person)]
        return play.deal.number, play.hand.board, own

    def check_paid(self, finished):
        for number, stack in finished.outcome.stacks.items():
            seat = self.table.seats.get(number)
            assert seat is None or seat.corrections or stack <= seat.stack <= max(stack, 10_00)

    def check_chips(self):
        table = self.table
        stacks = [table.stack_behind(seat) for seat in table.seats.values()]
        top_ups = sum(seat.top_up for seat in table.seats.values())
        pot = table.running.hand.pot if table.running else 0
        assert min(stacks, default=0) >= 0
        assert self.wallets.total() + sum(stacks) + top_ups + pot + self.rake == 0

    def check_cards(self):
        table, play = self.table, self.table.play or self.table.cleared
        own, public = {}, set(play.hand.board_cards if play else ())
        for player in play.hand.players if play else ():
            id = play.deal.entrants[player.seat].person.id
            own[id] = set(player.hole)
            if must_show(play, player) or (play.deal.number, id, None) in self.volunteers:
                public |= own[id]
            for index, card in enumerate(player.hole):
                if (play.deal.number, id, index) in self.volunteers:
                    public.add(card)
        if play and play.deal.number == self.hunted:
            public |= set(play.stub[: 5 * play.hand.stakes.boards])
        shared = public_parts(table)
        self.check_reach(NOBODY, shared)
        parts = (*shared.values(), self.log.follow(table))
        assert set().union(*map(secrets_in, parts)) <= public
        if play and len(play.hand.still_in) < 2:
            assert not any(win.hand_name for win in shared["result"].wins)
        self.seen["cards"] += len(public)
        for id in self.people:
            self.check_reach(id, parts := private_parts(table, id))
            assert set().union(*map(secrets_in, parts.values())) <= own.get(id, set())

    def check_reach(self, id, parts):
        """No part has changed that the live table would not have looked at."""
        before, self.shown[id] = self.shown.get(id), parts
        if before and (reach := self.reach):
            seat, looked_at = self.table.seat_of(id), {}
            if id == NOBODY:
                looked_at = reach.public(self.table)
            elif seat and seat.number in reach.seats:
                looked_at = reach.private(self.table, seat)
            assert before | looked_at == parts
            self.seen[type(reach)] += 1

    def check_can_go_on(self, longest_turn=75):
        table = self.table
        assert len({seat.person for seat in table.seats.values()}) == len(table.seats)
        if table.phase is Phase.WAITING:
            assert len(table.ready) < 2
        else:
            assert table.phase_ends <= self.now + longest_turn
        for _, seat, held_until, _ in table.waiting_list:
            assert seat is None or (seat not in table.seats and held_until <= self.now + 60)


def must_show(play, player):
    """Worked out afresh from the rules, rather than read from the outcome."""
    hand, still_in = play.hand, play.hand.still_in
    if player.folded or len(still_in) < 2 or hand.turn:
        return False
    if sum(each.stack > 0 for each in still_in) <= 1:
        return True
    if play.outcome is None:
        return False
    bettors = [a.seat for a in hand.actions if a.street == 5 and a.verb in ("bet", "raise")]
    first = bettors[-1] if bettors else still_in[0].seat
    return player.seat == first or play.outcome.won_by(player.seat) > 0
