"""A home game's ledger goes back to the copy. Its host settles up from it, and so is told."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.home_games import game_book, nights
from poker.services.messages import inbox
from poker.services.restore.accounts import Ids
from poker.store.models.games import GameRow
from poker.text.message import Message


class Night(NamedTuple):
    """A game's latest."""

    game: str
    host_id: int
    nets: dict[str, Cents]  # by name
    unit: Unit


def read(connection: Connection) -> dict[str, Night]:
    """By game. Every seat must have been cashed out."""
    found = {}
    games = select(GameRow.id, GameRow.name, GameRow.host_id, GameRow.night)
    for id, name, host_id, night in connection.execute(games).all():
        totals = game_book.totals(game_book.rows(connection, id, night))
        nets = {each.person.name: each.net for each in totals}
        found[id] = Night(name, host_id, nets, nights.currency(connection, id))
    return found


def tell_hosts(connection: Connection, replaced: dict[str, Night], ids: Ids, now: datetime) -> int:
    """Returns how many ledgers have lost something."""
    copied = {id: night.nets for id, night in read(connection).items()}
    changed = [night for id, night in replaced.items() if night.nets != copied.get(id, {})]
    for game, host_id, nets, unit in changed:
        if host_id in ids:
            results = tuple(
                Message("player_net", name=name, net=unit.amount(net)) for name, net in nets.items()
            )
            news = Message("lost_game_play", game=game, results=results or Message("nothing"))
            inbox.tell(connection, ids[host_id], news, now)
    return len(changed)
