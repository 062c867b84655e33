"""Seeded random use of one table, on the real database, with checks after every step."""

import random
import re
from contextlib import suppress
from itertools import count

import pytest

from poker.live.channels.channel import Viewer
from poker.live.channels.table import Trouble
from poker.live.runners import cash_table
from poker.rules.actions import Verb
from poker.services.tables import seeds
from poker.table.commands import (
    Act,
    ActInAdvance,
    ComeBack,
    HuntRabbit,
    JoinWaitingList,
    Leave,
    PlanForBigBlind,
    ShowCards,
    SitOut,
    TopUp,
)
from poker.table.dealing import advance
from poker.table.seat import Advance, Plan
from poker.table.state import Phase
from poker.text.refusal import Refusal
from tests.site import Screen
from tests.sizes import sized
from tests.worked import fixed_seed

STEPS = sized(1000, quick=200)


class Simulation:
    def __init__(self, site, seed):
        self.site, self.random = site, random.Random(seed)
        site.sql(fixed_seed(f"{seed:064x}"), fixed_seed("f" * 64, serial=1))
        site.sql("UPDATE tables SET extras = json_set(extras, '$.rabbit_hunt', json('true'))")
        site.restart()
        self.people = [site.sign_up(f"Player{number}") for number in range(7)]
        self.old_taps, self.failed_writes = [], 0
        self.cards_seen, self.cards_leaked = 0, []
        self.asked_for = set()  # each card that a player chose to turn up, with its hand
        self._connect()

    def _connect(self):
        for person in self.people:
            self.site.runner.join(Viewer(Eyes(self, person), person.id))
        self.site.settle()

    def step(self):
        moves = {
            self.act: 50,
            self.let_time_pass: 3,
            self.sit: 12,
            self.top_up: 5,
            self.change_seat: 8,
            self.repeat_a_tap: 3,
            self.choose_in_advance: 4,
            self.show: 4,
            self.plan: 1,
            self.join_the_list: 1,
            self.fail_writes: 1,
            self.restart: 0.5,
        }
        (move,) = self.random.choices(list(moves), list(moves.values()))
        # Seats and amounts are picked blindly, but an action is always a legal one.
        with suppress(*([] if move == self.act else [Refusal])):
            move(self.random.choice(self.people))

    def act(self, _):
        table = self.site.table
        if not (turn := table.turn):
            return self.site.wait(1.9)
        verb, to = self.random.choice([turn.call_verb] * 3 + [Verb.FOLD]), 0
        if turn.raise_to and self.random.random() < 0.25:
            verb, to = Verb.RAISE, self.random.choice([turn.raise_to.least, *turn.raise_to])
        person, play = table.seats[turn.seat].person, table.play
        self.site.runner.ask(
            tap := Act(person.id, play.deal.number, len(play.hand.actions), verb, to)
        )
        self.old_taps.append(tap)
        return None

    def let_time_pass(self, _):
        self.site.wait(self.random.choice([10, 20, 50]))

    def sit(self, person):
        self.site.sit(person, self.random.randint(1, 6), self.random.randint(350, 1000))

    def top_up(self, person):
        request = self.random.randbytes(12).hex()
        self.site.runner.ask(TopUp(person.id, self.random.randint(1, 700), request))

    def change_seat(self, person):
        command = self.random.choice([Leave, Leave, SitOut, ComeBack, ComeBack, ComeBack])
        self.site.runner.ask(command(person.id))

    def choose_in_advance(self, person):
        seat = self.site.table.seat_of(person.id)
        if seat and (offer := advance.offer(self.site.table, seat)):
            choice = self.random.choice(list(Advance))
            self.site.runner.ask(ActInAdvance(person.id, *offer[:3], choice, offer.call))

    def show(self, person):
        if not (play := self.site.table.finished):
            return
        number, seat = play.deal.number, play.deal.seat_of(person.id)
        hole = play.hand.player(seat).hole if seat else ()
        command, cards = self.random.choice(
            [
                (ShowCards(person.id, number), hole),
                (ShowCards(person.id, number, 0), hole[:1]),
                (ShowCards(person.id, number, 1), hole[1:]),
                (HuntRabbit(person.id, number), play.stub[:5] if seat else ()),
            ]
        )
        self.asked_for |= {(number, card) for card in cards}
        self.site.runner.ask(command)

    def plan(self, person):
        self.site.runner.ask(PlanForBigBlind(person.id, self.random.choice(list(Plan))))

    def join_the_list(self, person):
        self.site.runner.ask(JoinWaitingList(person))

    def repeat_a_tap(self, _):
        if self.old_taps:
            with pytest.raises(Refusal):
                self.site.runner.ask(self.random.choice(self.old_taps[-10:]))

    def fail_writes(self, person):
        """For a few steps. The checks after each compare what is shown with what is stored."""
        tables = ["actions", "hands", "results", "transfers", "seats", "table_seeds"]
        self.site.fail_writes(*self.random.sample(tables, 3))
        for move in self.random.choices([self.act, self.sit, self.top_up, self.change_seat], k=6):
            try:
                move(person)
            except Refusal as refusal:
                self.failed_writes += "cannot save" in str(refusal)
            self.check(may_be_paused=True)
        self.site.mend_writes()
        self.site.wait(1.1)

    def restart(self, _):
        before = self.site.table
        self.site.restart()
        if before.turn:
            assert self.site.table.play == before.play
        self._connect()

    def check(self, may_be_paused=False):
        table = self.site.table
        assert self.site.runner.trouble in (None, may_be_paused and Trouble.CANNOT_SAVE)
        assert self.cards_leaked == []
        shown = len(table.running.hand.actions) if table.running else 0
        assert self.site.sql("SELECT count(*) FROM actions") == [(shown,)]
        ((at_table, in_seats),) = self.site.sql(
            "SELECT balance, (SELECT total(stack + top_up) FROM seats) FROM accounts"
            " WHERE owner = 'nl10'"
        )
        assert at_table == in_seats == table.chips
        can_rest = table.phase is Phase.WAITING and len(table.ready) < 2
        assert table.wakes_at is not None or can_rest


