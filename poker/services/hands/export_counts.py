"""How many of a player's hands each format would leave out of a download, and why."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import gevent
from sqlalchemy import Connection, case, func, select

from poker.history.formats.export_formats import PHH, TEXT, Format
from poker.history.seen import seen_by_player
from poker.services.hands.exports import HANDS_A_SLICE, PAUSE
from poker.services.hands.hand_filter import HandFilter
from poker.store.database import Database
from poker.store.models import HandRow, ResultRow
from poker.text.message import Message

HANDS_A_READ = 1000


class LeftOut(NamedTuple):
    hands: Mapping[Format, Counter[Message]]  # by reason
    seven_deuces: int  # hands that are written, but without that payment


def is_quick(hands: int) -> bool:
    return hands <= HANDS_A_READ


def left_out(database: Database, wanted: HandFilter) -> LeftOut:
    """In slices, so that a long history keeps nobody else from the reader."""
    found: dict[Format, Counter[Message]] = {TEXT: Counter(), PHH: Counter()}
    after = seven_deuces = 0
    while kinds := database.read_long(partial(_kinds, wanted=wanted, after=after), wanted.user_id):
        for count, (number, hands) in enumerate(kinds, 1):
            with database.read() as connection:
                record = connection.execute(select(HandRow.record).filter_by(number=number))
                hand = seen_by_player(record.scalar_one(), wanted.user_id)
            for format, counts in found.items():
                if reason := format.why_left_out(hand):
                    counts[reason] += hands
            if hand.seven_deuce and not all(each.why_left_out(hand) for each in found):
                seven_deuces += hands
            if count % HANDS_A_SLICE == 0:
                gevent.sleep(PAUSE)
        after = max(number for number, _ in kinds)
    return LeftOut(found, seven_deuces)


def _kinds(connection: Connection, wanted: HandFilter, after: int) -> list[tuple[int, int]]:
    """The last hand of each kind that a format treats alike, and how many are of that kind."""
    number, record = ResultRow.hand_number, HandRow.record
    next_ones = select(number).where(number > after, wanted.counted).order_by(number)
    query = (
        select(func.max(HandRow.number), func.count())
        .where(HandRow.number.in_(next_ones.limit(HANDS_A_READ)))
        .group_by(
            func.json_extract(record, "$.stakes.game", "$.bomb_pot"),
            func.json_extract(record, "$.second_board").is_(None),
            func.json_extract(record, "$.seven_deuce").is_(None),
            # Whether a newcomer's post can be written depends on the betting.
            case((func.json_array_length(record, "$.entry_posts") > 0, HandRow.number)),
        )
    )
    return [(last, hands) for last, hands in connection.execute(query)]
