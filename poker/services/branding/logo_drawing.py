"""Making an uploaded logo into each image that the site shows, with nothing but its pixels.

It runs as a process of its own, which `people/darkroom.py` starts, and the site never imports it.
"""

import io
import math
import sys
from typing import IO

import msgspec
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

from poker.services.people import cropping
from poker.services.people.upload_limits import Fault

Size = tuple[int, int]
Ground = str | tuple[int, ...]

LARGEST = (1200, 1200)
MARK = (480, 120)  # at most: three times its size in the header
_LIGHT, _DARK = "#ffffff", "#17171b"
_SHOWS_ON_DARK, _SHOWS_ON_LIGHT = range(70, 256), range(190)  # levels of grey
_ENOUGH = 0.9  # of an outline
_SAFE_ZONE = 0.8  # the circle that no phone's mask cuts into, as a share of the side


def draw_all(upload: IO[bytes]) -> bytes:
    """The mark's shape and a PNG for each name, as MessagePack."""
    logo = _read(upload)
    ground, needs_plate = _ground_for(logo)
    bare = _plated(logo, ground) if needs_plate else logo
    mark = _fitted(bare, MARK)
    # A square picture with a ground of its own is an icon already.
    share = 1 if _is_opaque(logo) and logo.width == logo.height else 0.84
    safe = _SAFE_ZONE * max(logo.size) / math.hypot(*logo.size)
    images = {
        "mark": mark,
        "favicon": _centred(bare, (96, 96), 1, (0, 0, 0, 0)),
        "icon-180": _centred(logo, (180, 180), share, ground).convert("RGB"),
        "icon-192": _centred(logo, (192, 192), share, ground).convert("RGB"),
        "icon-512": _centred(logo, (512, 512), share, ground).convert("RGB"),
        "maskable": _centred(logo, (512, 512), safe, ground).convert("RGB"),
        "preview": _centred(logo, (1200, 630), 0.68, ground).convert("RGB"),
    }
    written = {name: _png(image) for name, image in images.items()}
    return msgspec.msgpack.encode([mark.width / mark.height, written])


def _read(upload: IO[bytes]) -> Image.Image:
    """Upright, and without the empty margin that would make it look small."""
    start = upload.read(4096).removeprefix(b"\xef\xbb\xbf").lstrip()
    if start.startswith(b"<") and b"<svg" in start:
        raise cropping.Unusable(Fault.SVG)
    upload.seek(0)
    image = cropping.opened(upload)
    image.draft(None, LARGEST)
    image.load()
    small = _fitted(cropping.in_eight_bits(image), LARGEST)
    logo = cropping.in_srgb(small, image.info.get("icc_profile")).convert("RGBA")
    if small.has_transparency_data:
        logo.putalpha(small.getchannel("A"))
    cropping.turn_upright(logo, image)
    if (drawn := _solid(logo).getbbox()) is None:
        raise cropping.Unusable(Fault.BLANK)
    return logo.crop(drawn)


def _ground_for(logo: Image.Image) -> tuple[Ground, bool]:
    """What it shows best on, and whether either theme would hide it without that."""
    small = _fitted(logo, (240, 240))
    outline = _outline(small)
    if _is_opaque(logo) and (own := _plain_border(small, outline)):
        return own, False
    greys = small.convert("L").histogram(outline)
    on_dark, on_light = (
        sum(greys[level] for level in levels) for levels in (_SHOWS_ON_DARK, _SHOWS_ON_LIGHT)
    )
    is_hidden = min(on_dark, on_light) < _ENOUGH * sum(greys) and not _is_opaque(logo)
    return _DARK if on_dark > on_light else _LIGHT, is_hidden


def _plain_border(logo: Image.Image, outline: Image.Image) -> Ground | None:
    """The colour round something that was drawn on one. Trimmed lettering or a block has none."""
    border, whole = ImageStat.Stat(logo.convert("RGB"), outline), ImageStat.Stat(logo.convert("L"))
    return tuple(border.median) if max(border.stddev) < 12 and whole.stddev[0] > 2 else None


def _is_opaque(logo: Image.Image) -> bool:
    return not any(logo.getchannel("A").histogram()[:128])


def _solid(logo: Image.Image) -> Image.Image:
    return logo.getchannel("A").point(lambda alpha: 255 if alpha > 24 else 0)


def _outline(logo: Image.Image) -> Image.Image:
    """A mask of the pixels that touch the page, which decide whether it can be seen there."""
    solid = _solid(logo)
    inner = solid.crop((-1, -1, solid.width + 1, solid.height + 1)).filter(ImageFilter.MinFilter(3))
    return ImageChops.subtract(solid, inner.crop((1, 1, solid.width + 1, solid.height + 1)))


def _plated(logo: Image.Image, ground: Ground) -> Image.Image:
    margin = max(min(logo.size) // 6, max(logo.size) // 20, 1)
    plate = Image.new("RGBA", (logo.width + 2 * margin, logo.height + 2 * margin))
    corners = (0, 0, plate.width - 1, plate.height - 1)
    ImageDraw.Draw(plate).rounded_rectangle(corners, margin * 1.2, ground)
    plate.alpha_composite(logo, (margin, margin))
    return plate


def _centred(logo: Image.Image, size: Size, share: float, ground: Ground) -> Image.Image:
    fitted = _fitted(logo, (int(size[0] * share), int(size[1] * share)))
    sheet = Image.new("RGBA", size, ground)
    sheet.alpha_composite(fitted, ((size[0] - fitted.width) // 2, (size[1] - fitted.height) // 2))
    return sheet


def _fitted(image: Image.Image, box: Size) -> Image.Image:
    scale = min(box[0] / image.width, box[1] / image.height)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, Image.Resampling.LANCZOS)


def _png(image: Image.Image) -> bytes:
    written = io.BytesIO()
    Image.frombytes(image.mode, image.size, image.tobytes()).save(written, "PNG")
    return written.getvalue()


if __name__ == "__main__":
    sys.exit(cropping.run(draw_all))
