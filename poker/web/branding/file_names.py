"""What a download is called."""

from urllib.parse import quote

import regex
from flask import Response

from poker.web.core.current import site


def attach(response: Response, name: str) -> None:
    """To be saved under the site's name and then `name`."""
    club = regex.findall(r"\w+", regex.sub("['’]", "", site().settings.name.lower()))
    whole = "-".join([*club, name])
    names = {"filename": whole}
    if not whole.isascii():  # a header can carry it only as RFC 6266 says
        plain = whole.encode("ascii", "ignore").decode().lstrip("-")
        names = {"filename": plain, "filename*": f"UTF-8''{quote(whole)}"}
    response.headers.set("Content-Disposition", "attachment", **names)
