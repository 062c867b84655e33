import random
import re
from pathlib import Path

import pytest
from coloraide import Color
from coloraide.everything import ColorAll

from poker.services.branding.palette import USUAL, palette_of, read_colour
from poker.text.refusal import Refusal
from tests.sizes import sized

CSS = Path(__file__).parents[3] / "static" / "css"
AWKWARD = [f"#{r}{g}{b}" for r in ("00", "ff") for g in ("00", "ff") for b in ("00", "ff")]
AWKWARD += ["#808080", "#010002", "#fffffe"]


def stylesheet(name):
    found = re.findall(r"--([\w-]+): (#\w+);", (CSS / f"{name}.css").read_text())
    return {token: Color(value).to_string(hex=True) for token, value in found}


STYLESHEETS = stylesheet("theme"), stylesheet("theme") | stylesheet("light")


def test_the_usual_palette_is_the_stylesheets():
    for theme, written in zip(USUAL, STYLESHEETS, strict=True):
        assert theme.items() <= written.items()


def test_any_accent_keeps_its_hue_and_everything_readable():
    seeded = random.Random(1)
    chance = [f"#{seeded.getrandbits(24):06x}" for _ in range(sized(100, quick=20))]
    for accent in AWKWARD + chance:
        for own, written in zip(palette_of(accent), STYLESHEETS, strict=True):
            assert not own.keys() & {"red", "red-ground", "gold", "green", "cloth"}
            theme = {name: Color(value) for name, value in (written | own).items()}
            for ground in ("ground", "surface", "raised", "glow"):
                for text in ("text", "soft", "violet-light", "red", "gold", "green"):
                    if Color(written[text]).contrast(written[ground]) >= 4.5 or "violet" in text:
                        assert theme[text].contrast(theme[ground]) >= 4.5, (accent, text, ground)
            for ground in ("ground", "surface"):
                for shape in ("violet", "edge"):
                    assert theme[shape].contrast(theme[ground]) >= 3, (accent, shape, ground)
            under_sheen = theme["violet"].mix("white", 0.04, space="srgb")
            for button in (theme["violet"], under_sheen):
                assert theme["on-violet"].contrast(button) >= 4.5, accent
            chosen, shown = (ColorAll(each).convert("hct") for each in (accent, own["violet"]))
            if min(chosen["c"], shown["c"]) > 15:
                assert abs((chosen["h"] - shown["h"] + 180) % 360 - 180) < 4, accent


def test_a_colour_that_can_be_read_is_left_alone():
    assert palette_of("#0b7a4b").light["violet"] == "#0b7a4b"
    assert palette_of("#ffff00").dark["violet"] == "#ffff00"


@pytest.mark.parametrize("typed", ["#008080", " 008080 ", "Teal", "rgb(0 128 128)"])
def test_a_colour_is_read_as_people_write_it(typed):
    assert read_colour(typed) == "#008080"


@pytest.mark.parametrize("typed", ["#12", "greenish", "red;}*{", "transparent", "lab(1e999 0 0"])
def test_what_is_no_solid_colour_is_refused(typed):
    with pytest.raises(Refusal):
        read_colour(typed)
