"""A player's own quick bet sizes, which are among their preferences."""

import re
from collections.abc import Sequence

from poker.services.accounts.preferences import Preferences
from poker.text.normal_form import normal_form
from poker.text.refusal import Refusal

MOST_SIZES = 4  # with All-in, as many as the narrowest dock has room for
BOUNDS = {"open_sizes": (2, 100), "raise_sizes": (1.5, 20), "pot_sizes": (5, 500)}

_SIZE = re.compile(r"(\d{1,3}(?:[.,]\d{1,2})?) ?(?:bb|x|×|%)?")


def of(preferences: Preferences) -> dict[str, Sequence[float]]:
    return {name: getattr(preferences, name) for name in BOUNDS}


def read(name: str, typed: Sequence[str]) -> list[float]:
    """From the least up, without repeats or those left empty."""
    least, most = BOUNDS[name]
    texts = [normal_form(each).strip().lower() for each in typed[:MOST_SIZES]]
    found = [_SIZE.fullmatch(text) for text in texts if text]
    sizes = [float(each[1].replace(",", ".")) for each in found if each]
    if not found:
        raise Refusal("no_sizes")
    if len(sizes) < len(found) or not all(least <= size <= most for size in sizes):
        raise Refusal("size_out_of_range", least=least, most=most)
    return sorted(set(sizes))
