"""One night, as a ledger file gives it."""

import hashlib
import math
from collections import defaultdict
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from poker.rules.units import Unit
from poker.services.home_games.game_names import fold


class FileUnit(StrEnum):
    """What a 1 in the file stands for."""

    CENTS = "cents"
    WHOLE = "whole"


class FileSitting(NamedTuple):
    """Its amounts are in the file's unit, with at most two decimals."""

    row: int  # as a spreadsheet numbers it
    name: str
    player_id: str  # empty if the file has none
    started_at: datetime | None  # None for someone who was approved and never sat
    ended_at: datetime | None
    buy_in: Decimal
    buy_out: Decimal
    stack: Decimal
    net: Decimal


class FilePlayer(NamedTuple):
    id: str  # empty if the file has none
    names: tuple[str, ...]  # the earliest first
    net: Decimal


class LedgerFile(NamedTuple):
    """Its nets sum to zero."""

    sittings: tuple[FileSitting, ...]
    began_at: datetime
    shown_unit: FileUnit | None  # most files do not show it
    shown_currency: Unit | None  # nor this

    def players(self) -> tuple[FilePlayer, ...]:
        """The largest winner first. Sittings are one player's by their id, or else their name."""
        by_player: defaultdict[tuple[str, str], list[FileSitting]] = defaultdict(list)
        for each in sorted(self.sittings, key=lambda each: each.started_at or self.began_at):
            by_player[each.player_id, "" if each.player_id else fold(each.name)].append(each)
        players = (
            FilePlayer(
                player_id,
                names=tuple(dict.fromkeys(each.name for each in own)),
                net=sum((each.net for each in own), Decimal()),
            )
            for (player_id, _), own in by_player.items()
        )
        return tuple(sorted(players, key=lambda player: (-player.net, player.names)))

    @property
    def figures(self) -> str:
        """A digest that is the same for a night however it was saved.

        A spreadsheet spoils ids and times, and its user sorts rows, mends names and divides by 100.
        That leaves the amounts, in proportion to one another.
        """
        amounts = sorted((int(each.buy_in * 100), int(each.net * 100)) for each in self.sittings)
        scale = math.gcd(*(amount for pair in amounts for amount in pair)) or 1
        shape = " ".join(f"{buy_in // scale}:{net // scale}" for buy_in, net in amounts)
        return hashlib.sha256(shape.encode()).hexdigest()
