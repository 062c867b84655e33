"""A tournament in seeded random play, stored in SQLite, with crashes, and checks at each step."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

from sqlalchemy import insert

from poker.rules.actions import Verb
from poker.services.audit.checks import audit
from poker.services.clock import Instant
from poker.services.money import ledger
from poker.services.staff import new_site
from poker.services.tables import seeds
from poker.services.tournaments import calling_off, loading, money, opening
from poker.services.tournaments.saving import TournamentChange
from poker.store.engine import open_engine
from poker.store.instance import Instance
from poker.store.models import UserRow
from poker.table import commands as at_table
from poker.table.facts import Dealt
from poker.text.refusal import Refusal
from poker.tournament import facts
from poker.tournament.commands import (
    AddOn,
    Edit,
    Pause,
    Rebuy,
    Register,
    Resume,
    Unregister,
)
from poker.tournament.handle import handle
from poker.tournament.state import Stage
from tests.simulation import event_rules
from tests.site import FakeClock, give_database
from tests.tournament.hall import Hall

BALANCE = 1000_00
MOMENTS = {
    facts.DealPaid: "a deal",
    facts.HouseAdded: "an overlay",
    facts.HouseRepaid: "an overlay's return",
    facts.Repriced: "an edit",
    facts.Disqualified: "a disqualification",
    facts.TimeChanged: "a change of time",
    facts.BoughtChips: "a purchase",
    facts.BountyPaid: "a bounty",
}


class Crashed(Exception):
    pass


class Event(Hall):
    def __init__(self, folder, seed, people, **structure):
        super().__init__(seed=seed, most_entrants=people, **structure)
        # Counted from the commands that went through, and not from what the tournament says.
        self.paid, self.fees = Counter(), Counter()
        self.people, self.seen, self.downtime = range(1, people + 1), Counter(), 0
        give_database(instance := Instance(folder))
        self.connection = open_engine(instance.database, writable=True).connect()
        self.connection.connection.execute("PRAGMA synchronous = OFF")  # the machine stays up
        with self.connection.begin():
            self.furnish(self.connection)
        self.restart()

    @property
    def instant(self):
        return Instant(FakeClock().now() + timedelta(seconds=self.now), self.now)

    def furnish(self, db):
        at, structure = self.instant.date, self.tournament.structure
        new_site.furnish(db, Instant(at, 0))
        for id in self.people:
            names = {"name": f"Player{id}", "folded_name": f"player{id}"}
            db.execute(insert(UserRow), names | {"password_hash": "", "created_at": at})
            ledger.open_account(db, own := ledger.player_account(id))
            gift = ledger.Kind.STARTING_BALANCE, ledger.CASHIER, own, BALANCE
            ledger.make(db, ledger.Transfer(f"start:{id}", *gift), at)
        id = opening.create(db, structure, at, starts_at=at + timedelta(minutes=1))
        self.tournament = replace(self.tournament, id=id)

    def send(self, command):
        before, after = self.tournament, handle(self.tournament, command, self.now, self.fresh)
        moment = self.moment(before, after)
        crashes = self.chance.random() < (1 / (1 + self.seen[moment]) if moment else 0.002)
        if change := TournamentChange.between(before, after, self.instant.date):
            with suppress(Crashed), self.connection.begin():
                change.store(self.connection)
                if crashes and self.chance.random() < 0.5:
                    after = before
                    raise Crashed
        self.tournament = after
        if after is not before:
            self.count(command, before.structure)
            self.check(before, after)
        if crashes:
            self.seen[moment] += 1
            self.restart()
            assert lasting(self.tournament) == lasting(after)
        return self

    def count(self, command, structure):
        match command:
            case Register(person):
                self.paid[person.id] += structure.buy_in
                self.fees[person.id] += structure.fee
            case Rebuy(id):
                self.paid[id] += structure.rebuy_price
            case AddOn(id):
                self.paid[id] += structure.add_on_price
            case Edit(new):
                for id in self.paid:
                    self.paid[id] = min(self.paid[id], new.buy_in)
                    self.fees[id] = min(self.fees[id], new.fee)
        for id in self.paid:
            if not self.tournament.entries_of(id):  # which only a refund brings about
                self.paid[id] = self.fees[id] = 0

    def moment(self, before, after):
        """Crashes are aimed at these."""
        for kind, name in MOMENTS.items():
            if any(isinstance(fact, kind) for fact in after.facts):
                return f"crash in {name}"
        if after.busts.keys() - before.busts.keys():
            return "crash in a decision"
        if after.talks != before.talks:
            return "crash in talks"
        if any(isinstance(fact, facts.Placed) and fact.entry.prize for fact in after.facts):
            return "crash in a payout"
        was, now = where_all_are(before), where_all_are(after)
        return "crash in a move" if any(was.get(id, at) != at for id, at in now.items()) else None

    def restart(self):
        self.now += 0 if self.tournament.stage is Stage.REGISTERING else 600
        # A restart seals new decks.
        with self.connection.begin(), patch.object(seeds, "fresh_secret", self.fresh):
            stored = loading.load(self.connection, self.tournament.id, self.instant)
            self.tournament = loading.resume_hands(self.connection, stored, self.now)
        self.tournament = handle(self.tournament, at_table.RestartClock(), self.now, self.fresh)
        self.has_restarted = True

    def call_off(self, command):
        """From what is stored, without the hands in play, as a restore does."""
        with self.connection.begin():
            calling_off.cancel(self.connection, self.tournament.id, command, self.instant)
        self.restart()

    def step(self):
        tournament, chance = self.tournament, self.chance
        if self.has_restarted:
            self.has_restarted = False
            self.send(at_table.Tick())
            for table in self.tournament.open_tables:
                with suppress(Refusal):
                    self.tell(table, at_table.Presence(frozenset(self.people)))
            return None
        if tournament.stage is Stage.PAUSED and chance.random() < 0.3:
            return self.send(Resume())
        if chance.random() < (0.9 if tournament.stage is Stage.REGISTERING else 0.06):
            with suppress(Refusal):
                self.meddle(chance.choice(self.people))
            return None
        if table := next((each for each in tournament.open_tables if each.turn), None):
            return self.play(table, table.turn)
        return self.tick() if tournament.wakes_at is not None else None

    def meddle(self, person):
        found, roll = self.tournament.seat_of(person), self.chance.random()
        if found is None:
            return self.register(person) if roll < 0.9 else self.send(Unregister(person))
        if roll < 0.03:
            return self.send(Pause())
        if roll < 0.06:
            return self.wait(50)  # long enough to time out
        away = self.chance.choice([at_table.SitOut, at_table.Leave])
        return self.tell(found[0], (at_table.ComeBack if found[1].sitting_out else away)(person))

    def play(self, table, turn):
        roll = self.chance.random()
        if turn.raise_to and roll < 0.3:
            return self.act(table, Verb.RAISE, turn.raise_to.most)
        return self.act(table, turn.call_verb if roll < 0.6 else Verb.FOLD)

    def check(self, before, after):
        seats, structure = list(after.seats), after.structure
        still_in = [entry for entry in after.entries.values() if not entry.exit]
        if after.is_under_way:
            behind = sum(table.stack_behind(seat) for table, seat in seats)
            pots = sum(table.running.hand.pot for table in after.open_tables if table.running)
            assert behind + pots + sum(after.waiting_chips.values()) == after.chips_issued
            assert sorted(seat.person for _, seat in seats) == sorted(e.person for e in still_in)
            assert after.wakes_at is not None or after.stage is Stage.PAUSED
            event_rules.check_nothing_waits_for_ever(after, self.now)
        if before.is_under_way:
            event_rules.check_bounties(before, after)
            event_rules.check_deal(before, after)
        sizes = [len(table.seats) for table in after.open_tables]
        for table in (after.tables[id] for id in after.touched):
            if any(isinstance(fact, Dealt) for fact in table.facts):
                assert not before.talks
                assert all(seat.stack for seat in table.seats.values())
                self.seen.update(hand=1, absence=any(map(table.is_absent, table.seats.values())))
                if len(before.open_tables) > 1 and before.players_left == len(before.prizes) + 1:
                    assert table.settings.id in (before.yet_to_deal or ())  # once in each round
                if after.yet_to_deal is None:  # a round, once begun, is dealt out
                    assert len(table.seats) <= min(sizes) + 1
                    assert sum(sizes) > (len(sizes) - 1) * structure.seats
        outs = sum(isinstance(fact, facts.KnockedOut) for fact in after.facts)
        self.seen["out together"] += outs > 1
        self.seen["hand for hand"] += after.yet_to_deal is not None
        self.seen["late entry"] += before.is_under_way and len(after.entries) > len(before.entries)
        for key, entry in before.entries.items():
            assert entry.place is None or after.entries[key] == entry
        assert all(seat.bounty == after.entries[seat.sitting].head for _, seat in seats)

    def check_the_end(self):
        entries, structure = self.tournament.entries.values(), self.tournament.structure
        sharing = Counter(entry.place for entry in entries)
        places = [place + extra for place, count in sharing.items() for extra in range(count)]
        assert sorted(places) == list(range(1, len(entries) + 1))
        with self.connection.begin():
            assert audit(self.connection).faults == []
            pool = money.pool(self.tournament.id, None)
            accounts = ledger.HOUSE, pool, *map(ledger.player_account, self.people)
            house, left, *balances = (ledger.holding(self.connection, x).balance for x in accounts)
        won = [now - BALANCE + self.paid[id] + self.fees[id] for id, now in enumerate(balances, 1)]
        assert won == [sum(e.won for e in self.tournament.entries_of(id)) for id in self.people]
        from_house = self.fees.total() - house
        assert (left, sum(won)) == (0, self.paid.total() + from_house)
        on_heads = sum(min(entry.buy_in, structure.bounty) for entry in entries)
        assert sum(entry.bounties for entry in entries) == on_heads
        lacking = max(0, structure.guarantee - (self.paid.total() - on_heads))
        if self.tournament.stage is Stage.CANCELLED:
            assert (
                from_house == 0
                or any(e.place > 1 and e.prize for e in entries)
                or self.tournament.set_aside
            )
            were_in = (e for e in entries if e.exit.round > self.tournament.round)
            assert from_house == 0 or all(e.prize == (e.deal or 0) for e in were_in)
        elif structure.guarantee and structure.rebuy_levels > structure.late_levels:
            assert lacking <= from_house <= structure.guarantee  # later rebuys come on top
        else:
            assert from_house == lacking + structure.added

    def before_the_start(self):
        pass

    def run(self, until):
        for person in self.people[: max(2, len(self.people) * 9 // 10)]:
            while not self.tournament.entries_of(person):
                self.register(person)
        self.before_the_start()
        while self.tournament.stage is Stage.REGISTERING:
            self.tick()
        for _ in range(100_000):
            if until(self.tournament):
                return
            self.step()
        raise AssertionError("it did not end")


def where_all_are(tournament):
    return {seat.person.id: table.settings.id for table, seat in tournament.seats}


def lasting(tournament):
    """What a restart must not change."""
    tables = {
        table.settings.id: (
            table.seats,
            table.last_button,
            table.running and table.running.hand.actions,
        )
        for table in tournament.open_tables
    }
    progress = tournament.stage, tournament.played, tournament.round, tournament.yet_to_deal
    talks = tournament.talks and tournament.talks._replace(ends_at=None)
    pending = talks, tournament.busts, tournament.waiting_chips, tournament.to_disqualify
    terms = tournament.structure, tournament.period, tournament.house_money, tournament.set_aside
    return tables, progress, pending, terms, list(tournament.entries.items())
