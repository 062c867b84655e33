"""The static folder as it was when the site started."""

import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from rcssmin import cssmin
from rjsmin import jsmin

from poker.web.assets import scripts

_PICTURE = re.compile(rb'url\("(?:\.\./)+(img/[\w-]+\.svg)"\)')


@dataclass(frozen=True)
class Files:
    contents: dict[str, bytes]  # by path
    fingerprint: str  # of them all, so that a page never mixes two releases
    loader: str  # the one script that is written into each page
    loader_hash: str  # as a Content-Security-Policy names it
    homes: dict[str, str]  # the script that holds each module

    def scripts_for(self, names: Iterable[str]) -> list[str]:
        """What a page that runs these modules needs, beside the common script."""
        return sorted({self.homes[f"js/{name}.js"] for name in names} - {scripts.COMMON})

    def get(self, path: str) -> bytes | None:
        """`css/form,card.css` is both stylesheets, so a file for each component costs nothing."""
        if not (match := re.fullmatch(r"css/(.+)\.css", path)):
            return self.contents.get(path)
        paths = [f"css/{name}.css" for name in match[1].split(",")]
        if len(set(paths)) < len(paths) or not self.contents.keys() >= set(paths):
            return None
        return b"\n".join(self.contents[each] for each in paths)


@cache
def read(folder: Path) -> Files:
    contents = {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in sorted(folder.rglob("[!.]*"))
        if file.is_file()
    }

    def embed(match: re.Match[bytes]) -> bytes:
        """A suit that failed to load would leave a card unreadable."""
        # Not Base64, which compresses badly.
        picture = quote(contents[match[1].decode()], safe=" =/:,.-<>")
        return f'url("data:image/svg+xml,{picture}")'.encode()

    contents |= {
        path: _PICTURE.sub(embed, cssmin(data))
        for path, data in contents.items()
        if path.endswith(".css")
    }
    joined = scripts.join(contents)
    contents |= {path: script.encode() for path, script in joined.scripts.items()}
    whole = b"".join(path.encode() + sha256(data).digest() for path, data in contents.items())
    loader = jsmin(contents[scripts.LOADER].decode())
    loader_hash = f"sha256-{b64encode(sha256(loader.encode()).digest()).decode()}"
    return Files(contents, sha256(whole).hexdigest()[:12], loader, loader_hash, joined.homes)
