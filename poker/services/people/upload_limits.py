"""What an upload may be, and why one is refused."""

from enum import IntEnum

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_JPEG_PIXELS = 65_000_000
MOST_PIXELS = 25_000_000  # of other kinds, which must be decoded at their full size


class Fault(IntEnum):
    """The exit statuses of `cropping.py`."""

    NO_PICTURE = 10
    HEIC = 11
    DAMAGED = 12
    TOO_MANY_PIXELS = 13
    TOO_HARD = 14
    SVG = 15  # these two only of a logo
    BLANK = 16
