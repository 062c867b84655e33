"""Seeded play on the real site, with every byte that it sends searched for salts."""

import random
import re
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from types import SimpleNamespace

import flask_sock
from flask_login import current_user

from poker.live.channels.channel import NOBODY, Viewer
from poker.rules.actions import Verb
from poker.services.tables.seeds import fresh_secret
from poker.table.commands import Act, GiveClientSeed, HuntRabbit, ShowCards
from poker.text.refusal import Refusal
from poker.web.core.access import Who
from poker.web.sockets.receiving import attend
from tests.simulation.addresses import expand, routes_for
from tests.simulation.needles import LEAVES, Needles, cards_in
from tests.simulation.session import must_show
from tests.web.client import HANDSHAKE, signed_up, submit
from tests.web.guests.party import person_of

# How often a player folds, and how often goes all-in.
TIMID, PATIENT, WILD = (0.5, 0), (0.1, 0), (0.2, 0.8)


@dataclass(eq=False)
class Visitor:
    """One browser. An account that changes hands is another visitor."""

    client: object
    person: object = None
    is_staff: bool = False
    masked_through: int = 0  # their own cards are hidden up to this hand
    sockets: list = field(default_factory=list)

    @property
    def id(self):
        return self.person.id if self.person else NOBODY

    @property
    def who(self):
        return Who.STAFF if self.is_staff else Who.PLAYERS if self.person else Who.ANYONE


class Socket:
    def __init__(self, evening, visitor, path):
        self.evening, self.visitor, self.path = evening, visitor, path
        self.text, self.found, self.watched, self.viewer = "", Counter(), (), None
        self.is_open = True
        self.due = {}  # by seal, the cards whose salts it should have had

    def send(self, message):
        if self.is_open:
            self.evening.note_hands()
            self.evening.check_message(self, message, found := self.evening.search(message))
            self.text += str(message)  # Markup would escape all that it is added to
            self.found.update(found)

    def close(self, code=None):
        self.is_open = False


