"""Both themes' colours, from the one that the operator chose.

It works in HCT, where the tone alone decides contrast. Each ground, line and text keeps the tone
that it has in the stylesheets, so gold, green and red read on it as they always did.
"""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from poker.text.refusal import Refusal

if TYPE_CHECKING:
    from coloraide import Color

Theme = dict[str, str]  # the value of each custom property


class Palette(NamedTuple):
    dark: Theme
    light: Theme


# As in static/css/theme.css and light.css.
USUAL = Palette(
    dark={
        "ground": "#110c1e",
        "glow": "#2c1a5c",
        "surface": "#1d1632",
        "raised": "#2b2148",
        "line": "#41356a",
        "edge": "#7768ad",
        "text": "#f4f1fc",
        "soft": "#b8aed6",
        "violet": "#7646e8",
        "violet-light": "#c3aaff",
        "on-violet": "#ffffff",
    },
    light={
        "ground": "#f5f2fc",
        "glow": "#e0d4ff",
        "surface": "#ffffff",
        "raised": "#ebe5f9",
        "line": "#d4cbec",
        "edge": "#8678b4",
        "text": "#1d1436",
        "soft": "#5b507f",
        "violet": "#6b38e0",
        "violet-light": "#5a27cf",
        "on-violet": "#ffffff",
    },
)
LONGEST_COLOUR = 60

_GROUNDS_AND_TEXT = ("ground", "surface", "raised", "line", "edge", "text", "soft")
_TINT = 0.4  # of their usual chroma, since a page steeped in yellow or orange is mud
_GLOW = 0.65
# Tones of a button, from 0 for black to 100 for white.
_LEAST_ON_DARK = 44  # 3:1 with a dark panel
_MOST_UNDER_WHITE = 46  # 4.5:1 with white text, under the button's sheen too
_LEAST_UNDER_DARK = 57  # from here it looks better with dark text than darkened
_BARE_HEX = re.compile(r"[0-9a-f]{3}|[0-9a-f]{6}", re.IGNORECASE)


def read_colour(typed: str) -> str:
    """Any way that CSS writes one, as `#rrggbb`. Nothing stays nothing."""
    if not (typed := typed.strip()):
        return ""
    if len(typed) > LONGEST_COLOUR:
        raise Refusal("accent_unknown")
    try:
        colour = _colours()(f"#{typed}" if _BARE_HEX.fullmatch(typed) else typed)
        written = colour.convert("srgb").to_string(hex=True, alpha=False)
    except (ValueError, ArithmeticError):
        raise Refusal("accent_unknown") from None
    if colour.alpha() < 1:
        raise Refusal("accent_see_through")
    return written


@lru_cache(maxsize=4)
def palette_of(accent: str) -> Palette:
    if not accent:
        return USUAL
    dark, light = (_surroundings(accent, theme) for theme in USUAL)
    dark["violet-light"] = _within(accent, _hct(USUAL.dark["violet-light"])["tone"], 100)
    light["violet-light"] = _within(accent, 0, _hct(USUAL.light["violet-light"])["tone"])
    light["violet"] = _within(accent, 0, _MOST_UNDER_WHITE)
    if _hct(accent)["tone"] >= _LEAST_UNDER_DARK:
        dark["violet"], dark["on-violet"] = accent, dark["ground"]
    else:
        dark["violet"] = _within(accent, _LEAST_ON_DARK, _MOST_UNDER_WHITE)
    return Palette(dark, light)


def is_lighter(colour: str, than: str) -> bool:
    return _hct(colour)["tone"] > _hct(than)["tone"]


def as_css(theme: Theme) -> str:
    return ":root{" + ";".join(f"--{name}:{value}" for name, value in theme.items()) + "}"


def _surroundings(accent: str, usual: Theme) -> Theme:
    chosen = _hct(accent)
    strength = min(1, chosen["chroma"] / _hct(usual["violet"])["chroma"])

    def tinted(name: str, share: float) -> str:
        colour = _hct(usual[name])
        chroma = colour["chroma"] * share * strength
        return _hex(colour.set("hue", chosen["hue"]).set("chroma", chroma))

    tints = {name: tinted(name, _TINT) for name in _GROUNDS_AND_TEXT}
    return usual | tints | {"glow": tinted("glow", _GLOW)}


def _within(accent: str, darkest: float, lightest: float) -> str:
    colour = _hct(accent)
    tone = min(max(colour["tone"], darkest), lightest)
    return accent if tone == colour["tone"] else _hex(colour.set("tone", tone))


def _hct(written: str) -> "Color":
    return _colours()(written).convert("hct", norm=False)


def _hex(colour: "Color") -> str:
    """What a screen cannot show loses chroma, and keeps its hue and tone."""
    return colour.fit("srgb", method="raytrace", pspace="hct").convert("srgb").to_string(hex=True)


@cache
def _colours() -> type["Color"]:
    from coloraide import Color  # 70 ms, which a site with no colour of its own never needs
    from coloraide.spaces.hct import HCT

    class Colour(Color):
        pass

    Colour.register(HCT(), overwrite=True)
    return Colour
