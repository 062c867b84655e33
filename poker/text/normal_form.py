"""One spelling for a name, a password or a code, however a keyboard composed it."""

import unicodedata

# Far past any that is allowed. A run of accents takes the square of its length to put in order,
# and every table would wait for it.
LONGEST_TYPED = 1000


def normal_form(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed[:LONGEST_TYPED])
