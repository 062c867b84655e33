"""An amount together with its unit."""

from typing import NamedTuple


class Amount(NamedTuple):
    value: int  # cents, or chips
    symbol: str  # of the currency; chips have none

    def __str__(self) -> str:
        """In English, for machine formats. What a person reads comes from their `Language`."""
        from poker.text.language import ENGLISH

        return ENGLISH.amount(self)
