"""Noticing what is worth a notification, by comparing the tables with how they last were.

It looks a few times a second, from outside their queues. So it costs an action nothing, and no
fault of its own can halt a table.
"""

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from poker.home_game.state import HomeGame, Stage
from poker.home_game.tables import table_for
from poker.live.notifications import notes
from poker.live.notifications.notes import Note
from poker.services.home_games import members
from poker.table.seat import Seat
from poker.table.settings import Seconds
from poker.table.state import Table
from poker.tournament import rebuys
from poker.tournament.state import Stage as TournamentStage
from poker.tournament.state import Tournament

if TYPE_CHECKING:
    from poker.live.site import Site

UNCLOCKED_TURN_LASTS = 120
COMPANY_AGAIN_AFTER = 60  # or sitting down and standing up could buzz someone without end


class _Seen(NamedTuple):
    """Not the table itself, which would keep its old hand in memory."""

    turn: tuple[int, int] | None  # the hand, and the actions before it
    held_for: tuple[int, ...]
    seated: tuple[int, ...]
    lacking_company: tuple[int, ...]  # who wait for a game, though they may be offline


_OF_NO_CONCERN = _Seen(None, (), (), ())


class Lookout:
    def __init__(self, site: "Site") -> None:
        self._site = site
        self._tables: dict[str, _Seen] = {}
        self._games_to_start: set[str] = set()
        self._tournaments_to_start: set[int] = set()
        self._called: set[tuple[int, int]] = set()  # tournament and person
        self._asked: set[tuple[str, notes.Choice, object]] = set()  # entry, what, and which
        self._told_of_company: dict[int, Seconds] = {}

    def look(self) -> None:
        if not (notifier := self._site.notifier).is_in_use:
            self._tables, self._games_to_start, self._tournaments_to_start = {}, set(), set()
            return
        occasions = self._at_tables(), self._in_games(), self._in_tournaments(), self._choices()
        for person_id, note in chain(*occasions):
            notifier.notify(person_id, note)

    def _at_tables(self) -> Iterator[tuple[int, Note]]:
        now, before = self._site.clock.seconds(), self._tables
        self._tables = {id: self._see(live.table) for id, live in self._site.tables.items()}
        for id, seen in self._tables.items():
            if (was := before.get(id, seen)) != seen and seen is not _OF_NO_CONCERN:
                table = self._site.tables[id].table
                yield from _turn(table, was, seen, now)
                yield from _held_seats(table, was, now)
                yield from self._company(table, was, now)

    def _see(self, table: Table) -> _Seen:
        people = [seat.person.id for seat in table.seats.values()]
        people += [waiter.person.id for waiter in table.waiting_list]
        return _see(table) if self._site.notifier.serves(people) else _OF_NO_CONCERN

    def _company(self, table: Table, was: _Seen, now: Seconds) -> Iterator[tuple[int, Note]]:
        new = [seat.person for seat in table.seats.values() if seat.person.id not in was.seated]
        if not new or table.is_in_tournament:
            return
        told = self._told_of_company.items()
        self._told_of_company = {id: at for id, at in told if now < at + COMPANY_AGAIN_AFTER}
        for id in was.lacking_company:
            if table.seat_of(id) and id not in self._told_of_company:
                self._told_of_company[id] = now
                yield id, notes.company(table.settings, new[0].name)

    def _in_games(self) -> Iterator[tuple[int, Note]]:
        games = [runner.game for runner in self._site.home_games.runners.values()]
        waited = self._games_to_start
        self._games_to_start = {game.id for game in games if game.stage is Stage.NOT_STARTED}
        for game in games:
            if game.id in waited and game.stage is Stage.PLAYING and not game.is_ending:
                yield from self._members(game)

    def _members(self, game: HomeGame) -> Iterator[tuple[int, Note]]:
        with self._site.database.read() as connection:
            everyone = members.of_game(connection, game.id)
        for id in (each.person.id for each in everyone if not each.is_removed):
            if id != game.host.id:
                table = table_for(game, id)
                yield id, notes.game_started(table.settings, game.name, game.host.name)

    def _in_tournaments(self) -> Iterator[tuple[int, Note]]:
        running = [runner.tournament for runner in self._site.tournaments.runners.values()]
        waited = self._tournaments_to_start
        self._tournaments_to_start = {
            each.id for each in running if each.stage is TournamentStage.REGISTERING
        }
        known, now = self._called, self._site.clock.seconds()
        self._called = set()
        for each in running:
            for person_id, call in each.calls.items():
                if call.is_made:
                    self._called.add((each.id, person_id))
                    if (each.id, person_id) not in known:
                        yield person_id, notes.called(each, call.due_at - now)
            if each.id in waited and each.is_under_way:
                note = notes.tournament_starting(each)
                yield from ((seat.person.id, note) for _, seat in each.seats)

    def _choices(self) -> Iterator[tuple[int, Note]]:
        known, self._asked, now = self._asked, set(), self._site.clock.seconds()
        for each in (runner.tournament for runner in self._site.tournaments.runners.values()):
            for table, seat in (
                each.seats if each.busts or each.talks or each.is_add_on_break else ()
            ):
                if asked := _choice(each, seat, now):
                    about, which, lasts = asked
                    self._asked.add(key := (seat.sitting, about, which))
                    if key not in known:
                        yield seat.person.id, notes.choice(table.settings, about, lasts)


def _choice(
    tournament: Tournament, seat: Seat, now: Seconds
) -> tuple[notes.Choice, object, Seconds] | None:
    """With what tells it from an earlier one, and how long it is open."""
    played, talks = tournament.played_by(now), tournament.talks
    if bust := tournament.busts.get(seat.sitting):
        return notes.Choice.REBUY, bust.exit, bust.until - played
    if talks and talks.proposal and talks.ends_at:
        return notes.Choice.DEAL, talks.proposal.id, talks.ends_at - now
    if not rebuys.why_no_add_on(tournament, seat):
        return notes.Choice.ADD_ON, None, tournament.period.ends - played
    return None


def _see(table: Table) -> _Seen:
    play, seats = table.play, table.seats.values()
    is_asked = table.turn and not table.is_frozen
    playing = [seat for seat in seats if not seat.sitting_out or len(seats) == 1]
    return _Seen(
        (play.deal.number, len(play.hand.actions)) if play and is_asked else None,
        tuple([waiter.person.id for waiter in table.waiting_list if waiter.seat]),
        tuple([seat.person.id for seat in seats]),
        tuple([seat.person.id for seat in playing]) if len(table.ready) < 2 else (),
    )


def _turn(table: Table, was: _Seen, seen: _Seen, now: Seconds) -> Iterator[tuple[int, Note]]:
    if table.turn and seen.turn not in (None, was.turn):
        seat = table.seats[table.turn.seat]
        if not (table.is_absent(seat) or seat.leaving):  # or the table acts for them at once
            lasts = UNCLOCKED_TURN_LASTS if table.phase_ends is None else table.phase_ends - now
            yield seat.person.id, notes.turn(table.settings, lasts)


def _held_seats(table: Table, was: _Seen, now: Seconds) -> Iterator[tuple[int, Note]]:
    for waiter in table.waiting_list:
        if waiter.held_until is not None and waiter.person.id not in was.held_for:
            yield waiter.person.id, notes.seat(table.settings, waiter.held_until - now)