class Eyes(Screen):
    """Looks at each message as it is sent, against the hand at that moment."""

    def __init__(self, simulation, person):
        self.simulation, self.person = simulation, person

    def send(self, message):
        play = self.simulation.site.table.play or self.simulation.site.table.cleared
        seen = set(re.findall(r"\w+ of (?:clubs|diamonds|hearts|spades)", message))
        allowed = {str(card.name) for card in may_see(play, self.person)} if play else set()
        asked_for = self.simulation.asked_for if play else ()
        allowed |= {str(card.name) for hand, card in asked_for if hand == play.deal.number}
        self.simulation.cards_seen += len(seen)
        self.simulation.cards_leaked += seen - allowed


def may_see(play, person):
    hand = play.hand
    seats = {seat for seat, entrant in play.deal.entrants.items() if entrant.person == person}
    if len(hand.still_in) > 1 and not hand.turn:
        if sum(player.stack > 0 for player in hand.still_in) <= 1:
            seats |= {player.seat for player in hand.still_in}
        elif play.outcome:
            seats |= set(play.outcome.shown)
    return [*hand.board, *(card for seat in seats for card in hand.player(seat).hole)]


@pytest.mark.parametrize(("seed", "is_open"), [(1, False), (2, True)])
def test_random_play_loses_no_cent_leaks_no_card_and_never_sticks(site, seed, is_open, monkeypatch):
    secrets = (f"{seed:032x}{number:032x}" for number in count())
    for module in cash_table, seeds:
        monkeypatch.setattr(module, "fresh_secret", secrets.__next__)
    # The first deck and seeds were made before that.
    site.live.database.write(
        lambda db: seeds.replace_both(db, site.table.settings, site.clock.now())
    )
    site.use_open_seed() if is_open else site.restart()
    simulation = Simulation(site, seed)
    for step in range(3 * STEPS):
        if step >= STEPS and simulation.failed_writes > STEPS // 1000:
            break
        simulation.step()
        simulation.check()
    assert site.faults() == []

    site.wait(3600)  # everyone stops playing
    for person in simulation.people:
        with suppress(Refusal):
            site.runner.ask(Leave(person.id))
    ((hands, rake),) = site.sql("SELECT count(*), sum(rake) FROM hands")
    assert (hands > 0.015 * STEPS, simulation.failed_writes > STEPS // 1000) == (True, True)
    assert simulation.cards_seen > 0.3 * STEPS
    assert sum(map(site.balance, simulation.people)) + rake == 7 * 1000_00
