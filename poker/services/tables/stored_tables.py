"""Creating tables, and loading them as they were stored."""

from datetime import datetime, timedelta
from itertools import takewhile

from sqlalchemy import (
    ColumnElement,
    Connection,
    String,
    bindparam,
    func,
    insert,
    select,
    update,
)

from poker.history.record import read_play
from poker.rules.actions import Action, Verb
from poker.rules.sealed_deck import SealedDeck
from poker.rules.street import Street
from poker.services import events
from poker.services.clock import Instant
from poker.services.home_games import members, nights
from poker.services.money import ledger
from poker.services.tables import seats, seeds
from poker.services.tables.table_columns import of_settings, to_mix, to_settings
from poker.store.models import (
    ActionRow,
    DepartureRow,
    HandRow,
    TableRow,
    UserRow,
    WaiterRow,
)
from poker.table.dealing import dealer, mixing
from poker.table.faults import check_settings
from poker.table.pace import GAME_ENDS_AFTER, HANDS_IN_AVERAGE, HandSummary
from poker.table.seat import Person
from poker.table.settings import Kind, Seconds, Settings
from poker.table.state import Departure, Table, Waiter
from poker.text.refusal import Refusal

_TABLE_ID = bindparam("table_id", type_=String)
_HANDS = select(HandRow).filter_by(table_id=_TABLE_ID)
_IN_PLAY = _HANDS.filter_by(ended_at=None)
_LATEST = _HANDS.order_by(HandRow.number.desc()).limit(bindparam("most"))
_WERE_BOMB_POTS = _LATEST.with_only_columns(HandRow.record["bomb_pot"].as_boolean())
_SUMMARIES = _LATEST.with_only_columns(
    HandRow.ended_at, HandRow.pot, HandRow.players, HandRow.saw_flop, HandRow.seconds
).where(HandRow.pot.is_not(None))
_WAITING = (
    select(UserRow.id, members.name_at_table(_TABLE_ID))
    .join(WaiterRow)
    .where(WaiterRow.table_id == _TABLE_ID)
    .order_by(WaiterRow.place)
)
# Leaving any of a home game's tables counts at them all.
_SAME_GAME = select(TableRow.id).where(
    (TableRow.id == _TABLE_ID) | (TableRow.game_id == bindparam("game_id"))
)
_DEPARTED = (
    select(DepartureRow)
    .where(DepartureRow.table_id.in_(_SAME_GAME), DepartureRow.left_at > bindparam("since"))
    .order_by(DepartureRow.left_at)
)
_NEXT_HAND = select(TableRow.bomb_pot_is_called, TableRow.mix).filter_by(id=bindparam("table_id"))


def create_table(connection: Connection, settings: Settings, at: datetime) -> None:
    check_settings(settings)
    if connection.scalar(select(TableRow.id).filter_by(id=settings.id)):
        raise Refusal("table_id_taken", id=settings.id)
    insert_row(connection, settings)
    seeds.give_first_seeds(connection, settings, at)
    ledger.open_account(connection, ledger.table_account(settings))
    note_opened(connection, settings)


def note_opened(connection: Connection, table: Settings) -> None:
    """So that it is run, from what is stored."""
    game_id = table.game_id
    events.add(connection, events.GameOpened(game_id) if game_id else events.TableOpened(table.id))


def insert_row(connection: Connection, settings: Settings) -> None:
    connection.execute(insert(TableRow), of_settings(settings))


def update_table(connection: Connection, settings: Settings) -> None:
    connection.execute(update(TableRow).filter_by(id=settings.id), of_settings(settings))


def all_settings(connection: Connection, *which: ColumnElement[bool]) -> list[Settings]:
    """In the lobby's order: by stakes, and the larger table first."""
    order = (TableRow.big_blind, TableRow.seat_count.desc(), TableRow.id)
    return [
        to_settings(row, nights.currency(connection, row.game_id))
        for row in connection.execute(select(TableRow).where(*which).order_by(*order))
    ]


