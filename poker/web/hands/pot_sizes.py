"""The size of a pot as typed into a filter: in money, or in big blinds."""

import re
from typing import NamedTuple

from poker.rules.counting import Counting
from poker.rules.units import DOLLARS, Unit
from poker.text.refusal import Refusal
from poker.web.core.language import current_language

LARGEST = 10**15

_IN_BLINDS = re.compile(r"(bbs?|big blinds?)$", re.IGNORECASE)
_BARE = re.compile(r"[\d\s.,']*")


class PotSize(NamedTuple):
    size: int  # in cents, or in hundredths of a big blind
    in_blinds: bool

    def written(self, currency: Unit) -> str:
        if not self.in_blinds:
            return currency.write(self.size, current_language())
        return DOLLARS.typed(self.size, current_language()).rstrip("0").rstrip(".,") + " BB"


def parse(text: str, currency: Unit, bare_is_blinds: bool) -> PotSize:
    in_blinds = bool(_IN_BLINDS.search(text) or (bare_is_blinds and _BARE.fullmatch(text)))
    size = Counting(currency, 100, in_blinds, current_language()).parse(text)
    if size > LARGEST:
        raise Refusal("search_pot_too_large")
    return PotSize(size, in_blinds)