class Evening:
    moods = (TIMID, PATIENT, WILD)  # which hands take in turn

    def __init__(self, site, monkeypatch, seed):
        self.site, self.chance, self.needles = site, random.Random(seed), Needles()
        self.whims = random.Random(seed)  # for what changes no play
        self.visitors, self.sockets, self.table_ids = [], [], []
        self.hands, self.volunteers, self.links = {}, set(), {}  # hands by seal
        self.faults, self.met, self._owed = [], Counter(), set()
        stand_ins = {
            "fresh_secret": (fresh_secret, self._fresh_secret),
            "attend": (attend, self._attend),
        }
        for module in [each for name, each in sys.modules.items() if name.startswith("poker.")]:
            for name, (real, stand_in) in stand_ins.items():
                if getattr(module, name, None) is real:
                    monkeypatch.setattr(module, name, stand_in)
        wire = SimpleNamespace(mode="werkzeug", close=lambda: None)
        monkeypatch.setattr(flask_sock, "Server", lambda environ, **options: wire)
        self.restart()

    def _fresh_secret(self):
        return self.needles.add(self.chance.randbytes(32).hex())

    def _attend(self, websocket, watched=(), obey=None, table_id=""):
        """The route has let it in, and has said what it watches."""
        socket = self._joining
        sign_in = current_user.sign_in.id if current_user.is_authenticated else ""
        socket.viewer = Viewer(socket, socket.visitor.id, sign_in, table_id)
        socket.watched = (self.site.live.online, *watched)
        self.sockets.append(socket)
        for each in socket.watched:
            each.join(socket.viewer)

    # Who may see what, from the rules.

    def on_show(self, play):
        forced = (card for each in play.hand.players if must_show(play, each) for card in each.hole)
        chosen = (card for number, card in self.volunteers if number == play.deal.number)
        return {*play.hand.board_cards, *forced, *chosen}

    def seen_by(self, visitor, play):
        """The cards of a hand that was played out, for one who was dealt into it."""
        if play is None or play.outcome is None or not (seat := play.deal.seat_of(visitor.id)):
            return set()
        is_hidden = play.deal.number <= visitor.masked_through
        return self.on_show(play) | set(() if is_hidden else play.hand.player(seat).hole)

    def history_of(self, visitor):
        return {
            (seal, card)
            for seal, play in self.hands.items()
            for card in self.seen_by(visitor, play)
        }

    def open_to_review_by(self, visitor):
        return {
            (seal, card)
            for seal, play in self.hands.items()
            if visitor.is_staff and play.outcome and not play.deal.seat_of(visitor.id)
            for card in sum((each.hole for each in play.hand.players), (*self.on_show(play),))
        }

    def shared_by(self, token):
        sharer, seal, with_cards = self.links[token]
        play = self.hands[seal]
        return {
            (seal, card)
            for card in (self.seen_by(sharer, play) if with_cards else self.on_show(play))
        }

    # What was sent.

    def search(self, sent):
        data = sent.encode() if isinstance(sent, str) else sent
        self.met["bytes"] += len(data)
        return self.needles.found_in(data)

    def note_hands(self):
        """And which sockets were there as a hand ended, or as cards were shown."""
        for table in (each.table for each in self.tables):
            if (play := table.play or table.cleared) is None:
                continue
            self.hands[seal := play.deal.commitment.hash] = play
            if play.outcome is None or (seal, play.showings) in self._owed:
                continue
            self._owed.add((seal, play.showings))
            for socket in self.sockets:
                is_there = socket.is_open and socket.viewer.table_id == table.settings.id
                if is_there and (cards := self.seen_by(socket.visitor, play)):
                    leaves = set() if play.showings else {LEAVES}
                    socket.due[seal] = socket.due.get(seal, set()) | cards | leaves

    def check_message(self, socket, message, found):
        """A runner would take a failed assertion for a fault of its table, so these are kept."""
        for seal, what in found:
            play = self.hands.get(seal)
            may_see = self.seen_by(socket.visitor, play)
            if not may_see or what not in {*may_see, LEAVES}:
                self.faults.append(f"{socket.path} gave {socket.visitor.person} {what}")
            elif not message.startswith('{"proof":'):
                self.faults.append(f"{what} came with an update")
            elif not re.search(f'data-id="{seal}"[^>]* data-over', socket.text):
                self.faults.append(f"{what} came before the end of the hand")
            elif what != LEAVES and f'"{what}"' not in message:
                self.faults.append(f"{what} came without its card")
            elif (
                what in self.on_show(play) and str(what.name) not in socket.text.partition(seal)[2]
            ):
                self.faults.append(f"{what} was proved before it was drawn")

    def check_sockets(self):
        assert not self.faults, self.faults
        for socket in self.sockets:
            due = {(seal, what) for seal, all_due in socket.due.items() for what in all_due}
            assert set(socket.found) == due, (socket.path, socket.visitor.person)
            assert all(socket.found[each] == 1 for each in due if each[1] == LEAVES)
            self.met["salts by socket"] += len(due)

    def fetch(self, visitor, path, allowed, about=None):
        """`about` is the seal of the one hand that it tells of, whose cards are checked too."""
        with visitor.client.get(path) as page:
            assert page.status_code < 500, path
            found = self.search(str(page.headers).encode() + page.data)
            cards = {(about, card) for card in cards_in(page)} if about else set()
        found = {each for each in found if each[1] != LEAVES}
        assert found | cards <= allowed, (path, visitor.person)
        self.met.update(pages=1, cards=len(cards))
        return found

    def check_pages(self, visitor, seals=None):
        """All that they can fetch, or just what bears on these hands."""
        own, may_review, found = self.history_of(visitor), self.open_to_review_by(visitor), set()
        routes = [each for each in routes_for(self.site.app, visitor.who) if "token>" not in each]
        if seals is not None:
            routes = [each for each in routes if re.search("(number|seal)>|^/tables/[^/]*$", each)]
        for route in routes:
            allowed = own | may_review if route.startswith("/staff/hands/") else own
            for path, seal in self._paths(route, seals):
                found |= self.fetch(visitor, path, allowed, seal)
        assert found >= {each for each in own if seals is None or each[0] in seals}
        self.met["salts by page"] += len(found)

    def check_links(self, reader):
        routes = [each for each in routes_for(self.site.app, reader.who) if "token>" in each]
        for token, (_, seal, _) in self.links.items():
            paths = (path for route in routes for path, _ in expand(route, token=[token]))
            shared = self.shared_by(token)
            assert set().union(*(self.fetch(reader, at, shared, seal) for at in paths)) == shared
            self.met["salts by link"] += len(shared)

    def _paths(self, route, seals=None):
        """Each with the seal of the hand that it names, if it names one."""
        seals = list(self.hands) if seals is None else seals
        by_number = {self.hands[seal].deal.number: seal for seal in seals}
        for path, values in expand(
            route,
            number=by_number,
            before=[number + 1 for number in by_number],
            seal=[*seals, *(each.table.sealed.commitment.hash for each in self.tables)],
            table_id=self.table_ids,
            game_id=self.table_ids,
            id=[id or 1 for (id,) in self.site.sql("SELECT max(id) FROM tournaments")],
        ):
            yield path, values.get("seal") or by_number.get(values.get("number"))

    # What people do.

    @property
    def tables(self):
        return [each for id in self.table_ids if (each := self.site.live.tables.get(id))]

    def arrive(self, name=None, client=None, **traits):
        """With neither a name nor a client, somebody who is not signed in."""
        client = client or (name and signed_up(self.site, name))
        person = client and person_of(self.site, client)
        self.visitors.append(Visitor(client or self.site.app.test_client(), person, **traits))
        if traits.get("is_staff"):
            self.site.make_staff(person, "operator")
        self.connect(self.visitors[-1])
        return self.visitors[-1]

    def hand_over(self, old, client, **traits):
        self.visitors.remove(old)
        new = self.arrive(client=client, **traits)
        self.links = {
            token: (new if sharer is old else sharer, *rest)
            for token, (sharer, *rest) in self.links.items()
        }
        return new

    def connect(self, visitor):
        """Every socket that the site lets them have, in place of any that they had."""
        self.note_hands()
        self.disconnect(visitor)
        routes = routes_for(self.site.app, visitor.who, websocket=True)
        routes = set(routes) - {"/probe/<token>/ws"}  # which only echoes the Host header
        for path in (path for route in sorted(routes) for path, _ in self._paths(route)):
            self._joining = Socket(self, visitor, path)
            visitor.client.get(path, headers=HANDSHAKE).close()
            visitor.sockets.append(self._joining)

    def disconnect(self, visitor):
        while visitor.sockets:
            (socket := visitor.sockets.pop()).close()
            for each in socket.watched:
                each.leave(socket.viewer)

    def restart(self):
        for visitor in self.visitors:
            self.disconnect(visitor)
        self.site.restart()
        for visitor in self.visitors:
            visitor.client.application = self.site.app
            self.connect(visitor)
        self.settle()

    def settle(self):
        for each in self.tables:
            each.stir()
        self.site.settle()
        self.note_hands()

    def step(self):
        for each in self.tables:
            if each.table.turn:
                return self.act(each)
            if each.table.finished and self.chance.random() < 0.3:
                self.show(each)
            if each.table.finished:
                self.tease(each)
            if not each.table.play:
                for seat in each.table.seats.values():
                    each.ask(GiveClientSeed(seat.person.id, self.chance.randbytes(4).hex()))
        times = [at for each in self.tables if (at := each.table.wakes_at) is not None]
        self.site.clock.elapsed = max(self.site.clock.elapsed, min(times, default=0))
        return self.settle()

    def act(self, live):
        turn, play = live.table.turn, live.table.play
        folds, shoves = self.moods[play.deal.number % len(self.moods)]
        verb, to = Verb.FOLD if self.chance.random() < folds else turn.call_verb, 0
        if turn.raise_to and self.chance.random() < shoves:
            verb, to = Verb.RAISE, turn.raise_to.most
        elif turn.raise_to and self.chance.random() < 0.1:
            verb, to = Verb.RAISE, turn.raise_to.least
        person = live.table.seats[turn.seat].person
        live.ask(Act(person.id, play.deal.number, len(play.hand.actions), verb, to))

    def show(self, live):
        player = self.chance.choice(live.table.finished.hand.players)
        self._turn_up(live, player, player.hole, ShowCards)

    def tease(self, live):
        """With one card, or with the rabbit."""
        play = live.table.finished
        player = self.whims.choice(play.hand.players)
        index = self.whims.randrange(len(player.hole))
        if self.whims.random() < 0.5:
            self._turn_up(live, player, [player.hole[index]], ShowCards, index)
        else:
            self._turn_up(live, player, play.stub[:5], HuntRabbit)

    def _turn_up(self, live, player, cards, kind, *which):
        play = live.table.finished
        command = kind(play.deal.entrants[player.seat].person.id, play.deal.number, *which)
        before = self.volunteers
        self.volunteers = before | {(play.deal.number, card) for card in cards}
        try:
            live.ask(command)
        except Refusal:
            self.volunteers = before

    def share(self, visitor):
        """Their last hand, with and without their cards."""
        seal, play = [each for each in self.hands.items() if self.seen_by(visitor, each[1])][-1]
        at = f"/hands/{play.deal.number}"
        for with_cards in (False, True):
            submit(visitor.client, f"{at}/share", at, with_cards="y" * with_cards)
            for (token,) in self.site.sql("SELECT token FROM shares"):
                self.links.setdefault(token, (visitor, seal, with_cards))

    def until(self, is_so, between=lambda: None):
        for _ in range(500):
            if is_so():
                return
            with suppress(Refusal):
                between()
            self.step()
            if self.chance.random() < 0.03:
                self.connect(self.chance.choice(self.visitors))
            if self.hands and self.chance.random() < 0.06:
                self.check_pages(self.chance.choice(self.visitors), seals=list(self.hands)[-1:])
            assert not self.faults, self.faults
        raise AssertionError("it never came about")

    @property
    def finished(self):
        return [play for play in self.hands.values() if play.outcome]

    @property
    def last_number(self):
        return max(play.deal.number for play in self.hands.values())

    def kinds_of_hand(self):
        return {
            name
            for play in self.finished
            for name, is_so in {
                "folded to one": len(play.hand.still_in) == 1,
                "mucked": 0 < len(play.outcome.shown) < len(play.hand.still_in),
                "all-in": play.hand.turned_up,
                "run twice": len(play.hand.boards) == 2,
                "shown by choice": play.shown_by_choice,
                "partly shown": any(
                    0 < len(play.face_up(each.seat)) < len(each.hole) for each in play.hand.players
                ),
                "rabbit": play.rabbit,
            }.items()
            if is_so
        }
