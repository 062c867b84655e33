import io
from tempfile import SpooledTemporaryFile

import pytest
from PIL import ExifTags, Image, ImageCms

from poker.services.people import darkroom
from poker.services.people.cropping import Unusable, square
from poker.services.people.upload_limits import Fault
from poker.text.refusal import Refusal
from tests.services.people.files import (
    BLUE,
    GREEN,
    HEIC,
    RED,
    UPRIGHT,
    corners,
    look_like,
    phone_photo,
    png_claiming,
    quarters,
    saved,
)

# For the orientations from 2 to 8.
STORED_AS = (
    "FLIP_LEFT_RIGHT",
    "ROTATE_180",
    "FLIP_TOP_BOTTOM",
    "TRANSPOSE",
    "ROTATE_90",
    "TRANSVERSE",
    "ROTATE_270",
)


def second_frame():
    return {"save_all": True, "append_images": [Image.new("RGB", (600, 400))]}


def cropped(data):
    return square(io.BytesIO(data))


@pytest.mark.parametrize("kind", ["JPEG", "MPO", "PNG", "WEBP", "AVIF"])
def test_a_phones_photo_comes_out_upright_with_nothing_but_its_pixels(kind):
    result = cropped(phone_photo(kind, **(second_frame() if kind == "MPO" else {})))
    assert look_like(corners(result), UPRIGHT)
    assert Image.open(io.BytesIO(result)).size == (256, 256)
    # One chunk, of pixels, fills the file.
    assert (result[12:16], int.from_bytes(result[16:20], "little")) == (b"VP8 ", len(result) - 20)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
@pytest.mark.parametrize(
    ("orientation", "stored_as"),
    list(enumerate(STORED_AS, 2)),
)
def test_every_orientation_is_put_right_once(kind, orientation, stored_as):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    file = saved(quarters().transpose(Image.Transpose[stored_as]), kind, exif=exif)
    assert look_like(corners(cropped(file)), UPRIGHT)


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        ("CMYK", "JPEG", {}),
        ("RGB", "JPEG", {"progressive": True}),
        ("RGB", "JPEG", {"exif": b"Exif\0\0damaged", "icc_profile": b"damaged"}),
        ("P", "PNG", {}),
        ("RGBA", "PNG", {}),
        ("RGB", "BMP", {}),
        *(("RGB", kind, second_frame()) for kind in ("GIF", "PNG", "WEBP", "TIFF")),
    ],
)
def test_each_kind_of_file_keeps_its_colours_and_its_first_frame(mode, kind, options):
    assert look_like(corners(cropped(saved(quarters().convert(mode), kind, **options))), UPRIGHT)


@pytest.mark.parametrize(("mode", "level"), [("I;16", 0x8080), ("L", 128), ("LA", (128, 255))])
def test_grey_stays_as_grey_as_it_was(mode, level):
    file = saved(Image.new(mode, (40, 30), level), "PNG")
    assert look_like(corners(cropped(file)), [(128, 128, 128)] * 4)


def test_colours_are_read_through_their_profile():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"@XYZ").replace(b"gXYZ", b"rXYZ").replace(b"@XYZ", b"gXYZ")
    found = corners(cropped(saved(quarters(), "PNG", icc_profile=swapped)))
    assert look_like(found[:3], [GREEN, RED, BLUE])


@pytest.mark.parametrize("kind", ["PNG", "GIF"])
@pytest.mark.parametrize("ink", [0, 255])
def test_a_transparent_logo_gets_a_ground_that_shows_it(kind, ink):
    logo = Image.new("RGBA", (100, 100), (ink, ink, ink, 0))
    logo.paste((ink, ink, ink, 255), (0, 0, 50, 50))
    mark, *_, ground = corners(cropped(saved(logo, kind)))
    assert look_like([mark], [(ink, ink, ink)])
    assert abs(ground[1] - ink) > 200


def test_the_middle_is_cut_out_rather_than_squeezed():
    wide = Image.new("RGB", (900, 300), RED)
    wide.paste(GREEN, (300, 0, 600, 300))
    assert look_like(corners(cropped(saved(wide, "PNG"))), [GREEN] * 4)


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        (b"", Fault.NO_PICTURE),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', Fault.NO_PICTURE),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 1 1\n", Fault.NO_PICTURE),
        (HEIC, Fault.HEIC),
        (png_claiming(5001, 5000), Fault.TOO_MANY_PIXELS),
        (png_claiming(60_000, 60_000), Fault.TOO_MANY_PIXELS),
    ],
    ids=["empty", "SVG", "PostScript", "HEIC", "large", "huge"],
)
def test_what_cannot_be_used_is_known_from_its_heading(file, fault):
    with pytest.raises(Unusable) as refused:
        cropped(file)
    assert refused.value.args == (fault,)


def test_a_child_that_takes_too_long_is_ended_and_the_next_has_its_turn(monkeypatch):
    room = darkroom.Darkroom()
    with SpooledTemporaryFile(10**6) as upload:
        upload.write(phone_photo())
        with monkeypatch.context() as patch:
            patch.setattr(darkroom, "LONGEST_RUN", 0)
            with pytest.raises(Refusal, match="too much work"):
                room.crop(upload)
        assert look_like(corners(room.crop(upload)), UPRIGHT)


def test_uploads_have_one_place_each_and_few_in_all(monkeypatch):
    monkeypatch.setattr(darkroom, "MOST_AT_ONCE", 2)
    room = darkroom.Darkroom()
    with room.place_for(1), room.place_for(2):
        for user_id, why in (1, "still on its way"), (3, "Many pictures"):
            with pytest.raises(Refusal, match=why), room.place_for(user_id):
                pass
    with room.place_for(3):
        pass
