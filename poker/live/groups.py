"""The groups as pages need them, and seeing outsiders out of what is for one.

Transactions keep an outsider from a seat, a deal or an entry. This is for whoever was in already.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from poker.live.channels.channel import Viewer
from poker.live.channels.outbox import CloseCode
from poker.live.runners.cash_table import LiveTable
from poker.live.runners.tournament import TournamentRunner
from poker.services.groups import membership
from poker.table.commands import LeaveAfterHand, LeaveWaitingList
from poker.table.reasons import Reason
from poker.text.refusal import Refusal
from poker.tournament.commands import Unregister
from poker.tournament.state import Stage

if TYPE_CHECKING:
    from poker.live.site import Site


class Groups:
    def __init__(self, site: "Site") -> None:
        self._site = site
        self._overseers: dict[int, bool] = {}  # asked once a round, however many groups they watch
        with site.database.read() as connection:
            self.names = membership.names(connection)  # of deleted ones too
            self._members = {id: membership.member_ids(connection, id) for id in self.names}

    def of(self, person_id: int) -> frozenset[int]:
        return frozenset(id for id, people in self._members.items() if person_id in people)

    def follow(self, group_id: int) -> None:
        with self._site.database.read() as connection:
            self.names = membership.names(connection)
            members = membership.member_ids(connection, group_id)
        removed = self._members.get(group_id, frozenset()) - members
        self._members[group_id] = members
        for viewer in list(self._site.online.viewers):
            # A list chooses its channels as it connects.
            if viewer.person_id in removed and not viewer.table_id:
                viewer.line.close(CloseCode.RESTART)
        self.see_outsiders_out()
        self._site.cash_nights.follow()

    def see_outsiders_out(self) -> None:
        """Every second too, as a table's group or a role can change, and a hand can end."""
        self._overseers.clear()
        for id, lobby in list(self._site.lobby.of_group.items()):
            self._close(list(lobby.viewers), id)
        for live in list(self._site.tables.values()):
            if group_id := live.table.settings.group_id:
                self._clear_table(live, group_id)
        for runner in list(self._site.tournaments.runners.values()):
            if group_id := runner.tournament.structure.group_id:
                self._clear_tournament(runner, group_id)

    def _has(self, group_id: int, person_id: int) -> bool:
        return person_id in self._members.get(group_id, ())

    def _clear_table(self, live: LiveTable, group_id: int) -> None:
        with suppress(Refusal):  # a table in trouble is asked again
            for waiter in live.table.waiting_list:
                if not self._has(group_id, waiter.person.id):
                    live.ask(LeaveWaitingList(waiter.person.id))
            for seat in live.table.seats.values():
                if seat.leave_reason is Reason.LEFT and not self._has(group_id, seat.person.id):
                    live.ask(LeaveAfterHand(seat.person.id, Reason.NOT_IN_GROUP))
        watching = [x for x in live.channel.viewers if not live.table.seat_of(x.person_id)]
        self._close(watching, group_id)

    def _clear_tournament(self, runner: TournamentRunner, group_id: int) -> None:
        """Once it has started, those who are in it play on."""
        if runner.tournament.stage is Stage.REGISTERING:
            with suppress(Refusal):
                for entry in runner.tournament.entries.values():
                    if not self._has(group_id, entry.person.id):
                        runner.ask(Unregister(entry.person.id, Reason.NOT_IN_GROUP.because))
        tournament = runner.tournament
        viewers = [x for table in runner.tables.values() for x in table.channel.viewers]
        viewers += self._site.tournament_pages.viewers_of(tournament.id)
        entered = {entry.person.id for entry in tournament.entries.values()}
        self._close([x for x in viewers if x.person_id not in entered], group_id)

    def _close(self, viewers: Iterable[Viewer], group_id: int) -> None:
        """As on signing out, the page is loaded again, and so says why."""
        for viewer in viewers:
            if not (self._has(group_id, viewer.person_id) or self._oversees(viewer.person_id)):
                viewer.line.close(CloseCode.SIGNED_OUT)

    def _oversees(self, person_id: int) -> bool:
        if person_id not in self._overseers:
            with self._site.database.read() as connection:
                now = self._site.clock.now()
                self._overseers[person_id] = membership.oversees(connection, person_id, now)
        return self._overseers[person_id]
