"""The parts of one site, built and joined. `poker/operations` is what can be done with them."""

from collections.abc import Collection
from contextlib import ExitStack, closing
from functools import partial
from itertools import count

from poker.live import events, schedule
from poker.live.channels.cash_nights import CashNights
from poker.live.channels.channel import Render
from poker.live.channels.chat import Chat
from poker.live.channels.company import Company
from poker.live.channels.faces import Sources
from poker.live.channels.home_game import GamePages
from poker.live.channels.lobby import Lobby
from poker.live.channels.online import Online
from poker.live.channels.outbox import CloseCode
from poker.live.channels.tournament_pages import TournamentPages
from poker.live.dispatcher import Dispatcher
from poker.live.enforcement import Enforcement
from poker.live.groups import Groups
from poker.live.health import Health
from poker.live.jobs.daily_backup import DailyBackup
from poker.live.jobs.debt_collector import DebtCollector
from poker.live.jobs.lag import Lag
from poker.live.jobs.left_pauses import LeftPauses
from poker.live.jobs.nightly_audit import Auditor
from poker.live.jobs.reality_checks import RealityChecks
from poker.live.jobs.waking import StaleSockets, Waking
from poker.live.jobs.webhooks import Webhooks
from poker.live.notifications.lookout import Lookout
from poker.live.notifications.notifier import Notifier
from poker.live.reach import Address, Reach, Source
from poker.live.runners.cash_table import LiveTable
from poker.live.runners.cash_tables import CashTables
from poker.live.runners.home_games import HomeGames
from poker.live.runners.runner import Shared
from poker.live.runners.tournaments import Tournaments
from poker.services.accounts.passwords import Passwords
from poker.services.clock import Clock
from poker.services.hands.exports import Exports
from poker.services.messages.mail import Mailer
from poker.services.money.spreadsheets import Spreadsheets
from poker.services.notifications.keys import SiteKey
from poker.services.people.darkroom import Darkroom
from poker.services.staff import new_site, site_settings
from poker.services.steady_time import SteadyTime
from poker.services.tables import stored_tables
from poker.store import opening
from poker.store.backup import Backups
from poker.store.database import Database
from poker.store.instance import Instance
from poker.table.seat import Seat
from poker.table.views.listing import ListingView

LOCK_PATIENCE = 10.0


