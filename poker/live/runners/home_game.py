"""Running one home game. Its tables share a queue, so that a command is one transaction."""

from collections.abc import Callable
from contextlib import suppress

from poker.home_game import orders
from poker.home_game.approval import just_released
from poker.home_game.commands import (
    AsHost,
    Command,
    NoteTournaments,
    RefuseRequest,
    TakeApprovedSeat,
)
from poker.home_game.facts import Reclaimed, Removed
from poker.home_game.handle import handle
from poker.home_game.state import Commitment, HomeGame
from poker.live.channels.channel import NoticeView
from poker.live.channels.notices import notices_in_game
from poker.live.channels.outbox import CloseCode
from poker.live.channels.table import Trouble
from poker.live.runners.cash_table import deadline_at_table, due_at_table, news_of_site
from poker.live.runners.runner import Runner, Shared
from poker.live.runners.shared_table import SharedTable
from poker.live.runners.tournaments import Tournaments
from poker.rules.values import replace
from poker.services.home_games.saving import GameChange, TournamentHasStarted
from poker.services.protection.admission import Barred, Denied, Verdict
from poker.store.database import WriteFailed
from poker.table.commands import AtTable, Leave, Tick
from poker.table.reasons import Reason
from poker.table.seat import Person
from poker.table.settings import Seconds
from poker.table.state import Table
from poker.text.refusal import Refusal
from poker.tournament.state import Tournament


