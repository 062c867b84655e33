"""One of the tables of a tournament or a home game, which share a runner."""

from typing import Any

from poker.live.channels.channel import Viewer
from poker.live.channels.table import Trouble
from poker.live.runners.runner import Runner, Shared
from poker.table.commands import AtTable, Command
from poker.table.state import Table


class SharedTable:
    """A `LiveTable` that passes its commands on to that runner."""

    def __init__(self, runner: Runner[Any], table: Table, shared: Shared) -> None:
        self.table, self.runner = table, runner
        self.pages = shared.channel_for(table)
        self.channel, self.faces = self.pages.channel, self.pages.faces

    @property
    def trouble(self) -> Trouble | None:
        return self.runner.trouble

    @property
    def is_stuck(self) -> bool:
        return self.runner.is_stuck

    def ask(self, command: Command) -> None:
        self.runner.ask(AtTable(self.table.settings.id, command))

    def show(self, table: Table) -> None:
        self.table = table
        self.pages.show(table, self.trouble)

    def join(self, viewer: Viewer) -> None:
        self.channel.join(viewer)
        self.stir()

    def leave(self, viewer: Viewer) -> None:
        self.channel.leave(viewer)
        self.stir()

    def stir(self) -> None:
        self.runner.stir()

    def stop(self) -> None:
        self.pages.stop()
