"""What each person has put into a home game and taken out of it, night by night."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from decimal import Decimal
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.money import sittings
from poker.services.money.spreadsheets import BYTE_ORDER_MARK, as_csv
from poker.store.models import SeatRow, SittingRow
from poker.store.models.games import MemberRow
from poker.store.models.settling import PaymentRow
from poker.store.models.tournaments import PAID, WON, EntryRow, TournamentRow
from poker.table.seat import Person

CSV_HEADINGS = (
    *("player_nickname", "player_id", "session_start_at", "session_end_at"),
    *("buy_in", "buy_out", "stack", "net"),
)
SPREADSHEET_HEADINGS = (
    *("Player", "Player id", "Start (UTC)", "End (UTC)"),
    *("Bought in", "Cashed out", "Stack"),
)


class Row(NamedTuple):
    """One sitting, or one entry to a tournament."""

    person: Person
    night: int
    started_at: datetime
    ended_at: datetime | None
    buy_in: Cents
    cash_out: Cents
    stack: Cents = 0  # during a hand, as at its deal, so that the pot is still somebody's
    corrections: tuple[Cents, ...] = ()  # by the host; below zero for what was taken away
    in_pool: Cents = 0  # an entry's cost, until its tournament is over and the prizes count
    corrected_by: Cents = 0  # how much of `buy_in` is due to the corrections

    @property
    def net(self) -> Cents:
        return self.cash_out + self.stack + self.in_pool - self.buy_in


class Total(NamedTuple):
    """One person's rows, added up."""

    person: Person
    nights: int
    buy_in: Cents
    cash_out: Cents
    stack: Cents
    net: Cents
    corrections: tuple[Cents, ...]
    in_pool: Cents = 0
    corrected_by: Cents = 0


def rows(connection: Connection, game_id: str, *nights: int) -> list[Row]:
    """Of those nights or of all, oldest first. Ledger, payments and standings come from it."""
    found = _sittings(connection, game_id, nights) + _entries(connection, game_id, nights)
    return sorted(found, key=lambda row: row.started_at)


def nights_kept(connection: Connection, game_id: str, user_id: int) -> set[int | None]:
    """What someone who is out of the game may still read: the nights they played or settle in.

    None while only another game's host has vouched for their browser, which may be that host's own.
    """
    member = select(MemberRow.is_unconfirmed).filter_by(game_id=game_id, user_id=user_id)
    if connection.scalar(member):
        return set()
    sat = select(SittingRow.night).filter_by(user_id=user_id).where(sittings.are_in(game_id))
    entered = select(TournamentRow.night).filter_by(game_id=game_id).join(EntryRow)
    entered = entered.where(EntryRow.user_id == user_id, ~EntryRow.is_refunded)
    # A debt can be carried into a night that they missed.
    is_theirs = (PaymentRow.payer_id == user_id) | (PaymentRow.payee_id == user_id)
    settled = select(PaymentRow.night).filter_by(game_id=game_id).where(is_theirs)
    return set(connection.scalars(sat.union(entered, settled)))


def _sittings(connection: Connection, game_id: str, nights: tuple[int, ...]) -> list[Row]:
    is_theirs = (MemberRow.game_id == game_id) & (MemberRow.user_id == SittingRow.user_id)
    is_its_seat = (SeatRow.user_id == SittingRow.user_id) & (SeatRow.sitting == SittingRow.key)
    stack = func.coalesce(SeatRow.stack + SeatRow.top_up, 0).label("stack")
    query = (
        select(SittingRow, MemberRow.name, stack)
        .join(MemberRow, is_theirs)
        .outerjoin(SeatRow, is_its_seat)
        .where(sittings.are_in(game_id))
        .order_by(SittingRow.started_at, SittingRow.user_id)
    )
    corrections = sittings.corrections(connection, game_id, *nights)
    found = []
    query = query.where(SittingRow.night.in_(nights)) if nights else query
    for row in connection.execute(query):
        own = tuple(corrections.get(row.key, ()))
        # What the host took away was never brought, unless it is more than all that was.
        undone = min(row.brought, -sum(amount for amount in own if amount < 0))
        stay = Person(row.user_id, row.name), row.night, row.started_at, row.ended_at
        as_typed = row.brought - sum(amount for amount in own if amount > 0)
        amounts = row.brought - undone, row.taken - undone, row.stack
        found.append(Row(*stay, *amounts, own, corrected_by=amounts[0] - as_typed))
    return found


def _entries(connection: Connection, game_id: str, nights: tuple[int, ...]) -> list[Row]:
    is_theirs = (MemberRow.game_id == game_id) & (MemberRow.user_id == EntryRow.user_id)
    query = (
        select(EntryRow.user_id, EntryRow.entered_at, PAID.label("paid"), WON.label("won"))
        .add_columns(MemberRow.name, TournamentRow.night, TournamentRow.ended_at)
        .join_from(EntryRow, TournamentRow)
        .join(MemberRow, is_theirs)
        .where(TournamentRow.game_id == game_id, ~EntryRow.is_refunded)
        .order_by(EntryRow.id)
    )
    # A series' tournament is in no night until it starts.
    night = TournamentRow.night
    query = query.where(night.in_(nights) if nights else night.is_not(None))
    return [
        Row(
            Person(row.user_id, row.name),
            row.night,
            row.entered_at,
            row.ended_at,
            buy_in=row.paid,
            cash_out=row.won if row.ended_at else 0,
            in_pool=0 if row.ended_at else row.paid,
        )
        for row in connection.execute(query)
    ]


def totals(rows: Iterable[Row]) -> tuple[Total, ...]:
    """The largest winner first."""
    by_person: defaultdict[Person, list[Row]] = defaultdict(list)
    for row in rows:
        by_person[row.person].append(row)
    added_up = (
        Total(
            person,
            nights=len({row.night for row in own}),
            buy_in=sum(row.buy_in for row in own),
            cash_out=sum(row.cash_out for row in own),
            stack=sum(row.stack for row in own),
            net=sum(row.net for row in own),
            corrections=tuple(amount for row in own for amount in row.corrections),
            in_pool=sum(row.in_pool for row in own),
            corrected_by=sum(row.corrected_by for row in own),
        )
        for person, own in by_person.items()
    )
    return tuple(sorted(added_up, key=lambda total: -total.net))


def csv_of(rows: Iterable[Row]) -> str:
    """In cents or chips. No byte order mark, since tools compare the first line with theirs."""
    lines = (
        (
            *(row.person.name, row.person.id, _moment(row.started_at), _moment(row.ended_at)),
            *(row.buy_in, row.cash_out, row.stack + row.in_pool, row.net),
        )
        for row in rows
    )
    return as_csv([CSV_HEADINGS, *lines])


def spreadsheet_of(rows: Iterable[Row], unit: Unit) -> str:
    """The same rows for a person to open, written like the site's other spreadsheets."""
    lines, places = [], 0 if unit.is_chips else 2
    for row in rows:
        amounts = row.buy_in, row.cash_out, row.stack + row.in_pool, row.net
        who_and_when = row.person.name, row.person.id, row.started_at, row.ended_at
        lines.append((*who_and_when, *(Decimal(each).scaleb(-places) for each in amounts)))
    net = f"Net ({'chips' if unit.is_chips else unit.symbol})"  # which an import reads
    return BYTE_ORDER_MARK + as_csv([(*SPREADSHEET_HEADINGS, net), *lines])


def _moment(at: datetime | None) -> str | None:
    if at is None:
        return None
    return at.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
