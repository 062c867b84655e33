"""What someone may be called in a home game, and when two names count as the same."""

import precis_i18n
import regex

from poker.text.normal_form import normal_form
from poker.text.refusal import Refusal

LONGEST = 20  # in characters as a reader counts them
_MOST_IN_A_CHARACTER = 10  # code points, as in the longest emoji

_NICKNAME = precis_i18n.get_profile("NicknameCasePreserved")  # RFC 8266
# PRECIS leaves out the joiners, selectors and tags that emoji are made with (UTS #51).
_PICTURE = r"\p{Extended_Pictographic}\p{Emoji_Modifier}?\ufe0f?"
_EMOJI = regex.compile(
    r"(\N{WAVING BLACK FLAG}[\U000e0020-\U000e007e]+\U000e007f"
    rf"|[0-9#*]\ufe0f?\u20e3|{_PICTURE}(?:\u200d{_PICTURE})*)"
)
# They choose a form of the character before them, as in some Japanese surnames.
_SELECTOR = regex.compile(r"(?<=[\p{L}\p{S}])\p{Variation_Selector}")
# A paste brings these along unseen.
_STRAY = regex.compile(r"[\p{Bidi_Control}--[\u202d\u202e]]|[\u00ad\u200b\ufeff]", regex.VERSION1)
_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# PRECIS allows both, but one spills over other seats and the other draws nothing.
_UNSHOWABLE = regex.compile(r"\p{M}{4}|[\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}]")
# Cyrillic and Greek letters that pass for Latin ones, in either case.
_LOOK_ALIKES = str.maketrans(
    "\u0430\u0432\u0441\u0435\u043d\u0456\u0458\u043a\u043c\u043e\u0440\u0455\u0442\u0445\u0443"
    "\u03b1\u03b2\u03b5\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c7\u03c5\u03b6\u2019",
    "abcehijkmopstxyabehikmnoptxyz'",
)


class NameRefusal(Refusal):
    pass


def clean(typed: str) -> str:
    pieces = _EMOJI.split(_STRAY.sub("", typed[: LONGEST * _MOST_IN_A_CHARACTER * 2]).strip())
    # NFKC would turn some emoji into punctuation.
    pieces[::2] = (normal_form(text) for text in pieces[::2])
    name = regex.sub(" +", " ", "".join(pieces)).strip()
    if not name:
        raise NameRefusal("name_missing")
    if not _can_be_shown(name):
        raise NameRefusal("name_unshowable")
    if not (_EMOJI.search(name) or any(character.isalnum() for character in name)):
        raise NameRefusal("name_needs_letter")
    if len(_characters(name)) > LONGEST:
        raise NameRefusal("name_too_long", most=LONGEST)
    return name


def fold(name: str) -> str:
    """It is stored, so it must not change."""
    plain = normal_form(_IGNORABLE.sub("", name)).casefold()
    return "".join(plain.split()).translate(_LOOK_ALIKES)


def numbered(name: str, number: int) -> str:
    """Such as "Sam 2", for the second of that name."""
    ending = f" {number}" if number > 1 else ""
    return "".join(_characters(name)[: LONGEST - len(ending)]).rstrip() + ending


def _characters(name: str) -> list[str]:
    return regex.findall(r"\X", name)


def _can_be_shown(name: str) -> bool:
    try:
        _NICKNAME.enforce(_SELECTOR.sub("", _EMOJI.sub("\N{BLACK SPADE SUIT}", name)))
    except UnicodeEncodeError:
        return False
    longest = max(map(len, _characters(name)))
    return longest <= _MOST_IN_A_CHARACTER and not _UNSHOWABLE.search(name)
