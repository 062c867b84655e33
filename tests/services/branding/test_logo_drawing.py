import io

import msgspec
import pytest
from PIL import ExifTags, Image, ImageChops, ImageDraw

from poker.services.branding import logo_drawing
from poker.services.branding.logo import Logo
from poker.services.branding.palette import USUAL
from tests.services.branding.logos import logo


def drawn(file):
    made = msgspec.msgpack.decode(logo_drawing.draw_all(io.BytesIO(file)), type=Logo)
    return made.shape, {name: Image.open(io.BytesIO(png)) for name, png in made.images.items()}


def range_of_greys(image, ground):
    page = Image.new("RGBA", image.size, ground)
    darkest, lightest = Image.alpha_composite(page, image.convert("RGBA")).convert("L").getextrema()
    return lightest - darkest


@pytest.mark.parametrize("ink", ["black", "white", "navy", "yellow"])
def test_every_image_shows_on_both_themes(ink):
    for name, image in drawn(logo(ink))[1].items():
        for theme in USUAL:
            assert range_of_greys(image, theme["ground"]) > 150, name


def test_a_logo_that_shows_anywhere_gets_no_plate_and_loses_its_margin():
    shape, images = drawn(logo("#d03030", size=(900, 300), format="WEBP", lossless=True))
    assert shape == pytest.approx(3, abs=0.05)
    assert images["mark"].getpixel((180, 60))[3] == 0
    assert images["mark"].getpixel((8, 8)) == (0xD0, 0x30, 0x30, 255)


@pytest.mark.parametrize("size", [(300, 300), (1200, 200), (100, 400)])
def test_icons_are_opaque_and_no_mask_cuts_the_logo(size):
    images = drawn(logo(size=size))[1]
    sizes = {name: image.size for name, image in images.items() if image.mode == "RGB"}
    assert sizes == {
        **{f"icon-{side}": (side, side) for side in (180, 192, 512)},
        "maskable": (512, 512),
        "preview": (1200, 630),
    }
    ImageDraw.Draw(icon := images["maskable"]).circle((256, 256), 512 * 0.4 + 1, "white")
    assert ImageChops.invert(icon).getbbox() is None


def test_a_photo_is_turned_upright_keeps_its_own_ground_and_loses_its_notes():
    notes = Image.Exif()
    notes[ExifTags.Base.Orientation], notes[ExifTags.Base.Artist] = 6, "Ada"
    shape, images = drawn(logo("white", "#005030", (200, 400), "JPEG", exif=notes))
    assert shape == 2
    assert images["preview"].getpixel((0, 0)) == pytest.approx((0, 0x50, 0x30), abs=4)
    assert [image.info for image in images.values()] == [{}] * len(images)


@pytest.mark.parametrize("size", [(1, 1), (5000, 1), (1, 5000)])
def test_any_shape_can_be_drawn(size):
    Image.new("RGB", size, "red").save(file := io.BytesIO(), "PNG")
    assert drawn(file.getvalue())[0] > 0
