"""What a structure comes to, shown as it is typed."""

from typing import NamedTuple

from poker.rules.money import Cents
from poker.table.settings import Seconds
from poker.tournament import prizes, schedule
from poker.tournament.structure import Level, Structure
from poker.web.core.language import _

_CLUB_FIELD = 18  # a likely turn-out, where the most entrants are only a ceiling


class Field(NamedTuple):
    entries: int
    lasts: str
    prizes: tuple[Cents, ...]
    bounties: Cents
    overlay: Cents  # what the house would pay


class Outlook(NamedTuple):
    fields: list[Field]  # the largest first
    levels: list[tuple[str, Level, bool]]  # when each begins, and whether a break follows
    structure: Structure


def outlook(structure: Structure) -> Outlook:
    least, most = structure.least_entrants, structure.most_entrants
    middle = (least + most + 1) // 2
    sizes = {least, middle, most}
    if least < _CLUB_FIELD <= middle // 2:
        sizes.add(_CLUB_FIELD)
    fields = [_field(structure, size) for size in sorted(sizes, reverse=True)]
    levels, begins = [], 0
    for number, level in enumerate(structure.levels, 1):
        has_break = bool(structure.break_every) and number % structure.break_every == 0
        levels.append((f"{begins // 60}:{begins % 60:02}", level, has_break))
        begins += level.minutes + structure.break_minutes * has_break
    return Outlook(fields, levels, structure)


def _field(structure: Structure, entries: int) -> Field:
    return Field(
        entries,
        _roughly(schedule.estimate(structure, entries)),
        prizes.prizes(structure, entries),
        structure.bounty * entries,
        prizes.overlay(structure, prizes.paid_in(structure, entries)),
    )


def _roughly(seconds: Seconds) -> str:
    hours, minutes = divmod(5 * max(1, round(seconds / 300)), 60)
    if hours and minutes:
        return _("%(hours)s h %(minutes)s min", hours=hours, minutes=minutes)
    return _("%(hours)s h", hours=hours) if hours else _("%(minutes)s min", minutes=minutes)
