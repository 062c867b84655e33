"""Levels as text, typed or pasted, and who pays their antes. What is in doubt is refused."""

from collections.abc import Iterable
from typing import NamedTuple

from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament.structure import Level
from poker.web.tournaments.pasted.rows import Values
from poker.web.tournaments.pasted.sheet import Sheet


class Reading(NamedTuple):
    levels: tuple[Level, ...]
    big_blind_ante: bool | None  # None if there is no ante, and nobody was chosen to pay one
    how: Message | None = None  # the antes were read


def write_levels(levels: Iterable[Level], usual_minutes: int, big_blind_ante: bool) -> str:
    return "\n".join(
        f"{small}/{big}"
        + (f" {'BB ante' if big_blind_ante else 'ante'} {ante}" if ante else "")
        + (" each" if _is_large(ante, big) and not big_blind_ante else "")
        + (f", {minutes} min" if minutes != usual_minutes else "")
        for small, big, ante, minutes in levels
    )


def read_levels(
    sheet: Sheet, usual_minutes: int, big_blind_ante: bool | None, players: int
) -> Reading:
    """With `big_blind_ante` None, the sheet says who pays. `players` are those at a full table."""
    minutes = sheet.minutes or usual_minutes
    levels = tuple(
        Level(each["small"], each["big"], _ante(each), each.get("minutes", minutes))
        for each in sheet.levels
    )
    anted = {number: each for number, each in enumerate(sheet.levels, 1) if _ante(each)}
    if not anted:
        return Reading(levels, big_blind_ante)
    is_named = any("table_ante" in each for each in anted.values())
    if big_blind_ante is False and is_named:
        shared = (
            level._replace(ante=max(1, round(level.ante / players)))
            if each.get("table_ante")
            else level
            for level, each in zip(levels, sheet.levels, strict=True)
        )
        return Reading(tuple(shared), False, Message("antes_shared", players=players))
    if big_blind_ante is None:
        big_blind_ante = _is_paid_by_one(anted)
        if big_blind_ante and not is_named:
            return Reading(levels, True, Message("antes_by_size"))
    how = Message("antes_from_big_blind") if big_blind_ante else Message("antes_from_everyone")
    return Reading(levels, big_blind_ante, how)


def _is_paid_by_one(anted: dict[int, Values]) -> bool:
    firsts = {_is_for_the_table(each): number for number, each in reversed(anted.items())}
    if len(firsts) > 1:
        raise Refusal("antes_of_both_kinds", for_the_table=firsts[True], for_each=firsts[False])
    return True in firsts


def _is_for_the_table(values: Values) -> bool:
    if values.keys() & {"table_ante", "each_ante"}:
        return "table_ante" in values
    return _is_large(_ante(values), values["big"])


def _ante(values: Values) -> int:
    return max(values.get(name, 0) for name in ("ante", "table_ante", "each_ante"))


def _is_large(ante: int, big_blind: int) -> bool:
    """An ante for everyone is seldom over a quarter of the big blind."""
    return 2 * ante >= big_blind > 0
