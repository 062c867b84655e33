"""Which names may be one person's. It only ever suggests: the host decides."""

import unicodedata

import regex

_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
# Only those of alphabets: in other scripts a mark makes another word.
_ACCENT = regex.compile(r"[\u0300-\u036f]")

Words = tuple[str, ...]


def words_of(name: str) -> Words:
    """Without case, accents, punctuation or emoji, so `Zoë 🐺` and `zoe` have the same."""
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", name)).casefold()
    return tuple(_WORD.findall(plain)) or (plain,)


def are_alike(one: Words, other: Words) -> bool:
    """`Bo` is like `Bo, Jr.`, but `Chris A` is not like `Chris B`."""
    shorter, longer = sorted((one, other), key=len)
    return longer[: len(shorter)] == shorter
