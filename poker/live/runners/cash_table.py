"""Running one of the house's tables. Nothing else changes it."""

from typing import Protocol

from poker.live.channels.channel import NOBODY, Channel, Viewer
from poker.live.channels.faces import Faces
from poker.live.channels.table import Trouble
from poker.live.runners.runner import Runner, Shared
from poker.services.protection.admission import Barred, Verdict
from poker.services.tables.saving import Change
from poker.services.tables.seeds import fresh_secret
from poker.table.commands import (
    Act,
    Command,
    DealHand,
    Leave,
    Presence,
    RetireSeed,
    SiteDeals,
    Tick,
    UseCurrency,
)
from poker.table.handle import handle
from poker.table.settings import Seconds
from poker.table.state import Table


class LiveTable(Protocol):
    """A table as the site uses it, whether it runs by itself, in a home game or in a tournament."""

    channel: Channel
    faces: Faces

    @property
    def table(self) -> Table: ...
    @property
    def trouble(self) -> Trouble | None: ...
    @property
    def is_stuck(self) -> bool: ...
    def ask(self, command: Command) -> None: ...
    def join(self, viewer: Viewer) -> None: ...
    def leave(self, viewer: Viewer) -> None: ...
    def stir(self) -> None: ...
    def stop(self) -> None: ...


def news_of_site(table: Table, shared: Shared) -> SiteDeals | UseCurrency | None:
    if (is_dealing := shared.is_dealing()) != table.site_deals:
        return SiteDeals(is_dealing)
    currency = shared.currency()
    is_behind = currency != table.settings.currency and not table.settings.game_id
    return UseCurrency(currency) if is_behind else None


def due_at_table(table: Table, channel: Channel, shared: Shared, now: Seconds) -> Command | None:
    if table.seed_is_spent(now):
        return RetireSeed(fresh_secret())
    if table.deal_is_due(now):
        return DealHand(next(shared.hand_numbers), fresh_secret())
    if (wakes_at := table.wakes_at) is not None and now >= wakes_at:
        return Tick()
    present = channel.person_ids - {NOBODY}
    return Presence(present) if present != table.present else None


def deadline_at_table(table: Table, command: Command) -> Seconds | None:
    return table.phase_ends if isinstance(command, Act) else table.wakes_at


class TableRunner(Runner[Command]):
    def __init__(self, table: Table, shared: Shared, trouble: Trouble | None = None) -> None:
        self.table = table
        self._pages = shared.channel_for(table)
        self.channel, self.faces = self._pages.channel, self._pages.faces
        self._pages.show(table, trouble)
        super().__init__(f"Table {table.settings.id}", shared, trouble)

    def join(self, viewer: Viewer) -> None:
        self.channel.join(viewer)
        self.stir()

    def leave(self, viewer: Viewer) -> None:
        self.channel.leave(viewer)
        self.stir()

    def stop(self) -> None:
        super().stop()
        self._pages.stop()

    def _wakes_at(self) -> Seconds | None:
        return self.table.wakes_at

    def _deadline_of(self, command: Command) -> Seconds | None:
        return deadline_at_table(self.table, command)

    def _due(self, now: Seconds) -> Command | None:
        return news_of_site(self.table, self._shared) or due_at_table(
            self.table, self.channel, self._shared, now
        )

    def _standing_up(self, barred: Barred) -> Command:
        return Leave(barred.person_id, barred.reason)

    def _apply(self, command: Command) -> Verdict | None:
        clock = self._shared.clock
        after = handle(self.table, command, clock.seconds())
        if verdict := self._store(Change.between(self.table, after, clock.now())):
            return verdict
        self.table = after
        self._pages.show(after, self.trouble)
        return None

    def _report(self, trouble: Trouble) -> None:
        self._pages.report(trouble)