class Site:
    def __init__(
        self,
        instance: Instance,
        clock: Clock,
        render: Render,
        reach: Reach,
        *,
        is_for_command: bool = False,
    ) -> None:
        """Take the instance and migrate it. Nothing runs until `start`.

        A command waits for no lock, and leaves a new choice of money to the next start.
        """
        self.instance, self.clock, self.render, self.reach = instance, clock, render, reach
        self.is_stopping = False
        with ExitStack() as held:
            held.enter_context(instance.lock(0 if is_for_command else LOCK_PATIENCE))
            self._build_storage(held, is_for_command)
            self._build_channels()
            self._build_notifications(held)
            self._build_runners()
            self._build_jobs(held)
            self._held = held.pop_all()

    @property
    def address(self) -> str:
        """For links that are sent to people. Never a request's Host, which anyone can set."""
        return self.whole_address().url

    @property
    def address_source(self) -> Source:
        return self.whole_address().source

    def tables_to_offer(self, group_ids: Collection[int | None] = ()) -> list[ListingView]:
        """The house's, for everyone or those groups, that could seat a player just now."""
        running = (
            (each, self.tables.get(each.table_id)) for each in self.lobby.listings_for(group_ids)
        )
        return [each for each, live in running if live and not live.trouble]

    def whole_address(self) -> Address:
        return self.reach.address(self.config.address, self.settings.address)

    def proxies_before(self, port: int) -> int:
        return self.reach.proxies_before(port, self.config.proxies)

    def start(self) -> None:
        """Bring back every seat and hand, tell what a crash left untold, and start the jobs."""
        events.follow_settings(self)
        self.cash_tables.start()
        self.tournaments.start()
        self.home_games.start()
        self.cash_nights.follow()
        self.schedule.start(schedule.jobs(self))
        self.dispatcher.start()

    def stop_play(self) -> None:
        """Stop the tables and tell open pages to reconnect. Everything is already stored."""
        self.is_stopping = True
        for part in (self.dispatcher, self.home_games, self.tournaments, self.cash_tables):
            part.stop()
        for viewer in self.online.viewers:
            viewer.line.close(CloseCode.RESTART)

    def close(self) -> None:
        self.stop_play()
        self._held.close()

    def _build_storage(self, held: ExitStack, is_for_command: bool) -> None:
        instance, clock = self.instance, self.clock
        self.config = instance.config()
        self.backups = Backups(instance, self.config.backup_folder)
        opening.prepare(instance, self.backups, clock.now())
        self.database = held.enter_context(closing(Database(instance.database)))
        money = "" if is_for_command else self.config.money
        self.is_new = self.database.write(lambda db: new_site.furnish(db, clock.instant(), money))
        opening.note_site(instance)
        with self.database.read() as connection:
            self.settings = site_settings.load(connection)
        self.secret_key, self.cipher = instance.secret_key(), instance.two_step_cipher()
        self.two_step_key = instance.two_step_key()
        self.passwords = held.enter_context(closing(Passwords()))
        self.darkroom = Darkroom()
        self.exports, self.spreadsheets = Exports(self.database), Spreadsheets(self.database)
        self.mailer = Mailer(self.config, self.database, clock)
        self.dispatcher = Dispatcher(self.database, self.mailer, partial(events.tell, self))

    def _build_channels(self) -> None:
        database, clock, render = self.database, self.clock, self.render
        self.online = Online(database, clock, render)
        self.lobby, self.company = Lobby(database, clock, render, self.online), Company(self)
        self.cash_nights, self.groups = CashNights(self), Groups(self)
        self.chat = Chat(database, clock, render, self._seat_of)
        self.of_faces = Sources(database, self.secret_key, lambda: self.settings.allows_uploads)
        self.game_pages = GamePages(database, clock, render, self.whole_address)

    def _seat_of(self, table_id: str, person_id: int) -> Seat | None:
        runner = self.tables.get(table_id)
        return runner.table.seat_of(person_id) if runner else None

    def _build_notifications(self, held: ExitStack) -> None:
        key = SiteKey(self.instance.push_key())
        notifier = Notifier(self.database, self.clock, self.online, key, lambda: self.address)
        self.notifier, self.lookout = held.enter_context(closing(notifier)), Lookout(self)

    def _build_runners(self) -> None:
        self.tables: dict[str, LiveTable] = {}
        self.stale_sockets = StaleSockets(self.clock, self.online, self.tables)
        with self.database.read() as connection:
            last_hand = max(stored_tables.last_hand_number(connection), self.settings.hands_before)
        shared = Shared(
            self.database,
            self.clock,
            self.render,
            count(last_hand + 1),
            self.lobby,
            self.online,
            self.company,
            self.game_pages,
            self.of_faces,
            is_dealing=lambda: self.settings.is_dealing and self.settings.is_open,
            currency=lambda: self.settings.unit,
            drop_stale_sockets=self.stale_sockets.drop,
        )
        self.cash_tables = CashTables(shared, self.tables)
        self.tournaments = Tournaments(shared, self.tables)
        self.tournament_pages = TournamentPages(self.tournaments, self.render)
        self.home_games = HomeGames(shared, self.tables, self.tournaments)

    def _build_jobs(self, held: ExitStack) -> None:
        database, clock, tables = self.database, self.clock, self.tables
        self.enforcement = Enforcement(database, clock, self.online, tables, self.tournaments)
        self.health = Health(database, clock, tables, self.tournaments.runners)
        self.reality_checks = RealityChecks(database, clock, self.online)
        self.left_pauses = LeftPauses(clock, self.online, self.home_games, self.tournaments)
        self.debt_collector = DebtCollector(database, tables)
        self.lag, self.waking, self.steady_time = Lag(clock), Waking(self), SteadyTime(clock)
        self.auditor = held.enter_context(closing(Auditor(self.instance.folder, database, clock)))
        daily_backup = DailyBackup(self.backups, self.config.backups_kept, clock)
        self.daily_backup = held.enter_context(closing(daily_backup))
        self.webhooks = held.enter_context(closing(Webhooks(self)))
        self.schedule = schedule.Schedule()
        held.callback(self.schedule.stop)
