"""What this site's tables are set to, in the terms that the guide uses."""

from typing import NamedTuple

from poker.rules.limits import FixedLimit, NoLimit, PotLimit
from poker.rules.money import Cents
from poker.rules.pots import Rake
from poker.table.settings import Seconds, Settings
from poker.web.core.language import _, current_language, ngettext, say

_LIMITS = {"no-limit": NoLimit, "pot-limit": PotLimit, "fixed-limit": FixedLimit}


class Figure(NamedTuple):
    """A setting in words: what most tables have, and where it is otherwise."""

    usual: str
    exceptions: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.usual} ({'; '.join(self.exceptions)})" if self.exceptions else self.usual


class House(NamedTuple):
    tables: tuple[Settings, ...]

    @property
    def game(self) -> Figure:
        return self._figure([say(table.game_name).replace("'", "’") for table in self.tables])

    def time(self, setting: str) -> Figure:
        """One of `Timing`'s lengths of time."""
        return self._figure([duration(getattr(table.timing, setting)) for table in self.tables])

    def hands(self, setting: str) -> Figure:
        """One of `Timing`'s numbers of hands."""
        counts = (getattr(each.timing, setting) for each in self.tables)
        return self._figure([ngettext("%(count)s hand", "%(count)s hands", n) for n in counts])

    def playing(self, limit: str) -> list[Settings]:
        # Not isinstance: the other limits are subclasses of NoLimit.
        wanted = _LIMITS[limit]
        return [each for each in self.tables if any(type(x.limit) is wanted for x in each.games)]

    def _figure(self, values: list[str]) -> Figure:
        names: dict[str, list[str]] = {}
        for table, value in zip(self.tables, values, strict=True):
            names.setdefault(value, []).append(table.name)
        usual, *others = sorted(names, key=lambda value: -len(names[value]))
        joined = current_language().joined
        elsewhere = (_("%(value)s at %(tables)s", value=x, tables=joined(names[x])) for x in others)
        return Figure(usual, tuple(elsewhere))


def pot_at_cap(rake: Rake) -> Cents | None:
    """The smallest pot that pays the whole cap. None if there is no rake, or no cap."""
    if not rake.basis_points or not rake.cap:
        return None
    return -(-rake.cap * 10_000 // rake.basis_points)  # rounded up, since the rake rounds down


def duration(seconds: Seconds) -> str:
    """`1.8 seconds`, `10 minutes`, `1 hour`. A clock of one minute reads better in seconds."""
    if seconds and seconds % 3600 == 0:
        return ngettext("%(count)s hour", "%(count)s hours", int(seconds / 3600))
    if seconds > 60 and seconds % 60 == 0:
        return ngettext("%(count)s minute", "%(count)s minutes", int(seconds / 60))
    return ngettext("%(count)s second", "%(count)s seconds", seconds)
