"""A home game's ledger goes back to the copy. Its host settles up from it, and so is told."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.home_games import results
from poker.services.messages import inbox
from poker.services.restore.accounts import Ids
from poker.store.models.games import GameRow
from poker.text.message import Message


class Night(NamedTuple):
    """A game's latest."""

    game: str
    host_id: int
    number: int
    nets: dict[str, Cents]  # by name; in money, since the rate of its chips may be lost with it
    unit: Unit


def read(connection: Connection) -> dict[str, Night]:
    """By game. Every seat must have been cashed out."""
    found = {}
    games = select(GameRow.id, GameRow.name, GameRow.host_id, GameRow.night)
    for id, name, host_id, night in connection.execute(games).all():
        unit, nets = results.of_night(connection, id, night)
        by_name = {person.name: net for person, net in nets.items()}
        found[id] = Night(name, host_id, night, by_name, unit)
    return found


def tell_hosts(connection: Connection, replaced: dict[str, Night], ids: Ids, now: datetime) -> int:
    """Returns how many ledgers have lost something."""
    copied = {id: _play_of(night) for id, night in read(connection).items()}
    changed = [night for id, night in replaced.items() if _play_of(night) != copied.get(id)]
    for game, host_id, _, nets, unit in changed:
        if host_id in ids:
            lines = tuple(
                Message("player_net", name=name, net=unit.amount(net)) for name, net in nets.items()
            )
            news = Message("lost_game_play", game=game, results=lines or Message("nothing"))
            inbox.tell(connection, ids[host_id], news, now)
    return len(changed)


def _play_of(night: Night) -> tuple[int, dict[str, Cents]] | None:
    """With its number, since two nights can have the same results."""
    return (night.number, night.nets) if night.nets else None
