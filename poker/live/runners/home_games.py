"""The home games that a site is running, and keeping their tournaments in step with them."""

import logging
from contextlib import suppress

from gevent.lock import Semaphore

from poker.home_game.pending import announce_again
from poker.home_game.state import HomeGame
from poker.home_game.tables import as_set_by
from poker.live.channels.channel import NOBODY
from poker.live.channels.table import Trouble
from poker.live.runners.cash_table import LiveTable
from poker.live.runners.cash_tables import dismiss
from poker.live.runners.home_game import GameRunner
from poker.live.runners.runner import Shared
from poker.live.runners.tournament import TournamentRunner
from poker.live.runners.tournaments import Tournaments
from poker.rules.sealed_deck import SealedDeck
from poker.services.home_games import games, loading, members
from poker.services.tables import stored_tables
from poker.services.tables.seeds import fresh_secret
from poker.table.commands import AtTable, Leave
from poker.table.dealing.dealer import wait_for_pages
from poker.table.reasons import Reason
from poker.table.seat import Person
from poker.table.state import Table
from poker.text.refusal import Refusal
from poker.tournament.commands import Cancel, Unregister
from poker.tournament.state import Stage

log = logging.getLogger(__name__)


class HomeGames:
    def __init__(
        self, shared: Shared, tables: dict[str, LiveTable], tournaments: Tournaments
    ) -> None:
        self.runners: dict[str, GameRunner] = {}
        self._shared, self._tables, self._tournaments = shared, tables, tournaments
        # Or a removal that had to wait for a runner could undo a later readmission.
        self._one_at_a_time = Semaphore()

    def start(self) -> None:
        with self._shared.database.read() as connection:
            ids = loading.in_use(connection)
        for id in ids:
            self._run(id)

    def find(self, id: str | None) -> HomeGame | None:
        """If it is running, as it still is for a while after its end."""
        runner = self.runners.get(id) if id else None
        return runner.game if runner else None

    def runner_of(self, id: str) -> GameRunner:
        if (runner := self.runners.get(id)) is None:
            raise Refusal("game_ended")
        return runner

    def run_if_stopped(self, id: str) -> None:
        runner = self.runners.get(id)
        if runner is None or runner.trouble is Trouble.HALTED or runner.game.is_over:
            with self._shared.database.read() as connection:
                is_in_use = loading.in_use(connection, only=id)
            if is_in_use:
                self._run(id)

    def follow(self, id: str) -> None:
        """Bring the game, its pages and its tournaments up to what is stored."""
        if runner := self.runners.get(id):
            runner.stir()  # it looks at its tournaments itself
        self._shared.game_pages.refresh(id)
        if not self._tournaments.of_game(id):
            return
        with self._one_at_a_time:
            with self._shared.database.read() as connection:
                game, everyone = games.find(connection, id), members.of_game(connection, id)
            removed = {each.person.id for each in everyone if each.is_removed}
            for tournament in self._tournaments.of_game(id):
                with suppress(Refusal):  # `follow_all` asks again
                    self._keep_to_game(tournament, bool(game and game.is_open), removed)

    def follow_all(self) -> None:
        """For who is at the tournaments' tables, and whatever a runner in trouble left undone."""
        ids = {id for id, x in self.runners.items() if x.game.commitment or x.game.at_tournaments}
        owners = (each.tournament.game_id for each in self._tournaments.runners.values())
        for id in ids.union(filter(None, owners)):
            self.follow(id)

    def drop_ended(self) -> None:
        for id, runner in list(self.runners.items()):
            if runner.game.is_over and self.runners.get(id) is runner:
                del self.runners[id]
                for table_id in runner.tables:
                    del self._tables[table_id]
                _dismiss(runner)

    def stop(self) -> None:
        for runner in list(self.runners.values()):
            runner.stop()

    def _run(self, id: str) -> None:
        """From the database, in place of any runner that it has."""
        old, (game, trouble) = self.runners.get(id), self._restore(id)
        self.runners[id] = GameRunner(
            game, self._shared, self._tournaments, trouble, self._tables.update
        )
        if old:
            _dismiss(old)

    def _restore(self, id: str) -> tuple[HomeGame, Trouble | None]:
        """A halted game shows as much as could be read."""
        now = self._shared.clock.instant()
        with self._shared.database.read() as connection:
            stored = stored_tables.of_game(connection, id)
            empty = {each.id: Table(each, SealedDeck.of(fresh_secret())) for each in stored}
            game = HomeGame(id, "", Person(NOBODY, ""), empty)
            try:
                game = loading.load(connection, id, empty)
                seated = (stored_tables.load_seated(connection, each, now) for each in stored)
                game = game.with_tables(*seated)
                for table in list(as_set_by(game)):
                    table = stored_tables.resume_hand(connection, table, now.seconds)
                    table = announce_again(game, wait_for_pages(table, now.seconds))
                    game = game.with_tables(table)
            except Exception:
                log.exception("Game %s halted: it cannot be rebuilt", id)
                return game.with_tables(*as_set_by(game)), Trouble.HALTED
        return game, None

    def _keep_to_game(self, runner: TournamentRunner, is_open: bool, removed: set[int]) -> None:
        is_waiting = runner.tournament.stage is Stage.REGISTERING
        if is_waiting and runner.tournament.is_in_a_night and not is_open:
            cancel = Cancel(Reason.GAME_ENDED.because, has_started=False)
            self._tournaments.cancel(runner.tournament.id, cancel)
        for person_id in removed:
            if runner.tournament.stage is Stage.REGISTERING:
                if runner.tournament.entries_of(person_id):
                    runner.ask(Unregister(person_id, Reason.REMOVED.because))
            elif place := runner.tournament.seat_of(person_id):
                table, seat = place
                if seat.leave_reason is not Reason.REMOVED or not seat.sitting_out:
                    runner.ask(AtTable(table.settings.id, Leave(person_id, Reason.REMOVED)))
        for table, seat in list(runner.tournament.seats):
            if seat.leave_reason is Reason.REMOVED and seat.person.id not in removed:
                # Let back in, they sit out like anyone who has left, until they come back.
                runner.ask(AtTable(table.settings.id, Leave(seat.person.id)))


def _dismiss(runner: GameRunner) -> None:
    for table in runner.tables.values():
        dismiss(table)
    runner.stop()
