"""Small tournaments with random mixes of every option, each of which pays out what came in."""

import random
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from poker.rules.actions import Verb
from poker.rules.games import GAMES
from poker.text.refusal import Refusal
from poker.tournament import commands, prizes, rebuys
from poker.tournament.deals import bargaining
from poker.tournament.deals.talks import Method
from poker.tournament.state import Stage
from poker.tournament.structure import USUAL_TIMING, Level
from tests.simulation.event import MOMENTS, Event
from tests.sizes import sized

BATCHES, EVENTS_IN_EACH = sized(5, quick=1), sized(100, quick=10)
# Slow hands, so that a few of them reach each level, break and deadline.
TIMING = replace(USUAL_TIMING, before_hand=9)


def mix(chance):
    def maybe(odds, least, most):
        return chance.randint(least, most) if chance.random() < odds else 0

    buy_in, late_levels = maybe(0.85, 1, 20_00), maybe(0.6, 1, 2)
    bounty = maybe(0.6, 1, buy_in) if buy_in else 0
    allowed, add_on_chips = maybe(0.5, 1, 2), maybe(0.4, 100, 400)
    return {
        "buy_in": buy_in,
        "fee": maybe(0.6, 0, buy_in),
        chance.choice(["guarantee", "added"]): maybe(0.7, 1, 150_00),
        "bounty": bounty,
        "is_progressive": bounty > 0 and chance.random() < 0.6,
        "rebuys": allowed,
        "rebuy_price": maybe(0.9, 1, 20_00),
        "rebuy_levels": chance.choice([late_levels or 1, 1, 2]) if allowed or add_on_chips else 0,
        "add_on_chips": add_on_chips,
        "add_on_price": maybe(0.9, 1, 20_00),
        "late_levels": late_levels,
        "reentries": maybe(0.3, 1, 1) if late_levels else 0,
        "big_blind_ante": chance.random() < 0.5,
        "starting_chips": 300,
        "levels": (Level(5, 10, 0, 1), Level(10, 20, 5, 1), Level(20, 40, 40, 1)),
        "seats": chance.choice([2, 3, 6, 9]),
        "payouts": chance.choice([(), (), (60_00, 40_00)]),
        "timing": TIMING,
        "game": (games := chance.sample(list(GAMES.values()), 3))[0],
        "other_games": tuple(games[1 : chance.choice([1, 3])]),
    }


class MixedEvent(Event):
    def before_the_start(self):
        old, chance = self.tournament.structure, self.chance
        while chance.random() < 0.3:
            buy_in = chance.randint(old.bounty, 20_00)
            new = replace(old, buy_in=buy_in, fee=chance.randint(0, buy_in))
            self.send(commands.Edit(new, self.tournament.starts_at + 60))
        if chance.random() < 0.02:
            self.send(commands.Cancel("nobody came"))

    def step(self):
        if self.has_restarted or not (command := self.choose()):
            return super().step()
        chance, due_at = self.chance, self.tournament.due_at
        if isinstance(command, commands.Cancel) and chance.random() < 0.5:
            return self.call_off(command)
        if due_at is not None and chance.random() < 0.1:  # it was queued as a deadline passed
            self.now = max(self.now, due_at)
        with suppress(Refusal):
            self.send(command)
            self.seen[type(command).__name__] += 1
        return None

    def choose(self):
        tournament, chance, roll = self.tournament, self.chance, self.chance.random()
        seats = [seat for _, seat in tournament.seats]
        seat = chance.choice([x for x in seats if x.sitting in tournament.busts] or seats)
        id = seat.person.id
        number = rebuys.made_by(tournament, id) + 1
        if roll < 0.002:
            return commands.Cancel("the hall is closing")
        if roll < 0.008:
            return commands.Disqualify(id, "rudeness", has_started=True)
        if roll < 0.02:
            return commands.ChangeTime(chance.choice([-60, 20]), tournament.period.ends)
        if seat.sitting in tournament.busts and roll < 0.5:
            return (commands.Rebuy if roll < 0.35 else commands.DeclineRebuy)(id, number)
        if tournament.is_add_on_break and roll < 0.6:
            return commands.AddOn(id)
        if tournament.talks and tournament.talks.proposal and roll < 0.97:
            return self.bargain(id, tournament.talks.proposal, [x.person.id for x in seats])
        if roll < 0.08:
            return commands.Rebuy(id, number)
        return commands.AskForDeal(id) if roll < 0.14 else None

    def bargain(self, id, proposal, ids):
        tournament, chance, roll = self.tournament, self.chance, self.chance.random()
        if roll > 0.25:
            return commands.AnswerDeal(id, proposal.id if roll > 0.3 else None)
        set_aside = chance.choice([0, chance.randint(0, bargaining.most_set_aside(tournament))])
        weights = [chance.randint(1, 9) for _ in ids]
        typed = prizes.share(sum(tournament.open_prizes) - set_aside, weights)
        method = chance.choice(list(Method))
        return commands.ProposeDeal(id, method, set_aside, dict(zip(ids, typed, strict=True)))

    def play(self, table, turn):
        if turn.raise_to and self.chance.random() < 0.6:
            return self.act(table, Verb.RAISE, turn.raise_to.most)
        return self.act(table, turn.call_verb if self.chance.random() < 0.6 else Verb.FOLD)


@pytest.mark.parametrize("batch", range(BATCHES))
def test_every_event_pays_out_exactly_what_came_in(tmp_path, batch):
    seen = Counter()
    for seed in range(batch * EVENTS_IN_EACH, (batch + 1) * EVENTS_IN_EACH):
        chance = random.Random(seed)
        event = MixedEvent(tmp_path / str(seed), seed, chance.randint(2, 8), **mix(chance))
        try:
            with closing(event.connection):
                event.run(until=lambda tournament: tournament.is_over)
                event.check_the_end()
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        ended = event.tournament
        seen += event.seen
        seen.update(cancelled=ended.stage is Stage.CANCELLED, played_on=bool(ended.set_aside))
    wanted = [f"crash in {name}" for name in (*MOMENTS.values(), "a decision", "talks")]
    wanted += ["Rebuy", "DeclineRebuy", "AddOn", "ProposeDeal", "cancelled", "played_on"]
    assert [name for name in sized(wanted, quick=["Rebuy"]) if not seen[name]] == []
