"""What staff write in Markdown. It can hold no HTML, no image and no script."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

LONGEST_SUMMARY = 200  # chat apps show no more
_SAFE_LINK = re.compile(r"https?://|mailto:|tel:|/(?!/)|#", re.IGNORECASE)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_SAFE_LINK.match(url))


_markdown = _Markdown("commonmark", {"html": False}).disable("image")


@lru_cache(maxsize=64)
def as_html(text: str, top_heading: int = 2) -> Markup:
    """The page has the headings above `top_heading`."""
    tokens = _markdown.parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = max(token.tag, f"h{top_heading}")
    return Markup(_markdown.renderer.render(tokens, _markdown.options, {}))


@lru_cache(maxsize=4)
def as_summary(text: str) -> str:
    """Its first words, as plain text."""
    plain = as_html(text).striptags()
    if len(plain) <= LONGEST_SUMMARY:
        return plain
    return plain[:LONGEST_SUMMARY].rsplit(" ", 1)[0] + "…"
