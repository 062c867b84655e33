"""Making an upload into a small square that holds nothing but its pixels.

It runs as a process of its own, which `darkroom.py` starts, and the site never imports it.
"""

import io
import os
import resource
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from PIL import ExifTags, Image, ImageCms, ImageOps, ImageStat, UnidentifiedImageError

from poker.services.people.upload_limits import MOST_JPEG_PIXELS, MOST_PIXELS, Fault

SIDE = 256
MOST_MEMORY = 512 * 2**20
NICENESS = 10
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "TIFF", "BMP")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_LIGHT, _DARK = "#f4f1fc", "#2b2148"


class Unusable(Exception):
    pass


def square(upload: IO[bytes]) -> bytes:
    """As WebP. Of an animation or a file of several pictures, it takes the first."""
    image = opened(upload)
    image.draft(None, (2 * SIDE, 2 * SIDE))  # a JPEG is decoded at a fraction of its size
    image.load()
    small = ImageOps.fit(in_eight_bits(image), (SIDE, SIDE), Image.Resampling.LANCZOS)
    flat = _flattened(in_srgb(small, image.info.get("icc_profile")), small)
    turn_upright(flat, image)
    bare, written = Image.frombytes("RGB", flat.size, flat.tobytes()), io.BytesIO()
    bare.save(written, "WEBP", quality=85)
    return written.getvalue()


def opened(upload: IO[bytes]) -> Image.Image:
    """Only its heading has been read."""
    try:
        image = Image.open(upload, formats=_FORMATS)
    except Image.DecompressionBombError:
        raise Unusable(Fault.TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        upload.seek(8)
        is_heic = upload.read(4) in _HEIC_BRANDS
        raise Unusable(Fault.HEIC if is_heic else Fault.NO_PICTURE) from None
    most = MOST_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MOST_PIXELS
    if image.width * image.height > most:
        raise Unusable(Fault.TOO_MANY_PIXELS)
    return image


def in_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16 bits of grey to white
        return image.convert("I").point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        return image if image.mode in ("LA", "RGBA") else image.convert("RGBA")
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB")


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """An iPhone's colours are Display P3, and would look dull once their profile had gone."""
    opaque = image.convert(image.mode.removesuffix("A"))
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            given = ImageCms.getOpenProfile(io.BytesIO(profile))
            opaque = ImageCms.profileToProfile(opaque, given, srgb, outputMode="RGB") or opaque
    return opaque.convert("RGB")


def turn_upright(copy: Image.Image, original: Image.Image) -> None:
    with suppress(Exception):  # a camera's damaged notes are no reason to refuse its picture
        copy.getexif()[ExifTags.Base.Orientation] = original.getexif()[ExifTags.Base.Orientation]
        ImageOps.exif_transpose(copy, in_place=True)


def _flattened(colours: Image.Image, original: Image.Image) -> Image.Image:
    """On whichever ground shows it, since a logo may be all black or all white."""
    if not original.has_transparency_data:
        return colours
    alpha = original.getchannel("A")
    shades = ImageStat.Stat(colours.convert("L"), alpha)
    is_pale = shades.sum[0] > 190 * shades.count[0]
    ground = Image.new("RGB", colours.size, _DARK if is_pale else _LIGHT)
    return Image.composite(colours, ground, alpha)


def run(work: Callable[[IO[bytes]], bytes]) -> int:
    """From standard input to standard output, within bounds. Returns the exit status."""
    os.nice(NICENESS)
    with suppress(OSError, ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    try:
        sys.stdout.buffer.write(work(sys.stdin.buffer))
    except Unusable as unusable:
        return int(unusable.args[0])
    except MemoryError:
        return Fault.TOO_HARD
    except Exception:  # each decoder has errors of its own
        return Fault.DAMAGED
    return 0


if __name__ == "__main__":
    sys.exit(run(square))
