"""Six clients to a table, who act flat out or at a pace, and what they measure."""

import json
import random
import re
from time import perf_counter, time

from tests.bench.load.wires import Wire

SEATS = 6
PROOF = b'{"proof"'
CONNECTING_AT_ONCE = 50

_TURN = re.compile(rb'id="answer-(\d+)-(\d+)"')
_LEAST_RAISE = re.compile(rb'name="do" value="(bet|raise)".*?<b>(?:<data[^>]*>)?\$?([\d.,]+)<')
_NEXT_DEAL = re.compile(rb"data-next-deal>([^<]+)")
# What htmx sends with every form.
_HEADERS = {"HX-Request": "true", "HX-Request-Type": "partial", "HX-Source": "form#answer"}


def packed(**fields):
    return json.dumps({**fields, "headers": _HEADERS, "sent": str(int(time() * 1000))}).encode()


class Tally:
    def __init__(self):
        self.bytes, self.delays = 0, []
        self.proofs = self.proof_bytes = 0  # one for each player and hand, and not in `bytes`

    @property
    def actions(self):
        return len(self.delays)

    def percentile(self, share):
        """In milliseconds."""
        return 1000 * sorted(self.delays)[min(self.actions - 1, int(self.actions * share))]


class Table:
    """An action is done once all six have had the update that tells of it."""

    def __init__(self, crowd, path, headers):
        self.crowd, self.path = crowd, path
        self.chance = random.Random(path)  # so that it plays the same actions on any server
        self.players = [crowd.Player(self, each) for each in headers]
        self.actor, self.acted_at, self.untold, self.due_at = None, 0.0, set(), 0.0
        self._is_timed = False

    def offer(self, player):
        self.actor = player
        self.go_on()

    def told(self, player):
        if player in self.untold:
            self.untold.remove(player)
            if not self.untold:
                self.crowd.tally.delays.append(perf_counter() - self.acted_at)
                self.go_on()

    def go_on(self):
        pace = self.crowd.pace
        if pace is None or self.actor is None or self.untold or self._is_timed:
            return
        if (now := perf_counter()) < self.due_at:
            self._is_timed = True
            self.crowd.loop.at(self.due_at, self._when_due)
            return
        actor, self.actor, self.untold = self.actor, None, set(self.players)
        self.due_at = max(self.due_at, now - pace) + pace
        message = actor.decide()
        self.acted_at = perf_counter()
        actor.send(message)

    def _when_due(self):
        self._is_timed = False
        self.go_on()


class Client(Wire):
    def __init__(self, table, headers):
        super().__init__(table.crowd.loop, headers)
        self.table, self.crowd, self.is_current = table, table.crowd, False

    def lost(self, why):
        if not self.crowd.reconnects:
            super().lost(why)
        self.crowd.hang_up(self)
        self.loop.at(perf_counter() + self.crowd.chance.uniform(0.5, 2), self.open)

    def open(self):
        self.connect(self.crowd.port, self.table.path)

    def hear(self, message):
        if message.startswith(PROOF):
            self.crowd.tally.proofs += 1
            self.crowd.tally.proof_bytes += len(message)
        elif self.is_current:
            self.crowd.tally.bytes += len(message)
        else:
            self.is_current = True
            self.crowd.current += 1


class PokerPlayer(Client):
    """Reads its buttons from the page's updates, and gives a client seed for every deal."""

    seeded_for = None

    def hear(self, message):
        super().hear(message)
        if b'id="turn"' in message and (turn := _TURN.search(message)):
            self._turn, self._buttons = turn, message[turn.start() :]
            self.table.actor = self
        if b'id="log"' in message:
            self.table.told(self)
        if self.table.actor is self:
            self.table.go_on()
        if (
            b'id="next-deal"' in message
            and (deal := _NEXT_DEAL.search(message)[1]) != self.seeded_for
        ):
            self.seeded_for = deal
            self.send(packed(do="client-seed", seed=self.crowd.chance.randbytes(16).hex()))
        if b"passing refused" in message:
            raise RuntimeError(f"the server refused something: {message.decode()}")

    def decide(self):
        """Folds to two bets in five, makes the least raise one time in six, and otherwise calls."""
        when = {"hand": self._turn[1].decode(), "turn": self._turn[2].decode()}
        roll, can_check = self.table.chance.random(), b'name="do" value="check"' in self._buttons
        if roll < 1 / 6 and (least := _LEAST_RAISE.search(self._buttons)):
            return packed(do=least[1].decode(), amount=least[2].decode(), **when)
        return packed(do="check" if can_check else "fold" if roll > 0.6 else "call", **when)


class FloorPlayer(Client):
    def hear(self, message):
        was_current = self.is_current
        super().hear(message)
        players = self.table.players
        if was_current:
            self.table.told(self)
        elif all(each.is_current for each in players):
            self.table.offer(self)

    def decide(self):
        players = self.table.players
        self.table.actor = players[(players.index(self) + 1) % SEATS]
        return packed(do="call", hand="12345", turn="3")


class Crowd:
    def __init__(self, loop, port, tables, Player=PokerPlayer):
        """`tables` gives each socket's path, and the headers of its six players."""
        self.loop, self.port, self.Player = loop, port, Player
        self.chance, self.tally = random.Random(1), Tally()
        self.pace = None  # seconds between a table's actions; None while nobody acts
        self.current, self.reconnects = 0, False
        self.tables = [Table(self, path, headers) for path, headers in tables.items()]
        self.players = [player for table in self.tables for player in table.players]

    @property
    def is_current(self):
        return self.current == len(self.players)

    def connect(self):
        for opened, player in enumerate(self.players):
            self.loop.must(lambda n=opened: n - self.current < CONNECTING_AT_ONCE, 30, "sockets")
            player.open()
        self.loop.must(lambda: self.is_current, 30, "the last sockets")
        return self

    def hang_up(self, player):
        player.close()
        self.current -= player.is_current
        player.is_current, player.table.untold = False, set()
        if player.table.actor is player:
            player.table.actor = None

    def close(self):
        for player in self.players:
            self.hang_up(player)

    def begin(self, pace):
        """A pace of 0 is flat out. Otherwise each table starts at a random moment within it."""
        self.pace, now = pace, perf_counter()
        for table in self.tables:
            table.due_at = now + self.chance.random() * pace
            table.go_on()

    def count(self, seconds, until=lambda: False):
        self.tally = tally = Tally()
        self.loop.run(seconds, until)
        self.tally = Tally()
        return tally

    def rest(self):
        self.pace = None
        has_rested = lambda: all(each.actor and not each.untold for each in self.tables)  # noqa: E731
        self.loop.must(has_rested, 60, "every table to have a turn")
        self.loop.run(0.3)
