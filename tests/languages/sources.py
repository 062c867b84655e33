"""All the text that is marked for translation: in templates, in views, and as messages."""

import tomllib
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from jinja2.ext import babel_extract

from poker.text.catalogue import Plural, entries

ROOT = Path(__file__).parents[2]
# What only the command line and the API say. They are English everywhere.
UNTRANSLATED = ROOT / "poker/text/english/machines"
KEYWORDS = DEFAULT_KEYWORDS | {"lazy_": None}
_JINJA = {"trimmed": "true", "silent": "false", "newstyle_gettext": "true"}


@cache
def marked() -> Catalog:
    catalogue = Catalog()
    for file in sorted((ROOT / "poker/text/english").rglob("*.toml")):
        if not file.is_relative_to(UNTRANSLATED):
            for code, entry in entries(tomllib.loads(file.read_text())):
                text = (entry.one, entry.other) if isinstance(entry, Plural) else entry
                _add(catalogue, file, text, code, "python-brace-format")
    for method, files, options in (
        (babel_extract, (ROOT / "templates").rglob("*.html"), _JINJA),
        (babel_extract, (ROOT / "templates").rglob("*.md"), _JINJA),
        ("python", (ROOT / "poker/web").rglob("*.py"), {}),
    ):
        for file in sorted(files):
            found = extract_from_file(method, file, KEYWORDS, ["Translators:"], options, True)
            for _, text, comments, context in found:
                _add(catalogue, file, text, context, "python-format", comments)
    return catalogue


def _add(catalogue, file, text, context, kind, comments=()):
    # Without line numbers, which would change every catalogue on every edit.
    place = file.relative_to(ROOT).as_posix(), None
    entry = catalogue.add(text, locations=[place], auto_comments=comments, context=context)
    catalogue.get(entry.id, context).flags = {kind}
