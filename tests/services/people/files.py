"""Pictures, as cameras and programs save them."""

import io
import struct
import zlib

from PIL import ExifTags, Image, ImageCms

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
UPRIGHT = [RED, GREEN, BLUE, WHITE]
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(200)


def quarters(width=600, height=400):
    """`UPRIGHT`, in the order of reading."""
    image = Image.new("RGB", (2, 2))
    image.putdata(UPRIGHT)
    return image.resize((width, height), Image.Resampling.NEAREST)


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def phone_photo(kind="JPEG", **options):
    """Taken upright, and so stored on its side, with where and by whom."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "SECRET"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    notes = {"exif": exif, "xmp": b"<x>SECRET</x>", "comment": b"SECRET", "icc_profile": profile}
    return saved(quarters().rotate(90, expand=True), kind, **notes, **options)


def png_claiming(width, height):
    small = saved(Image.new("1", (1, 1)), "PNG")
    heading = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + heading + struct.pack(">I", zlib.crc32(heading)) + small[33:]


def corners(data):
    image = Image.open(io.BytesIO(data)).convert("RGB")
    return [image.getpixel((x, y)) for y in (20, 235) for x in (20, 235)]


def look_like(found, wanted):
    pairs = zip(found, wanted, strict=True)
    return all(abs(a - b) < 16 for x, y in pairs for a, b in zip(x, y, strict=True))
