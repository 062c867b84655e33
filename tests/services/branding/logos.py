"""Logos as clubs have them."""

import io

from PIL import Image, ImageDraw


def logo(ink="black", ground=(0, 0, 0, 0), size=(300, 300), format="PNG", **options):
    """A frame, with a margin round it."""
    image, written = Image.new("RGBA", size, ground), io.BytesIO()
    box = (size[0] * 0.1, size[1] * 0.1, size[0] * 0.9, size[1] * 0.9)
    ImageDraw.Draw(image).rectangle(box, outline=ink, width=min(size) // 8)
    (image.convert("RGB") if format == "JPEG" else image).save(written, format, **options)
    return written.getvalue()
