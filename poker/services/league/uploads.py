"""Reading many ledger files, down to what an import needs of each."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import IO, NamedTuple

import gevent

from poker.rules.units import PLAIN_CHIPS, Unit
from poker.services.hands.exports import PAUSE
from poker.services.home_games.game_names import fold
from poker.services.league import arrivals
from poker.services.league.ledger_files import devices, reading
from poker.services.league.ledger_files.ledger_file import FileUnit, LedgerFile
from poker.services.league.nights import LARGEST_NET
from poker.text.message import Message
from poker.text.refusal import Refusal

MOST_FILES = 500
MOST_ROWS = 20_000  # in all of them
MOST_BYTES = 20_000_000  # likewise
_LEAST_LIKELY_BUY_IN = 2_00
_LONGEST_NAME = 40  # that is kept of a player's, and twice that of a file's
_OUR_NAME_FOR_CHIPS = re.compile(r"night[ _-][0-9]+[ _-]chips", re.IGNORECASE)


class Line(NamedTuple):
    """A player's night."""

    file_id: str
    name: str
    net: int  # in hundredths of whatever the file counts in
    other_id: str = ""  # theirs too, if they changed device in that night


class Upload(NamedTuple):
    name: str
    began_at: datetime
    shown_unit: FileUnit | None
    shown_currency: Unit | None
    figures: str  # see `LedgerFile`
    arrivals: list[str]
    progress: int  # a later download of the same night has at least as much
    largest_buy_in: int  # in hundredths too
    lines: list[Line]

    @property
    def fingerprint(self) -> str:
        """A spreadsheet drops the seconds, so this does too."""
        return f"{self.began_at:%Y-%m-%dT%H:%M} {self.figures}"

    @property
    def has_fractions(self) -> bool:
        return any(line.net % 100 for line in self.lines)

    @property
    def is_small(self) -> bool:
        """Too small to be cents, though nothing in it says that it is not."""
        return self.shown_unit is None and self.largest_buy_in < 100 * _LEAST_LIKELY_BUY_IN


class Refused(NamedTuple):
    name: str
    why: Message


def read_all(files: Sequence[tuple[str, IO[bytes]]]) -> tuple[list[Upload], list[Refused]]:
    """The earliest night first. The tables play on between one file and the next."""
    if not files:
        raise Refusal("import_no_files")
    if len(files) > MOST_FILES:
        raise too_much()
    uploads, refused, rows = [], [], 0
    for whole_name, stream in files:
        name = whole_name[-2 * _LONGEST_NAME :]
        try:
            file = reading.read(stream.read(reading.MOST_BYTES + 1))
            uploads.append(_upload(name, file))
            rows += len(file.sittings)
        except Refusal as refusal:
            refused.append(Refused(name, refusal.message))
        if rows > MOST_ROWS:
            raise too_much()
        gevent.sleep(PAUSE)
    return sorted(uploads, key=lambda each: each.began_at), refused


def figures_in(fingerprint: str) -> str:
    return fingerprint.rpartition(" ")[2]


def too_much() -> Refusal:
    return Refusal("import_too_much", files=MOST_FILES, rows=MOST_ROWS, size=MOST_BYTES // 10**6)


def _upload(name: str, file: LedgerFile) -> Upload:
    players, first_ids = file.players(), devices.first_ids(file)
    file_ids = {each.id: _file_id(each.id, each.names[0]) for each in players}
    lines = [
        Line(
            _file_id(each.id, each.names[0]),
            each.names[0][:_LONGEST_NAME],
            int(100 * each.net),
            file_ids[first_ids[each.id]] if each.id in first_ids else "",
        )
        for each in players
    ]
    if too_large := [line.name for line in lines if abs(line.net) > LARGEST_NET]:
        raise Refusal("league_net_too_large", name=too_large[0])
    sittings = file.sittings
    sat = ((x.player_id or fold(x.name), x.started_at) for x in sittings if x.started_at)
    return Upload(
        name,
        file.began_at,
        file.shown_unit,
        _currency(name, file),
        file.figures,
        arrivals.of(sat),
        progress=len(sittings) + sum(each.ended_at is not None for each in sittings),
        largest_buy_in=int(100 * max(each.buy_in for each in sittings)),
        lines=lines,
    )


def _currency(name: str, file: LedgerFile) -> Unit | None:
    """Our own file of a night in chips says so only in its name."""
    shown = file.shown_currency or (PLAIN_CHIPS if _OUR_NAME_FOR_CHIPS.search(name) else None)
    has_fractions = any(each.net % 1 for each in file.sittings)  # so it was turned into money
    return None if shown == PLAIN_CHIPS and has_fractions else shown


def _file_id(player_id: str, name: str) -> str:
    """Our own files number their players, and every site has a player 1. So the name counts too."""
    return player_id if player_id and not player_id.isdecimal() else f"{player_id} {fold(name)}"