def settings_of(connection: Connection, table_id: str) -> Settings | None:
    row = connection.execute(select(TableRow).filter_by(id=table_id)).first()
    return to_settings(row, nights.currency(connection, row.game_id)) if row else None


def of_the_house(connection: Connection) -> list[Settings]:
    return all_settings(connection, TableRow.kind == Kind.HOUSE)


def of_game(connection: Connection, game_id: str) -> list[Settings]:
    """In the order of their numbers."""
    return sorted(all_settings(connection, TableRow.game_id == game_id), key=lambda x: x.id)


def load_seated(connection: Connection, settings: Settings, now: Instant) -> Table:
    """The table with its seats, but without any hand in play."""
    bomb_pot_is_called, mix = connection.execute(_NEXT_HAND, {"table_id": settings.id}).one()
    return Table(
        settings,
        SealedDeck.of(seeds.fresh_secret()),
        seeds.load(connection, settings, now),
        seats.load(connection, settings.id),
        waiting_list=_waiting_list(connection, settings.id),
        departures=_departures(connection, settings, now),
        recent_hands=_recent_hands(connection, settings.id, now),
        dealt_at=now.seconds,
        hands_since_bomb_pot=_hands_since_bomb_pot(connection, settings),
        bomb_pot_is_called=bomb_pot_is_called,
        mix=mixing.fitted(to_mix(mix), settings, settings),
    )


def resume_hand(connection: Connection, table: Table, now: Seconds) -> Table:
    """The table with its interrupted hand, if it has one. Raises if that does not replay."""
    if (hand := connection.execute(_IN_PLAY, {"table_id": table.settings.id}).first()) is None:
        return table
    if (record := hand.record)["number"] != hand.number:
        raise ValueError(f"Hand {hand.number} has the record of another.")
    stored = select(ActionRow).filter_by(hand_number=hand.number).order_by(ActionRow.turn)
    actions = [
        Action(row.seat, Street(row.street), Verb(row.verb), row.amount, row.all_in)
        for row in connection.execute(stored)
    ]
    if (secret := hand.secret or (table.seeds.current if table.seeds else None)) is None:
        raise ValueError(f"Hand {hand.number} has neither a secret nor a table seed.")
    return dealer.resume(table, read_play(record, secret, actions), now)


def last_hand_number(connection: Connection) -> int:
    return connection.scalar(select(func.max(HandRow.number))) or 0


def _hands_since_bomb_pot(connection: Connection, settings: Settings) -> int:
    which = {"table_id": settings.id, "most": settings.extras.bomb_every}
    latest = connection.scalars(_WERE_BOMB_POTS, which)
    return len(list(takewhile(lambda was_one: not was_one, latest.all())))


def _waiting_list(connection: Connection, table_id: str) -> tuple[Waiter, ...]:
    """Holds are not stored, so that after a restart each runs its full time again."""
    rows = connection.execute(_WAITING, {"table_id": table_id})
    return tuple(Waiter(Person(*row)) for row in rows)


def _departures(connection: Connection, settings: Settings, now: Instant) -> dict[int, Departure]:
    lasts = settings.timing.least_buy_in_lasts
    since = now.date - timedelta(seconds=lasts)
    which = {"table_id": settings.id, "game_id": settings.game_id, "since": since}
    return {
        row.user_id: Departure(row.stack, now.seconds_at(row.left_at) + lasts)
        for row in connection.execute(_DEPARTED, which)
    }


def _recent_hands(connection: Connection, table_id: str, now: Instant) -> tuple[HandSummary, ...]:
    since = now.date - timedelta(seconds=GAME_ENDS_AFTER)
    rows = connection.execute(_SUMMARIES, {"table_id": table_id, "most": HANDS_IN_AVERAGE})
    return tuple(HandSummary._make(row[1:]) for row in rows if row.ended_at > since)
