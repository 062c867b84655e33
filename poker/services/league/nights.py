"""The nights that a league counts: played here, imported from a file, or typed by the host."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select

from poker.league.players import Player
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.league import names
from poker.store.models.league import (
    ImportRow,
    LeagueNameRow,
    LeagueNightRow,
    LeaguePlaceRow,
    LeagueResultRow,
    LeagueTournamentRow,
)
from poker.text.refusal import Refusal

# What the host can add, so that reading the standings stays quick. Played nights always count.
MOST_NIGHTS = 2_000
MOST_RESULTS = 100_000
MOST_PLAYERS = 1_000
MOST_NAMES = 5_000
LARGEST_NET = 10**12  # so that no sum can pass what SQLite holds

_ADD_RESULT = "INSERT INTO league_results (night_id, name_id, net, nickname) VALUES (?, ?, ?, ?)"


class Night(NamedTuple):
    id: int
    began_at: datetime
    currency: Unit
    is_for_fun: bool
    number: int | None  # if it was played here
    file_name: str | None  # if it was imported


class Tournament(NamedTuple):
    entries: int
    places: Mapping[int, int]  # by name


class New(NamedTuple):
    """See `LeagueNightRow`."""

    began_at: datetime
    currency: Unit
    nets: Mapping[int, Cents]  # by name
    key: str | None = None
    tournaments: Sequence[Tournament] = ()
    is_for_fun: bool = False  # as plain chips always are
    number: int | None = None
    import_id: int | None = None
    file_name: str | None = None
    arrivals: Sequence[str] = ()
    nicknames: Mapping[int, str] = {}  # by name


class Result(NamedTuple):
    player: Player
    net: Cents
    places: list[int]  # in that night's tournaments


def of_game(connection: Connection, game_id: str, *conditions: ColumnElement[bool]) -> list[Night]:
    """The earliest first. One in which fewer than two took part is no night."""
    row = LeagueNightRow
    query = select(*(getattr(row, field) for field in Night._fields)).filter_by(game_id=game_id)
    query = query.where(row.players > 1, *conditions).order_by(row.began_at, row.id)
    return list(map(Night._make, connection.execute(query)))


def find(connection: Connection, game_id: str, night_id: int) -> Night | None:
    return next(iter(of_game(connection, game_id, LeagueNightRow.id == night_id)), None)


def has_any(connection: Connection, game_id: str) -> bool:
    return bool(connection.scalar(select(exists().where(LeagueNightRow.game_id == game_id))))


def key_beginning(connection: Connection, game_id: str, start: str) -> str | None:
    query = select(LeagueNightRow.key).filter_by(game_id=game_id)
    return connection.scalar(query.where(LeagueNightRow.key.startswith(start, autoescape=True)))


def results(
    connection: Connection, night_ids: Collection[int], player_of: Mapping[int, Player]
) -> dict[int, list[Result]]:
    """By night, the largest winner first. `player_of` is by name."""
    nets: dict[int, defaultdict[int, Cents]] = {id: defaultdict(int) for id in night_ids}
    row = LeagueResultRow
    query = select(row.night_id, row.name_id, row.net).where(row.night_id.in_(night_ids))
    for night_id, name_id, net in connection.execute(query):
        nets[night_id][player_of[name_id].id] += net

    best: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    event, placed = LeagueTournamentRow, LeaguePlaceRow
    places = select(event.night_id, event.id, placed.name_id, placed.place).join(placed)
    places = places.where(event.night_id.in_(night_ids)).order_by(event.id, placed.place)
    for night_id, tournament_id, name_id, place in connection.execute(places):
        best[night_id, player_of[name_id].id].setdefault(tournament_id, place)

    def in_order(night_id: int) -> list[Result]:
        found = (
            Result(player_of[id], net, [*best[night_id, id].values()])
            for id, net in nets[night_id].items()
        )
        return sorted(found, key=lambda each: (-each.net, each.places, each.player.name))

    return {night_id: in_order(night_id) for night_id in night_ids}


def add(connection: Connection, game_id: str, *new: New) -> None:
    """In few statements, since an import brings hundreds and every table waits."""
    if any(sum(night.nets.values()) for night in new):
        raise ValueError(f"a night of {game_id} does not sum to zero")
    columns = [field for field in New._fields if field not in ("nets", "tournaments", "nicknames")]
    rows = [
        {"game_id": game_id, "players": len(night.nets)} | {x: getattr(night, x) for x in columns}
        for night in new
    ]
    added = insert(LeagueNightRow).returning(LeagueNightRow.id, sort_by_parameter_order=True)
    by_id = dict(zip(connection.scalars(added, rows), new, strict=True))
    nets = [
        (id, name_id, net, night.nicknames.get(name_id))
        for id, night in by_id.items()
        for name_id, net in night.nets.items()
    ]
    if nets:
        connection.exec_driver_sql(_ADD_RESULT, nets)
    for id, night in by_id.items():
        for entries, places in night.tournaments:
            event = insert(LeagueTournamentRow).values(night_id=id, entries=entries)
            event_id = connection.execute(event.returning(LeagueTournamentRow.id)).scalar_one()
            rows = [{"name_id": name, "place": place} for name, place in places.items()]
            connection.execute(insert(LeaguePlaceRow).values(tournament_id=event_id), rows)


def check_size(connection: Connection, game_id: str) -> None:
    """After adding, since a refusal undoes the transaction."""
    sizes = select(func.count(), func.total(LeagueNightRow.players)).filter_by(game_id=game_id)
    nights, nets = connection.execute(sizes).one()
    named = select(func.count(), func.count(LeagueNameRow.merged_into)).filter_by(game_id=game_id)
    every, merged = connection.execute(named).one()
    too_many_names = every > MOST_NAMES or every - merged > MOST_PLAYERS
    if nights > MOST_NIGHTS or nets > MOST_RESULTS or too_many_names:
        raise Refusal(
            "league_full",
            nights=MOST_NIGHTS,
            results=MOST_RESULTS,
            players=MOST_PLAYERS,
            names=MOST_NAMES,
        )


def remove(connection: Connection, game_id: str, which: ColumnElement[bool]) -> None:
    """Never one that was played here. Names and imports that are left with no night go too."""
    connection.execute(delete(LeagueNightRow).filter_by(game_id=game_id, number=None).where(which))
    has_nights = exists().where(LeagueNightRow.import_id == ImportRow.id)
    connection.execute(delete(ImportRow).filter_by(game_id=game_id).where(~has_nights))
    names.delete_unused(connection, game_id)


def remove_one(connection: Connection, game_id: str, night_id: int) -> None:
    remove(connection, game_id, LeagueNightRow.id == night_id)
