"""Storing what one command did to a home game and its tables, as one transaction."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, assert_never

from sqlalchemy import Connection, delete, update

from poker.home_game import facts
from poker.home_game.state import HomeGame, Request
from poker.services import events
from poker.services.home_games import members, nights, payments, reclaiming
from poker.services.messages import inbox
from poker.services.money import sittings
from poker.services.protection import admission
from poker.services.protection.admission import Denied, Verdict
from poker.services.tables import stored_tables
from poker.services.tables.saving import Change
from poker.store.models import DepartureRow
from poker.store.models.games import GameRow
from poker.text.message import Message
from poker.text.refusal import Refusal

# Quicker to compare after every action than the `columns` that are made of it.
_stored = attrgetter(
    "name", "host", "stands_in_for", "stage", "needs_approval", "requests", "moves", "draw"
)


class TournamentHasStarted(Exception):
    """The game was about to end without knowing of it."""


def columns(game: HomeGame) -> dict[str, Any]:
    return {
        "name": game.name,
        "host_id": game.host.id,
        "stands_in_for": game.stands_in_for,
        "stage": game.stage.value,
        "needs_approval": game.needs_approval,
        "requests": [each._asdict() for each in game.requests],
        "moves": [each._asdict() for each in game.moves],
        "draw": game.draw,
    }


class GameChange(NamedTuple):
    before: HomeGame
    after: HomeGame
    tables: list[Change]
    at: datetime

    @classmethod
    def between(cls, before: HomeGame, after: HomeGame, at: datetime) -> "GameChange | None":
        """None if nothing that is stored has changed."""
        was = before.tables
        changes = (Change.between(was.get(id, x), x, at) for id, x in after.tables.items())
        tables = list(filter(None, changes))
        is_same = _stored(before) == _stored(after) and before.is_settled == after.is_settled
        return cls(before, after, tables, at) if tables or after.facts or not is_same else None

    def ask_admission(self, connection: Connection) -> Verdict | None:
        """Before `store`, in the same transaction. Raises `TournamentHasStarted`."""
        is_ending = facts.Ended() in self.after.facts
        if is_ending and nights.has_tournament_under_way(connection, self.after.id):
            raise TournamentHasStarted
        return next(filter(None, self._verdicts(connection)), None)

    def store(self, connection: Connection) -> None:
        game = self.after
        for table in self.tables:
            table.free_seats(connection)
        for table in self.tables:
            table.store_the_rest(connection)
        if _stored(self.before) != _stored(game):
            self._update(connection, columns(game))
        if self.before.is_settled != game.is_settled:
            nights.change_tonight(connection, game.id, is_settled=game.is_settled)
        if self.before.unit != game.unit:
            nights.change_tonight(connection, game.id, currency=game.unit)
            connection.execute(delete(DepartureRow).where(DepartureRow.table_id.in_(game.tables)))
        for fact in game.facts:
            self._store_fact(connection, fact)

    def _verdicts(self, connection: Connection) -> Iterator[Verdict | None]:
        if self.before.unit != self.after.unit and nights.has_stakes(connection, self.after.id):
            yield Denied(self.after.host.id, Refusal("unit_is_fixed"))
        for table in self.tables:
            yield table.ask_admission(connection)
        for fact in self.after.facts:
            # So that the host is not asked for what could not be granted.
            if isinstance(fact, facts.Requested) and (
                asked := self.after.request_of(fact.person.id)
            ):
                yield admission.denial(fact.person.id, partial(self._check, connection, asked))

    def _check(self, connection: Connection, asked: Request) -> None:
        table = self.after.tables[asked.table_id].settings
        sittings.check_buy_in(connection, table, asked.person.id, asked.amount, asked.key, self.at)

    def _store_fact(self, connection: Connection, fact: facts.Fact) -> None:
        game_id, at = self.after.id, self.at
        match fact:
            case facts.NotGranted(person_id, why):
                text = Message("request_not_granted", why=why)
                inbox.tell(connection, person_id, text, at, inbox.Kind.PASSING)
            case facts.Removed(person):
                members.remove(connection, game_id, person.id, at)
            case facts.Readmitted(person):
                members.readmit(connection, game_id, person.id)
            case facts.InviteReplaced(invite):
                self._update(connection, {"invite": invite})
            case facts.Reclaimed():
                reclaiming.reclaim(connection, game_id, fact, at)
            case facts.HostingPassed(away):
                text = Message("you_are_host", host=away.name, game=self.after.name)
                inbox.tell(connection, self.after.host.id, text, at, inbox.Kind.PASSING)
            case facts.CoHostChanged(person, is_co_host):
                members.set_co_host(connection, game_id, person.id, is_co_host)
                if is_co_host:
                    text = Message("you_are_co_host", game=self.after.name)
                    inbox.tell(connection, person.id, text, at, inbox.Kind.PASSING)
            case facts.TableAdded(settings):
                stored_tables.create_table(connection, settings, at)
            case facts.Ended():
                nights.change_tonight(connection, game_id, ended_at=at)
                payments.write_down(connection, game_id, nights.latest(connection, game_id))
                events.add(connection, events.GameChanged(game_id))
            case facts.Requested() | facts.Declined() | facts.ApprovedWhileAway():
                pass  # what they changed is in the requests
            case _:
                assert_never(fact)

    def _update(self, connection: Connection, row: dict[str, Any]) -> None:
        connection.execute(update(GameRow).filter_by(id=self.after.id), row)
