"""The club's links, at the foot of every page."""

import re
from urllib.parse import urlsplit

from poker.text.refusal import Refusal

MOST = 6
LONGEST_LABEL = 24
LONGEST_ADDRESS = 300
_MAILBOX = re.compile(r"[^@:/?]+@[^@:/?]+\.[^@:/?]+")
_BARE_SITE = re.compile(r"[\w-]+(\.[\w-]+)+([/?#].*)?")


def read_address(typed: str) -> str:
    """People leave out `https://` and `mailto:`."""
    if len(typed) > LONGEST_ADDRESS:
        raise Refusal("link_too_long", most=LONGEST_ADDRESS)
    if _MAILBOX.fullmatch(typed):
        typed = f"mailto:{typed}"
    elif _BARE_SITE.fullmatch(typed):
        typed = f"https://{typed}"
    try:
        parts = urlsplit(typed)
    except ValueError:
        raise Refusal("link_unusable") from None
    is_page = parts.scheme in ("http", "https") and parts.hostname
    is_mail = parts.scheme == "mailto" and _MAILBOX.fullmatch(parts.path)
    if not (is_page or is_mail) or " " in typed or not typed.isprintable():
        raise Refusal("link_unusable")
    return typed
