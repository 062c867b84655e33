"""When each name played, which tells namesakes apart and shows who has sat with whom."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from poker.league.likeness import words_of
from poker.league.players import Player
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.league import names, nights
from poker.services.league.names import Choice
from poker.store.models.league import LeagueNameRow, LeagueResultRow


class Career(NamedTuple):
    nights: int
    first: datetime
    last: datetime
    net: Cents
    unit: Unit | None  # unless they played in several


class Played:
    """The nights of some players' names."""

    def __init__(self, connection: Connection, players: Iterable[Player | None]) -> None:
        row, ids = LeagueResultRow, {name.id for each in players if each for name in each.names}
        query = select(row.name_id, func.json_group_array(row.night_id), func.sum(row.net))
        query = query.where(row.name_id.in_(ids)).group_by(row.name_id)
        rows = connection.execute(query).all() if ids else []
        self._nights: dict[int, list[int]] = {id: json.loads(own) for id, own, _ in rows}
        self._nets: dict[int, Cents] = {id: net for id, _, net in rows}

    def nights(self, player: Player | None) -> set[int]:
        own = player.names if player else ()
        return {night for name in own for night in self._nights.get(name.id, ())}

    def together(self, one: Player | None, other: Player | None) -> int:
        return len(self.nights(one) & self.nights(other))

    def net(self, player: Player) -> Cents:
        return sum(self._nets.get(name.id, 0) for name in player.names)


def of(connection: Connection, game_id: str, players: Sequence[Player]) -> dict[int, Career]:
    """By the id of each one who has a night."""
    if not players:
        return {}
    played, found = Played(connection, players), {}
    every = {night.id: night for night in nights.of_game(connection, game_id)}
    for player in players:
        if own := [every[id] for id in played.nights(player) if id in every]:
            days = [night.began_at for night in own]
            unit, *others = {night.currency for night in own}
            net = played.net(player)
            found[player.id] = Career(len(own), min(days), max(days), net, None if others else unit)
    return found


def of_namesakes(
    connection: Connection, game_id: str, players: Iterable[Player | None]
) -> dict[int, Career]:
    """Only of those whose name does not tell them apart."""
    called = [(words_of(each.name), each) for each in players if each]
    count = Counter(words for words, _ in called)
    return of(connection, game_id, [each for words, each in called if count[words] > 1])


def nights_together(connection: Connection, game_id: str, key: str, other_key: str) -> int:
    """Of two whom a form names. Zero if they are one player."""
    everyone = names.choices(connection, game_id)
    one, other = (names.chosen(everyone, each).player for each in (key, other_key))
    return 0 if one == other else Played(connection, (one, other)).together(one, other)


def likely_one(connection: Connection, everyone: list[Choice]) -> list[tuple[Choice, Choice]]:
    """Those of `names.namesakes` who never sat together."""
    pairs = names.namesakes(everyone)
    played = Played(connection, (each.player for pair in pairs if pair[1].player for each in pair))
    return [(one, other) for one, other in pairs if not played.together(one.player, other.player)]


def nicknames(connection: Connection, game_id: str) -> dict[int, list[str]]:
    """By name: all that ledger files have called it."""
    row, found = LeagueResultRow, defaultdict(list)
    query = select(row.name_id, row.nickname).distinct().join(LeagueNameRow)
    query = query.where(LeagueNameRow.game_id == game_id, row.nickname.is_not(None))
    for name_id, nickname in connection.execute(query):
        found[name_id].append(str(nickname))
    return found
