"""Everything that is held about one player, as JSON, written while the tables play on."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple

import gevent
from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Table,
    and_,
    case,
    func,
    literal_column,
    select,
)

from poker.rules.units import Unit
from poker.services.hands.exports import PAUSE, PAUSE_WHEN_BUSY
from poker.services.hands.own_hands import is_since_reclaimed
from poker.services.league import names as league_names
from poker.services.money.ledger import Holder
from poker.services.people import pictures, player_notes
from poker.store.database import Database, ReaderBusy
from poker.store.models import AccountRow, Base, TransferRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.text.message import Message
from poker.text.words import words

ROWS_A_READ = 100

_Query = Select[*tuple[Any, ...]]


class Part(NamedTuple):
    """The rows of a table in which `column` is the player."""

    table: str
    column: str = "user_id"
    without: tuple[str, ...] = ()
    dated_by: str | None = None  # then what an earlier browser did under a guest's name is left out


_STAMPS = ("password_stamp", "email_stamp", "two_step_stamp")
_INTERNAL = ("folded_name", "skeleton", "key", "linked_by")
INCLUDED = {
    "account": Part("users", "id", without=("password_hash", *_INTERNAL, *_STAMPS)),
    "emails": Part("emails", without=("digest",)),
    "imported": Part("imported_members", without=("digest", "mail_asked_by")),
    "application": Part(
        "applications",
        without=("key", "folded_name", "skeleton", "password_hash", "link_hash", "sign_in"),
        dated_by="created_at",
    ),
    "groups": Part("group_members"),
    "second_factor": Part("second_factors", without=("secret", "last_step")),
    "sign_ins": Part("sign_ins", without=("token_hash",)),
    "links": Part("links", without=("token_hash", "made_by")),
    "notifications": Part("push_subscriptions", without=("sign_in", "p256dh", "auth", "site_key")),
    "cash_nights": Part("cash_night_players"),
    "next_night_answers": Part("next_night_answers"),
    "reminders": Part("reminders"),
    "off_the_leaderboards": Part("leaderboard_opt_outs"),
    "limits": Part("limits"),
    "restrictions": Part("restrictions"),
    "notices": Part("notices"),
    "staff_actions": Part("staff_log", without=("staff_id", "detail")),
    "cash_requests": Part("cash_requests", without=("key", "settled_by")),
    "season_closing_balances": Part("closing_balances"),
    "debts": Part("debts", "debtor_id", without=("creditor_id",)),
    "owed_to_them": Part("debts", "creditor_id", without=("debtor_id",)),
    "money_since_backups": Part("movements", without=("key", "changes", "staff_id", "decided_by")),
    "seat": Part("seats", without=("sitting", "client_seed", "advance")),
    "waiting_lists": Part("waiters"),
    "sittings": Part("sittings", without=("key",)),
    "departures": Part("departures"),
    "home_games": Part("members", without=("folded_name",)),
    "how_to_pay_them": Part("pay_notes"),
    "payments_by_them": Part("payments", "payer_id", without=("payee_id",)),
    "payments_to_them": Part("payments", "payee_id", without=("payer_id",)),
    "league_names": Part("league_names", without=("merged_into", "file_id")),
    "league_names_asked_for": Part("league_requests"),
    "tournament_entries": Part("entries", without=("key", "seat_state")),
    "hand_results": Part("results", without=("hole",)),  # which a mask may cover
    "bookmarks": Part("bookmarks"),
    "shared_hands": Part("shares", without=("token",)),
    "chat": Part("chat", dated_by="sent_at"),
    "muted_players": Part("mutes", without=("muted_id",)),
    "avatar": Part("avatars"),
    "picture": Part("pictures", without=("key",)),
    "notes_on_players": Part("player_notes", without=("about_id",)),
    "network_addresses": Part("addresses", without=("sitting",)),
    "reports_made": Part(
        "reports", "reporter_id", ("key", "other_id", "closed_by", "closing_note"), "created_at"
    ),
}
# Every other column that names a player, and why it is not theirs to download.
LEFT_OUT = {
    "recovery_codes.user_id": "secrets",
    **dict.fromkeys(
        ("games.owner_id", "games.host_id", "games.stands_in_for"), "about the game, not its host"
    ),
    "totals.user_id": "sums of their results, which are included",
    "days.user_id": "sums of their results, which are included",
    "player_days.user_id": "sums of their results, which are included",
    "claims.user_id": "another browser's request, kept for minutes",
    "mutes.muted_id": "another player's choice",
    "player_notes.about_id": "another player's private note",
    "reports.user_id": "it would give away who reported them",
    "reports.other_id": "a flag about two players, for staff to look into",
    "reports.closed_by": "work done as staff, about other players",
    "private_readings.staff_id": "work done as staff, about other players",
    "imported_members.mail_asked_by": "work done as staff, about other players",
    "api_tokens.user_id": "a token, and no person",
    "api_tokens.made_by": "work done as staff, about other players",
    "webhooks.made_by": "work done as staff, about other players",
    "accepted_imports.staff_id": "work done as staff, about other players",
    "links.made_by": "work done as staff, about other players",
    "invitations.made_by": "work done as staff, about other players",
    "staff_log.staff_id": "work done as staff, about other players",
    "movements.staff_id": "work done as staff, about other players",
    "movements.decided_by": "work done as staff, about other players",
    "cash_requests.settled_by": "work done as staff, about other players",
}


def stream(database: Database, user_id: int, heading: dict[str, Any]) -> Iterator[str]:
    """Nothing is held while the caller sends a piece, however slowly."""
    yield "{" + ",".join(f"\n{_json(name)}: {_json(value)}" for name, value in heading.items())
    for name, rows in _sections(user_id).items():
        yield f",\n{_json(name)}: ["
        for index, page in enumerate(_pages(database, user_id, rows)):
            yield ("," if index else "") + ",".join(f"\n  {_json(row)}" for row in page)
        yield "\n]"
    yield "\n}\n"


class _Rows(NamedTuple):
    shown: list[Any]
    theirs: ColumnElement[bool]
    order: list[Any]
    table: Table


def _sections(user_id: int) -> dict[str, _Rows]:
    sections: dict[str, _Rows] = {}
    for name, part in INCLUDED.items():
        table = Base.metadata.tables[part.table]
        owner = table.c[part.column]
        shown = [each for each in table.c if each.name not in ("user_id", *part.without)]
        order = [each for each in table.primary_key if each is not owner] or [owner]
        dates = [is_since_reclaimed(user_id, table.c[part.dated_by])] if part.dated_by else []
        sections[name] = _Rows(shown, and_(owner == user_id, *dates), order, table)

    event = select(TournamentRow.name).where(TournamentRow.id == EntryRow.tournament_id)
    sections["tournament_entries"].shown.append(event.label("name"))
    notes = sections["notes_on_players"]
    readable = notes.theirs & player_notes.IS_READABLE
    sections["notes_on_players"] = notes._replace(theirs=readable)

    for name in ("league_results", "league_places"):
        table = Base.metadata.tables[name]
        theirs = table.c.name_id.in_(league_names.ids_of_user(user_id))
        sections[name] = _Rows(list(table.c), theirs, list(table.primary_key), table)

    accounts, transfers = (Base.metadata.tables[name] for name in ("accounts", "transfers"))
    is_own = AccountRow.kind.in_((Holder.PLAYER, Holder.HELD)) & (AccountRow.owner == str(user_id))
    balance = [AccountRow.kind, AccountRow.balance]
    sections["balances"] = _Rows(balance, is_own, [AccountRow.id], accounts)

    own = select(AccountRow.id).where(is_own, AccountRow.kind == Holder.PLAYER).scalar_subquery()
    row, held = TransferRow, select(AccountRow.id).where(is_own)
    change = case((row.source_id == own, -row.amount), (row.target_id == own, row.amount), else_=0)
    sections["transactions"] = _Rows(
        [
            row.id,
            row.created_at,
            row.kind,
            row.amount,
            change.label("change"),
            row.hand_number,
            row.note,
            row.currency,
        ],
        row.source_id.in_(held) | row.target_id.in_(held),
        [row.id],
        transfers,
    )
    return sections


def _pages(database: Database, user_id: int, rows: _Rows) -> Iterator[list[dict[str, Any]]]:
    """The rows are found and sorted once, and then fetched by number.

    Asking each time for the next hundred would find and sort all the rest again.
    """
    number: ColumnElement[int] = literal_column("rowid")
    # A deleted row's number can pass to another player's, so a page checks whose each one is.
    # Within a function, that check cannot tempt SQLite to go by the player's index.
    still_theirs: ColumnElement[bool] = func.coalesce(rows.theirs, False)
    if not rows.table.dialect_options["sqlite"]["with_rowid"]:
        (number,), still_theirs = rows.order, still_theirs & (rows.table.c.user_id == user_id)

    found = select(number.label("number")).select_from(rows.table).where(rows.theirs)
    # As one text, since making a million numbers at once would hold up the tables.
    listed = select(func.group_concat(found.order_by(*rows.order).subquery().c.number))
    numbers = re.finditer(r"[^,]+", _read(database, user_id, listed)[0][0] or "")
    query = select(*rows.shown).where(still_theirs).order_by(*rows.order)
    while wanted := [int(each[0]) for each in islice(numbers, ROWS_A_READ)]:
        if page := _read(database, user_id, query.where(number.in_(wanted))):
            yield [{name: _plain(each) for name, each in row._asdict().items()} for row in page]
        gevent.sleep(PAUSE)


def _read(database: Database, user_id: int, query: _Query) -> list[Any]:
    def job(connection: Connection) -> list[Any]:
        return list(connection.execute(query))

    while True:
        try:
            return database.read_long(job, user_id)
        except ReaderBusy:  # a download that has begun cannot be refused
            gevent.sleep(PAUSE_WHEN_BUSY)


def _json(value: object) -> str:
    return json.dumps(value, default=_written)


def _plain(value: object) -> object:
    return value.code if isinstance(value, Unit) else value


def _written(value: datetime | Message | bytes) -> str:
    if isinstance(value, bytes):
        return f"data:{pictures.MEDIA_TYPE};base64,{b64encode(value).decode()}"
    return words(value) if isinstance(value, Message) else value.isoformat()
