"""Running one tournament. Its tables share a queue, so that a move is one transaction."""

from collections.abc import Callable
from dataclasses import replace

from poker.live.channels.table import Trouble
from poker.live.runners.cash_table import deadline_at_table, due_at_table
from poker.live.runners.runner import MOST_QUEUED, Runner, Shared
from poker.live.runners.shared_table import SharedTable
from poker.services.protection.admission import Barred, Verdict
from poker.services.tables.seeds import fresh_secret
from poker.services.tournaments.entry_checks import StillPlaying
from poker.services.tournaments.saving import TournamentChange
from poker.table import commands as at_table
from poker.table.commands import AtTable
from poker.table.settings import Seconds
from poker.table.state import Table
from poker.tournament.commands import WALL_TOLERANCE, Attendance, Command, Elsewhere, WallClockMoved
from poker.tournament.handle import handle, is_done
from poker.tournament.state import Stage, Tournament


class TournamentRunner(Runner[Command]):
    def __init__(
        self,
        tournament: Tournament,
        shared: Shared,
        follow: Callable[["TournamentRunner"], None],
        trouble: Trouble | None = None,
    ) -> None:
        """`follow` is called after each command, and must not wait."""
        super().__init__(f"Tournament {tournament.id}", shared, trouble, 5 * MOST_QUEUED)
        self.tournament, self._follow = tournament, follow
        self.tables: dict[str, SharedTable] = {}  # broken ones too, until they are dismissed
        self.at_cash_tables: frozenset[int] = frozenset()  # of its players
        for table in tournament.tables.values():
            self._show(table)

    def _wakes_at(self) -> Seconds | None:
        return self.tournament.wakes_at

    def _deadline_of(self, command: Command) -> Seconds | None:
        if not isinstance(command, AtTable):
            return self.tournament.due_at
        table = self.tournament.tables.get(command.table_id)
        return deadline_at_table(table, command.command) if table else None

    def _due(self, now: Seconds) -> Command | None:
        tournament = self.tournament
        if (is_dealing := self._shared.is_dealing()) != tournament.site_deals:
            return at_table.SiteDeals(is_dealing)
        currency = self._shared.currency()
        follows_site = not (tournament.is_over or tournament.game_id)
        if follows_site and currency != tournament.structure.currency:
            return at_table.UseCurrency(currency)
        if self.at_cash_tables != tournament.elsewhere:
            return Elsewhere(self.at_cash_tables)
        if tournament.is_filling and (away := self._away()) != tournament.away:
            return Attendance(away)
        if tournament.stage is Stage.REGISTERING and tournament.starts_at is not None:
            wall_ahead = self._shared.clock.instant().wall_ahead
            if abs(wall_ahead - tournament.wall_ahead) > WALL_TOLERANCE:
                return WallClockMoved(wall_ahead)
        if (due_at := tournament.due_at) is not None and now >= due_at:
            return at_table.Tick()
        for id, table in tournament.tables.items():
            if is_done(table):  # it takes no command, so one would be due for ever
                continue
            if command := due_at_table(table, self.tables[id].channel, self._shared, now):
                return AtTable(id, command)
        return None

    def _away(self) -> frozenset[int]:
        entrants = (entry.person.id for entry in self.tournament.entries.values())
        return frozenset(id for id in entrants if not self._shared.online.viewers_of(id))

    def _standing_up(self, barred: Barred) -> Command:
        table = next(
            each for each, seat in self.tournament.seats if seat.person.id == barred.person_id
        )
        return AtTable(table.settings.id, at_table.Leave(barred.person_id, barred.reason))

    def _apply(self, command: Command) -> Verdict | None:
        clock, had_trouble = self._shared.clock, self.trouble is not None
        busy: frozenset[int] = frozenset()
        while True:  # only the database knows who is free, since two can start in one instant
            before = replace(self.tournament, busy=busy) if busy else self.tournament
            after = handle(before, command, clock.seconds(), fresh_secret)
            try:
                verdict = self._store(TournamentChange.between(before, after, clock.now()))
                break
            except StillPlaying as found:
                busy |= found.person_ids
        if verdict:
            return verdict
        self.tournament = replace(after, busy=frozenset()) if busy else after
        for id, table in after.tables.items():
            if id in after.touched:
                self._show(table)
            elif had_trouble:
                self._show(replace(table, facts=()))
        self._follow(self)
        return None

    def _show(self, table: Table) -> None:
        if (id := table.settings.id) not in self.tables:
            self.tables[id] = SharedTable(self, table, self._shared)
        self.tables[id].show(table)

    def _report(self, trouble: Trouble) -> None:
        for table in self.tables.values():
            table.pages.report(trouble)
