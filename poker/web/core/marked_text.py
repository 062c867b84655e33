"""The gettext functions, for text that is marked where it stands: in a template or a view.

A value may be a message or an amount, which is written in the same language. `count` is written as
a number, and any other whole number as it is, since it may name a hand or a year.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from jinja2 import Undefined
from markupsafe import Markup

from poker.text.language import Language
from poker.text.words import written

MOST_REMEMBERED = 512
_FUNCTIONS = "gettext", "ngettext", "pgettext", "npgettext"


class MarkedText:
    def __init__(self, language: Callable[[], Language]) -> None:
        self._language = language

    def gettext(self, text: str, /, **values: object) -> str:
        language = self._language()
        return self._filled(language.translations.gettext(text), values, language)

    def pgettext(self, context: str, text: str, /, **values: object) -> str:
        language = self._language()
        return self._filled(language.translations.pgettext(context, text), values, language)

    def ngettext(self, one: str, other: str, count: float, /, **values: object) -> str:
        language = self._language()
        text = language.translations.ngettext(one, other, language.plural_count(count))
        return self._filled(text, {"count": count} | values, language)

    def npgettext(self, context: str, one: str, other: str, count: int, /, **values: object) -> str:
        language = self._language()
        text = language.translations.npgettext(context, one, other, language.plural_count(count))
        return self._filled(text, {"count": count} | values, language)

    def _filled(self, text: str, values: dict[str, object], language: Language) -> str:
        return text % _shown(values, language)


class _MarkedHtml(MarkedText):
    """For templates. The text may hold tags, and its values are escaped."""

    def _filled(self, text: str, values: dict[str, object], language: Language) -> str:
        return Markup(text) % _shown(values, language) if values else _without_values(text)


def globals_for(language: Callable[[], Language]) -> dict[str, object]:
    """What a template needs to write in that language."""
    marked = _MarkedHtml(language)
    functions = {name: getattr(marked, name) for name in _FUNCTIONS}
    return functions | {"_": marked.gettext, "language": language}


@cache
def fixed_globals(language: Language) -> dict[str, object]:
    """For live parts, which say the same few things with every action, and so remember them."""
    found: dict[str, Any] = globals_for(lambda: language)
    # By type too, since a name is equal to markup of the same letters.
    remember = lru_cache(MOST_REMEMBERED, typed=True)
    return found | {name: remember(found[name]) for name in ("_", *_FUNCTIONS)}


@cache
def _without_values(text: str) -> Markup:
    return Markup(text % {})


def _shown(values: dict[str, Any], language: Language) -> dict[str, object]:
    """What is undefined is blank, as it is anywhere else in a template."""
    return {
        name: value
        if isinstance(value, Markup | Undefined)
        else written(value, ",.15g" if name == "count" else "", language)
        for name, value in values.items()
    }
