"""A made-up language, for finding text that is not marked and text that has no room to grow.

It is the English with no plain letter left in it, a third longer.
"""

import re
from functools import cache
from gettext import NullTranslations
from string import ascii_letters

_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñöþɋŕšţüṽŵẋýžÅƁÇÐÉƑĜĤÎĴĶĹṀÑÖÞɊŔŠŢÜṼŴẊÝŽ")
_KEPT = re.compile(r"(%\(\w+\)s|%%|\{[^}]*\}|<[^>]*>|&#?\w+;)")  # values, tags and entities


class PseudoTranslations(NullTranslations):
    def gettext(self, message: str) -> str:
        return stretched(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return stretched(msgid1 if n == 1 else msgid2)

    def pgettext(self, context: str, message: str) -> str:
        return self.gettext(message)

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        return self.ngettext(msgid1, msgid2, n)


@cache
def stretched(text: str) -> str:
    pieces = _KEPT.split(text)
    pieces[::2] = (re.sub("[A-Za-z]+", _longer, each).translate(_ACCENTED) for each in pieces[::2])
    return "".join(pieces)


def _longer(word: re.Match[str]) -> str:
    return word[0] + word[0][-1] * round(len(word[0]) / 3)
