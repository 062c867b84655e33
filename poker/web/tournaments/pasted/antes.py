"""What a sheet says of a big-blind ante outside its levels: in a heading, or a line of words."""

import re

from poker.web.tournaments.pasted.lines import Line
from poker.web.tournaments.pasted.rows import BIG_BLIND_ANTE, Values

_DENIED = re.compile(
    rf"\b(?:no|not|non|without|instead of)[ -](?:an? |the )?{BIG_BLIND_ANTE}"
    rf"|{BIG_BLIND_ANTE}\W*(?:no|none|off|false)\W*$"
)
# A line that says nothing else, but for where the ante starts.
_ONLY_THAT = re.compile(
    rf"\W*(?:(?:all|antes?|are|is|played|we|play|uses?|with|an?|the|format)\b:? )*{BIG_BLIND_ANTE}"
    r"(?::? (?:yes|format|throughout|in play|(?:at|in|on) (?:all|every) levels?)"
    r"|:? (?:(?:starts?|starting|begins?)(?: at| in| from| on| with)?|from) level (\d{1,2}))?\W*"
)


def with_big_blind_ante(
    levels: list[Values], titles: list[str], words: list[Line]
) -> tuple[list[Values], list[Line]]:
    """With the lines of words that are still to be read."""
    said = [*titles, *(line.text for line in words)]
    if not any(re.search(BIG_BLIND_ANTE, each) and not _DENIED.search(each) for each in said):
        return levels, words
    plain = {line: found for line in words if (found := _ONLY_THAT.fullmatch(line.text))}
    first = max((int(found[1] or 0) for found in plain.values()), default=0)
    # Where only some levels give an ante, the others have none, unless its start is named.
    if first or (plain and not any(map(_has_ante, levels))):
        levels = [
            each
            if _has_ante(each) or each.get("level", number) < first
            else each | {"ante": each["big"]}
            for number, each in enumerate(levels, 1)
        ]
    named = [
        {"table_ante" if name == "ante" else name: value for name, value in each.items()}
        for each in levels
    ]
    return named, [line for line in words if line not in plain]


def is_about_the_ante(text: str) -> bool:
    """And no level, though it may have a level's number."""
    return bool(_ONLY_THAT.fullmatch(text))


def _has_ante(level: Values) -> bool:
    return any(name.endswith("ante") for name in level)
