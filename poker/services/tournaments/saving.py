"""Storing what one command did to a tournament and its tables, as one transaction."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, insert, select, update

from poker.services import events
from poker.services.protection import admission
from poker.services.protection.admission import Verdict
from poker.services.staff import staff_log
from poker.services.staff.roles import check_may_act_on
from poker.services.tables import stored_tables
from poker.services.tables.saving import Change
from poker.services.tournaments import columns, entry_checks, money, notices, opening
from poker.services.tournaments.columns import NO_SEAT, Columns
from poker.services.webhooks import news
from poker.store.models import SittingRow, TableRow
from poker.store.models.tournaments import EntryRow, TournamentRow, TournamentTableRow
from poker.table.facts import Dealt
from poker.table.reasons import Reason
from poker.table.settings import State
from poker.table.state import Table
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament import facts
from poker.tournament.entry import Entry
from poker.tournament.state import Stage, Tournament, is_closed
from poker.tournament.structure import Structure


@dataclass(frozen=True)
class TournamentChange:
    before: Tournament
    after: Tournament
    seats: dict[str, tuple[Columns, Columns]]  # before and after, by entry
    at: datetime

    @classmethod
    def between(
        cls, before: Tournament, after: Tournament, at: datetime
    ) -> "TournamentChange | None":
        """None if nothing that is stored has changed."""
        old, new = _seats(before, after.touched), _seats(after, after.touched)
        pairs = {key: (old.get(key, NO_SEAT), new.get(key, NO_SEAT)) for key in old | new}
        change = cls(
            before, after, {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}, at
        )
        has_facts = after.facts or any(table.facts for table in change._tables)
        return change if has_facts or change.seats or change._has_progressed else None

    def ask_admission(self, connection: Connection) -> Verdict | None:
        """Before `store`, in the same transaction. Raises `StillPlaying` if it starts too soon."""
        verdict = next(filter(None, self._verdicts(connection)), None)
        if verdict is None and facts.Started() in self.after.facts:
            entry_checks.check_all_are_free(connection, self.after)
        return verdict

    def store(self, connection: Connection) -> None:
        for fact in self.after.facts:
            if isinstance(fact, facts.Payment):
                money.pay(connection, self.after, fact, self.at)
            self._store_fact(connection, fact)
            notices.tell(connection, self.after, fact, self.at)
            for entry in self._entries_changed_by(fact):
                events.add(connection, events.AccountChanged(entry.person.id))
        self._store_entries(connection)
        self._store_seats(connection)
        for table in self._tables:
            self._store_table(connection, table)
        if self._has_progressed:
            row = columns.of_progress(self.after)
            if self.after.is_over and not self.before.is_over:
                row["ended_at"] = self.at
            self._update(connection, row)
            if "ended_at" in row:
                opening.go_on_after(connection, self.after.id, self.at)
            self._tell_webhooks(connection)
        if (
            self.after.game_id
            and self.after.facts
            and _outline(self.before) != _outline(self.after)
        ):
            events.add(connection, events.GameChanged(self.after.game_id))

    def _tell_webhooks(self, connection: Connection) -> None:
        after = self.after
        if facts.Started() in after.facts:
            news.tournament_started(connection, after.id, self.at)
        if after.is_over and not self.before.is_over:
            news.tournament_ended(connection, after.id, after.stage is Stage.CANCELLED, self.at)

    def _verdicts(self, connection: Connection) -> Iterator[Verdict | None]:
        for fact in self.after.facts:
            if isinstance(fact, facts.Entered):
                asked = connection, self.after, fact.entry, self.before.is_under_way, self.at
                yield admission.denial(
                    fact.entry.person.id, partial(entry_checks.check_entry, *asked)
                )
            elif isinstance(fact, facts.BoughtChips):
                id = fact.entry.person.id
                paying = connection, self.after, id, fact.price, self.at
                yield admission.denial(id, partial(entry_checks.check_may_pay, *paying))
        for key, (old, new) in self.seats.items():
            was_out, is_out = (seat["seat_state"].get("sitting_out") for seat in (old, new))
            if was_out and is_out is False:
                id = self.after.entries[key].person.id
                yield admission.denial(
                    id, partial(admission.check_may_return, connection, id, self.at)
                )
        for table in self._tables:
            if any(isinstance(fact, Dealt) for fact in table.facts):
                yield admission.barred_entrant(connection, table.seats.values(), self.at)

    @property
    def _tables(self) -> list[Table]:
        return [self.after.tables[id] for id in sorted(self.after.touched)]

    @property
    def _has_progressed(self) -> bool:
        return columns.of_progress(self.before) != columns.of_progress(self.after)

    def _entries_changed_by(self, fact: facts.Fact) -> Iterable[Entry]:
        if isinstance(fact, facts.Entered | facts.Refunded | facts.Placed):
            return [fact.entry]
        return self.after.entries.values() if isinstance(fact, facts.Started | facts.Edited) else ()

    def _store_fact(self, connection: Connection, fact: facts.Fact) -> None:
        tournament, at = self.after, self.at
        match fact:
            case facts.Entered(entry):
                row = {"key": entry.key, "tournament_id": tournament.id, "user_id": entry.person.id}
                row |= columns.of_entry(entry) | {"entered_at": at, "is_refunded": False}
                connection.execute(insert(EntryRow), row | NO_SEAT)
                if self.before.is_under_way:
                    self._end_cash_sittings(connection)
            case facts.Refunded(entry):
                row = columns.of_entry(entry) | {"is_refunded": True, "ended_at": at}
                connection.execute(update(EntryRow).filter_by(key=entry.key), row)
            case facts.Started():
                self._update(connection, {"started_at": at})
                self._end_cash_sittings(connection)
                opening.open_again(connection, tournament, at)
            case facts.TableOpened(table):
                id = table.settings.id
                stored_tables.insert_row(connection, table.settings)
                connection.execute(
                    insert(TournamentTableRow), {"table_id": id, "tournament_id": tournament.id}
                )
            case facts.Edited():
                time = tournament.starts_at
                row = {"starts_at": None if time is None else datetime.fromtimestamp(time, UTC)}
                self._update(connection, row | columns.of_structure(tournament.structure))
            case facts.TimeChanged():
                stored = columns.of_structure(tournament.structure)["structure"]
                self._update(connection, {"structure": stored})
            case facts.Disqualified(entry, int(staff_id)):
                if tournament.entries_of(staff_id):
                    raise Refusal("staff_entrant_cannot_disqualify")
                check_may_act_on(connection, staff_id, entry.person.id)
            case facts.DoneForPlayer(entry, staff_id, is_entering):
                check_may_act_on(connection, staff_id, user_id := entry.person.id)
                action = Message("log_registered") if is_entering else Message("log_unregistered")
                detail = Message(
                    "tournament_number", name=tournament.structure.name, number=tournament.id
                )
                staff_log.record(connection, staff_id, action, at, user_id=user_id, detail=detail)
            case facts.Managed(_, int(staff_id)):
                self._log(connection, staff_id, fact)

    def _log(self, connection: Connection, staff_id: int, fact: facts.Managed) -> None:
        if fact.action == "cancelled":  # or staff could cash in their own lead
            for _, seat in self.before.seats:
                check_may_act_on(connection, staff_id, seat.person.id)
        name = self.after.structure.name
        detail = (
            Message("tournament_and_reason", name=name, because=fact.because)
            if fact.because
            else name
        )
        action = Message(f"log_tournament.{fact.action}", number=self.after.id)
        staff_log.record(connection, staff_id, action, self.at, detail=detail)

    def _store_entries(self, connection: Connection) -> None:
        if self.after.entries is self.before.entries:
            return
        for key, entry in self.after.entries.items():
            old = self.before.entries.get(key)
            if entry is not old and entry != old:
                ended = {"ended_at": self.at} if entry.exit and not (old and old.exit) else {}
                row = columns.of_entry(entry) | ended
                connection.execute(update(EntryRow).filter_by(key=key), row)

    def _store_seats(self, connection: Connection) -> None:
        # Those who give up a seat go first, since another may take it.
        for key, (old, new) in self.seats.items():
            if old["seat"] and (old["table_id"], old["seat"]) != (new["table_id"], new["seat"]):
                connection.execute(update(EntryRow).filter_by(key=key), NO_SEAT)
        for key, (_, new) in self.seats.items():
            if new["seat"]:
                connection.execute(update(EntryRow).filter_by(key=key), new)

    def _store_table(self, connection: Connection, table: Table) -> None:
        id, before = table.settings.id, self.before.tables.get(table.settings.id)
        Change.of_facts(table, self.at).store(connection)
        if any(isinstance(fact, Dealt) for fact in table.facts):
            row = update(TournamentTableRow).filter_by(table_id=id)
            connection.execute(row.values(last_button=table.last_button))
        if is_closed(table) and not (before and is_closed(before)):
            connection.execute(update(TableRow).filter_by(id=id).values(state=State.CLOSED))

    def _end_cash_sittings(self, connection: Connection) -> None:
        """Their tables are told too. This holds if a crash comes first."""
        entrants = select(EntryRow.user_id).filter_by(tournament_id=self.after.id, ended_at=None)
        sittings = update(SittingRow).filter_by(ended_at=None, must_end_because=None)
        sittings = sittings.where(SittingRow.user_id.in_(entrants))
        connection.execute(sittings.values(must_end_because=Reason.TOURNAMENT))

    def _update(self, connection: Connection, row: Columns) -> None:
        connection.execute(update(TournamentRow).filter_by(id=self.after.id), row)


def _outline(tournament: Tournament) -> tuple[Stage, object, Structure]:
    """What its home game follows of it."""
    paid = [entry.cost + entry.extras for entry in tournament.entries.values()]
    return tournament.stage, paid, tournament.structure


def _seats(tournament: Tournament, table_ids: frozenset[str]) -> dict[str, Columns]:
    return {
        seat.sitting: columns.of_seat(id, seat)
        for id in sorted(table_ids & tournament.tables.keys())
        for seat in tournament.tables[id].seats.values()
    }
