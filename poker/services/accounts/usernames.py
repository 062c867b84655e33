"""What an account may be called, in any script, and when two names are the same or look it."""

import disarm
import precis_i18n
import regex

from poker.text.normal_form import normal_form
from poker.text.refusal import Refusal

SHORTEST, LONGEST = 2, 20
_MOST_CODE_POINTS = 3 * LONGEST

_PROFILE = precis_i18n.get_profile("UsernameCasePreserved")  # RFC 8265
# PRECIS would take any ASCII punctuation. It decides where a joiner or a middle dot may stand.
_SHAPE = regex.compile(r"[\p{L}\p{Nd}](?:[\p{L}\p{Nd}_.\-\u200c\u200d\u00b7\u30fb\u0f0b]|\p{M})*")
_SPILLS_OVER = regex.compile(r"\p{M}{4}")  # other seats
_CHARACTER = regex.compile(r"\X")
# A paste brings these along unseen.
_STRAY = regex.compile(r"[\p{Bidi_Control}\u00ad\u200b\ufeff]")
_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# A Persian keyboard and an Arabic one type the same name with different kafs and yehs.
_BY_KEYBOARD = str.maketrans("\u06a9\u06cc", "\u0643\u064a")


class NameRefusal(Refusal):
    pass


def tidy(typed: str) -> str:
    """As it is stored and shown: composed, and at its usual width."""
    return normal_form(_STRAY.sub("", typed))


def check(typed: str) -> None:
    name = tidy(typed)
    if not SHORTEST <= len(name) <= _MOST_CODE_POINTS or len(_CHARACTER.findall(name)) > LONGEST:
        raise NameRefusal("username_length", least=SHORTEST, most=LONGEST)
    if not _SHAPE.fullmatch(name) or _SPILLS_OVER.search(name):
        raise NameRefusal("bad_username")
    try:
        _PROFILE.enforce(name)
    except UnicodeEncodeError as error:
        if "bidi" in error.reason:
            raise NameRefusal("username_directions") from None
        raise NameRefusal("bad_username") from None


def fold(typed: str) -> str:
    """The same however a name is typed, and for any text. It is stored, so it must not change."""
    text = typed.encode(errors="replace").decode()  # a terminal can send half a character
    folded = normal_form(_IGNORABLE.sub("", text)).casefold()
    # Which small i goes with which capital depends on the language.
    return folded.replace("i\u0307", "i").replace("\u0131", "i").translate(_BY_KEYBOARD)


def skeleton(name: str) -> str:
    """The same for names that look alike, by Unicode's TR39. It is stored too."""
    return disarm.skeleton_key(name, digit_policy="tr39")


def columns(typed: str) -> dict[str, str]:
    """Of `users`."""
    name = tidy(typed)
    return {"name": name, "folded_name": fold(name), "skeleton": skeleton(name)}
