"""Telling everyone what a table's last command did."""

from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum, auto
from typing import NamedTuple

from poker.history.dealer_log import DealerLog
from poker.live.channels.channel import Channel, NoticeView, Parts, Render
from poker.live.channels.company import Company
from poker.live.channels.faces import Faces, Sources
from poker.live.channels.first_hands import FirstHands
from poker.live.channels.lobby import Lobby
from poker.live.channels.notices import notice_of
from poker.live.channels.odds import Odds
from poker.live.channels.online import Online
from poker.live.channels.proofs import send_proofs
from poker.table.settings import Kind
from poker.table.state import Table
from poker.table.views.game_strip import game_parts
from poker.table.views.games import plaque_view
from poker.table.views.private import private_parts
from poker.table.views.public import public_parts
from poker.table.views.reach import reach_of
from poker.text.message import Message


class Trouble(StrEnum):
    CANNOT_SAVE = auto()
    HALTED = auto()

    @property
    def text(self) -> Message:
        return Message(f"trouble.{self}")


class TroubleView(NamedTuple):
    trouble: Trouble | None


class EditionView(NamedTuple):
    """What a table's page is built around. When it changes, the page loads itself again."""

    name: str
    seat_count: int
    currency: str
    markup: int = 6  # raise it when a page of the last release could not follow the updates


class TableChannel:
    def __init__(
        self,
        table: Table,
        render: Render,
        lobby: Lobby,
        online: Online,
        company: Company,
        of_faces: Sources,
    ) -> None:
        self._table, self._lobby, self._online, self._company = table, lobby, online, company
        self._unit = table.settings.unit
        self._first_hands, self._is_first_hand = FirstHands(), False
        self.channel = Channel(
            lambda view, language: render(view, language, self._unit), self._private_parts
        )
        self.faces = Faces(table, render, of_faces)
        self._log = DealerLog()
        self._odds = Odds(self.channel.show_public)

    def show(self, table: Table, trouble: Trouble | None) -> None:
        before, self._table = self._table, table
        trouble_is_shown = self.channel.public.get("trouble") == TroubleView(trouble)
        if not (trouble_is_shown and (reach := reach_of(before, table))):
            return self._show_all(table, trouble)
        seats = [table.seats[number] for number in reach.seats]
        private = {seat.person.id: reach.private(table, seat) for seat in seats}
        self._show_with_log(reach.public(table), private)
        if before.turn is not table.turn:
            self._online.follow(table)
        return None

    def _private_parts(self, person_id: int) -> Parts:
        parts = private_parts(self._table, person_id)
        parts |= game_parts(self._table, person_id, self._is_first_hand)
        if self._table.settings.kind is Kind.HOUSE:
            parts["company"] = self._company.view(self._table, person_id)
        return parts

    def _show_with_log(
        self, public: dict[str, object], private: Mapping[int, Parts] | None = None
    ) -> None:
        news = self._log.follow(self._table)
        public |= self._odds.follow(self._table)
        if news.lines or "log" not in self.channel.public:
            public["log"] = self._log.view
        self.channel.show(public, {"log": news}, private)

    def _show_all(self, table: Table, trouble: Trouble | None) -> None:
        parts = public_parts(table) | {"trouble": TroubleView(trouble)}
        self._is_first_hand = self._first_hands.follow(table)
        parts["plaque"] = plaque_view(table, self._is_first_hand)
        settings, self._unit = table.settings, table.settings.unit
        parts["edition"] = EditionView(settings.name, settings.seat_count, self._unit.code)
        self._show_with_log(parts)
        self.faces.follow(table)
        self._lobby.follow(table)
        self._online.follow(table)
        for person_id, text in filter(None, (notice_of(settings, fact) for fact in table.facts)):
            self.channel.notify(person_id, NoticeView(text))
        send_proofs(table, self.channel.viewers)

    def report(self, trouble: Trouble) -> None:
        with suppress(Exception):  # the fault may lie in the drawing itself
            self.channel.show_public({"trouble": TroubleView(trouble)})

    def stop(self) -> None:
        self._odds.stop()