class GameRunner(Runner[Command]):
    def __init__(
        self,
        game: HomeGame,
        shared: Shared,
        tournaments: Tournaments,
        trouble: Trouble | None,
        add_to_site: Callable[[dict[str, SharedTable]], None],
    ) -> None:
        super().__init__(f"Game {game.id}", shared, trouble)
        self.game, self._tournaments = game, tournaments
        # Before its first tick, which would end a closed game whose tournament is still playing.
        if news := self._news_of_tournaments():
            self.game = replace(game, commitment=news.commitment)
        self.tables: dict[str, SharedTable] = {}
        self._add_to_site = add_to_site
        self._show()

    def _wakes_at(self) -> Seconds | None:
        return self.game.wakes_at

    def _deadline_of(self, command: Command) -> Seconds | None:
        if self._news_of_tournaments():
            return None  # so that goes first, or a host could end a game that one needs
        if isinstance(command, AtTable):
            return deadline_at_table(self.game.tables[command.table_id], command.command)
        return self.game.wakes_at

    def _due(self, now: Seconds) -> Command | None:
        if news := self._news_of_tournaments():
            return news
        for id, table in self.game.tables.items():
            if setting := news_of_site(table, self._shared):
                return AtTable(id, setting)
            if command := due_at_table(table, self.tables[id].channel, self._shared, now):
                return AtTable(id, command)
        return Tick() if (due_at := self.game.due_at) is not None and now >= due_at else None

    def _news_of_tournaments(self) -> NoteTournaments | None:
        game, commitment, attending = self.game, Commitment.NONE, frozenset[int]()
        for runner in self._tournaments.of_game(game.id):
            commitment = max(commitment, _commitment_to(runner.tournament))
            attending = attending.union(*(x.channel.person_ids for x in runner.tables.values()))
        if any(label.game_id == game.id for label in self._tournaments.unreadable.values()):
            commitment = Commitment.UNDER_WAY  # its pool is still owed
        news = commitment, attending, self._stand_in() if commitment else None
        is_known = news == (game.commitment, game.at_tournaments, game.stand_in)
        return None if is_known else NoteTournaments(*news)

    def _stand_in(self) -> Person | None:
        """The first entrant to be on the site, while a tournament needs a host and has none."""
        online = self._shared.online.person_ids
        if any(each.id in online for each in self.game.hosts):
            return None
        tournaments = (each.tournament for each in self._tournaments.of_game(self.game.id))
        return next((x for each in tournaments for x in _could_host(each) if x.id in online), None)

    def _standing_up(self, barred: Barred) -> Command:
        table = next(each for each, seat in self.game.seats if seat.person.id == barred.person_id)
        return AtTable(table.settings.id, Leave(barred.person_id, barred.reason))

    def _refuse(self, command: object, denied: Denied) -> Refusal:
        """A host who approves a request must not learn why the site does not."""
        is_answer = isinstance(command, AsHost) and isinstance(command.order, orders.Answer)
        if not (is_answer and (asked := self.game.request_of(denied.person_id))):
            return denied.refusal
        failure = self._attempt(RefuseRequest(denied.person_id, denied.refusal.message))
        name = asked.person.name
        return failure or Refusal("request_no_longer_stands", name=name)

    def _apply(self, command: Command) -> Verdict | None:
        clock, before, had_trouble = self._shared.clock, self.game, self.trouble is not None
        after = handle(before, command, clock.seconds())
        try:
            verdict = self._store(GameChange.between(before, after, clock.now()))
        except TournamentHasStarted:  # in the same instant, so that only the database knew
            after = handle(
                replace(before, commitment=Commitment.UNDER_WAY), command, clock.seconds()
            )
            verdict = self._store(GameChange.between(before, after, clock.now()))
        if verdict:
            return verdict
        self.game = after
        self._show(not had_trouble)
        for person_id in just_released(before, after):
            # If it fails it stays approved, and their own tap says why.
            with suppress(Refusal, WriteFailed):
                self._apply(TakeApprovedSeat(person_id))
        return None

    def _show(self, only_changes: bool = False) -> None:
        game = self.game
        for fact in game.facts:
            if isinstance(fact, Reclaimed | Removed):
                self._shut_out(fact)
        for id, table in game.tables.items():
            if (live := self.tables.get(id)) is None:
                self.tables[id] = SharedTable(self, table, self._shared)
                self._add_to_site({id: self.tables[id]})
            if not (live and only_changes and _is_untouched(live.table, table)):
                self.tables[id].show(table)
        self._shared.game_pages.follow(game)
        for person_id, text in (x for fact in game.facts for x in notices_in_game(game, fact)):
            for live in self.tables.values():
                live.channel.notify(person_id, NoticeView(text))

    def _shut_out(self, fact: Reclaimed | Removed) -> None:
        """Before anything more is sent to them. A page that they may still see only reconnects."""
        private = dict(self.tables)
        for runner in self._tournaments.of_game(self.game.id):
            private |= runner.tables
        for viewer in self._shared.online.viewers_of(fact.person.id):
            if live := private.get(viewer.table_id):
                live.channel.leave(viewer)
            is_out = live or isinstance(fact, Reclaimed)
            viewer.line.close(CloseCode.SIGNED_OUT if is_out else CloseCode.RESTART)

    def _report(self, trouble: Trouble) -> None:
        for table in self.tables.values():
            table.pages.report(trouble)


def _is_untouched(shown: Table, table: Table) -> bool:
    """So that an action at one table does not redraw the others."""
    return not table.facts and vars(shown) | {"facts": ()} == vars(table)


def _could_host(tournament: Tournament) -> list[Person]:
    """Nobody for one that waits for its date, or for more entrants."""
    if tournament.is_filling and tournament.entrants >= tournament.structure.least_entrants:
        return [entry.person for entry in tournament.entries.values()]
    seats = (seat for _, seat in tournament.seats if seat.leave_reason is not Reason.REMOVED)
    return [seat.person for seat in seats] if tournament.is_under_way else []


def _commitment_to(tournament: Tournament) -> Commitment:
    if tournament.is_over or not tournament.is_in_a_night:
        return Commitment.NONE
    if tournament.is_under_way:
        return Commitment.UNDER_WAY
    return Commitment.FILLING if tournament.starts_at is None else Commitment.SCHEDULED
