"""Play with disturbances until the browsers have enough hands, and then let all come to rest.

The seed fixes the choices, but not the cards or what happens first, so no two runs are the same.
"""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from threading import Event

from tests.cli.remote import Remote
from tests.simulation.crashes import CUT_OFF
from tests.simulation.honest import reckoning, room
from tests.simulation.honest.bots import Bot
from tests.simulation.honest.person import Person
from tests.site import PASSWORD

# The action, and how often it comes once each has come.
DISTURBANCES = {
    "reloads": (Person.reload, 4),
    "second tabs opened": (Person.open_second_tab, 2),
    "tabs closed": (Person.close_a_tab, 3),
    "visits to another page": (Person.visit_another_page, 3),
    "leavings": (Person.leave_the_table, 1),
    "kills": (None, 1),
}
HANDS_APART = 5  # on average, so that a slow machine is disturbed no more than a quick one
MOST_EXTRA_HANDS = 300  # for whatever has not yet come about
A_MOVE, MORE_FOR_A_MOVE = "a table move", 5
READ_EVERY = 3
MOST_SECONDS_WITHOUT_A_HAND = 60


def run(server, browser, hands, seed, say=lambda progress: None):
    """Plays in a prepared room. Returns the counts, and the faults in words."""
    server.start()
    remotes = {name: Remote(server) for name in room.BROWSERS | room.BOTS}
    for name, remote in remotes.items():
        remote.submit("/login", username=name, password=PASSWORD)
    chance, done = random.Random(seed), Event()
    bots = [Bot(remotes[name], name, seed) for name in room.BOTS]
    with ExitStack() as held:
        threads = held.enter_context(ThreadPoolExecutor(len(bots)))
        held.callback(server.kill)  # which wakes the bots
        held.callback(done.set)
        playing = [threads.submit(bot.play_until, done) for bot in bots]
        people = [
            held.enter_context(closing(Person(browser, remotes[name], name, chance)))
            for name in room.BROWSERS
        ]
        evening = Evening(server, remotes, people, bots, chance)
        evening.play(hands, say)
        evening.wind_down()
        counts, faults = reckoning.reckon(server, people)
    for each in playing:
        each.result()
    return counts + evening.disturbances, faults


class Evening:
    def __init__(self, server, remotes, people, bots, chance):
        self._server, self._remotes, self._people = server, remotes, people
        self._bots, self._chance = bots, chance
        self.disturbances, self._read_at = Counter(), 0
        self._first_tables, self._has_moved = {}, False  # of the browsers in this tournament

    def play(self, hands, say):
        due, dealt, dealt_at = 0, 0, time.monotonic()
        while lacking := self._lacking(hands):
            if any(map(reckoning.alarms, self._people)):
                return
            # Any one tournament may move neither browser, and kills would only hold the next up.
            awaits_a_move = lacking == [A_MOVE]
            most = hands + MOST_EXTRA_HANDS * (MORE_FOR_A_MOVE if A_MOVE in lacking else 1)
            assert self._noted() < most, f"it still lacks {lacking}, after {self._outline()}"
            self._keep_up()
            self._mind_tournaments()
            if (now := room.hands_of_browsers(self._server)) > dealt:
                if now // 100 > dealt // 100:
                    say(f"{now:,} hands, {time.strftime('%X')}")
                dealt, dealt_at = now, time.monotonic()
            assert time.monotonic() - dealt_at < MOST_SECONDS_WITHOUT_A_HAND, "play has stopped"
            if dealt > due and not awaits_a_move:
                self._disturb()
                due = dealt + (
                    0 if self._untried() else self._chance.randrange(2 * HANDS_APART - 1)
                )

    def wind_down(self):
        for person in self._people:
            person.stop_playing()
        for bot in self._bots:
            bot.is_hurried = not bot.cash_table
        assert self._comes_true(self._have_all_left), "the browsers could not stop playing"
        for person in self._people:
            person.look_at_the_counts()
        self._comes_true(lambda: not any(map(reckoning.open_notes, self._people)))

    def _comes_true(self, condition):
        give_up_at = time.monotonic() + 90
        while time.monotonic() < give_up_at:
            self._keep_up(read_every=0)
            if condition():
                return True
        return False

    def _have_all_left(self):
        seated = room.cash_seats(self._server) | room.tournament_seats(self._server)
        return seated.keys().isdisjoint(room.BROWSERS)

    def _lacking(self, hands):
        needs = {"hands": self._noted() >= hands, A_MOVE: self._has_moved}
        for person in self._people:
            statuses = {note["status"] for note in person.notes.values()}
            needs[f"a verified hand of {person.name}'s"] = "verified" in statuses
        return [name for name, is_met in needs.items() if not is_met] + self._untried()

    def _outline(self):
        return self._server.sql("SELECT id, stage, round FROM tournaments WHERE name = 'Again'")

    def _untried(self):
        return [name for name in DISTURBANCES if not self.disturbances[name]]

    def _noted(self):
        return len({number for person in self._people for number in person.notes})

    def _keep_up(self, read_every=READ_EVERY):
        self._people[0].wait(self._chance.uniform(0.05, 0.3))
        for person in self._people:
            person.mend_tabs()
        if time.monotonic() - self._read_at > read_every:
            for person in self._people:
                person.read_notebook()
            self._read_at = time.monotonic()

    def _mind_tournaments(self):
        still_in = room.tournament_seats(self._server)
        browsers = {name: table for name, table in still_in.items() if name in room.BROWSERS}
        self._first_tables = browsers | self._first_tables
        self._has_moved |= not browsers.items() <= self._first_tables.items()
        for bot in self._bots:
            bot.is_hurried = not (bot.cash_table or (browsers and self._has_moved))
        if not still_in:
            self._first_tables = {}
            page = f"/tournaments/{room.next_tournament(self._server)}"
            for name in room.ENTRANTS:
                with suppress(*CUT_OFF):  # whoever is already registered has no form
                    self._remotes[name].submit(f"{page}/register", form_at=page)

    def _disturb(self):
        usual = [name for name, (_, count) in DISTURBANCES.items() for _ in range(count)]
        name = self._chance.choice(self._untried() or usual)
        if action := DISTURBANCES[name][0]:
            people = self._chance.sample(self._people, len(self._people))
            self.disturbances[name] += any(map(action, people))
        else:
            self._server.kill()
            self._server.start()
            self.disturbances[name] += 1
