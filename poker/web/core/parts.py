"""Drawing view values. A page and its updates use the same macros."""

import re
from collections.abc import Callable
from functools import lru_cache

from jinja2 import Environment
from jinja2.runtime import Macro
from markupsafe import Markup

from poker.rules.units import Unit
from poker.services.clock import Clock
from poker.text.language import ENGLISH, Language
from poker.web.core.marked_text import fixed_globals

_LINE_BREAKS = re.compile(r"\n\s*")

MOST_REMEMBERED = 2048
MOST_PIECES = 256  # for each `remembered` macro
MOST_SETS = 128  # of macros: one for each language and unit, and a home game may have its own unit

Macros = dict[str, Macro]


class PartRenderer:
    """A `SeatView` is drawn by the macro `SeatView(view, now)`, and so on.

    The macros run outside any request, so they can see nothing but their view, `language()`, and
    `unit`, which is what the table counts. What a macro draws without taking `now` is remembered,
    and used again for an equal view. A smaller macro can ask for the same, with `remembered`.
    """

    def __init__(self, templates: Environment, clock: Clock, currency: Callable[[], Unit]) -> None:
        self._templates, self._clock, self._currency = templates, clock, currency
        self._macros = lru_cache(MOST_SETS)(self._load)
        self._drawn = lru_cache(MOST_REMEMBERED)(self._draw)
        templates.globals["remembered"] = lambda macro: macro  # a page may be in any language

    def __call__(
        self, view: object, language: Language = ENGLISH, unit: Unit | None = None
    ) -> Markup:
        macro = self._macros(language, unit or self._currency())[type(view).__name__]
        if "now" in macro.arguments:
            return _on_one_line(macro(view, self._clock.seconds()))
        return self._drawn(macro, view)

    @staticmethod
    def _draw(macro: Macro, view: object) -> Markup:
        return _on_one_line(macro(view))

    def _load(self, language: Language, unit: Unit) -> Macros:
        templates = self._templates.overlay()
        own = {"unit": unit, "remembered": lru_cache(MOST_PIECES, typed=True)}
        templates.globals = {**templates.globals, **fixed_globals(language), **own}
        names = templates.list_templates(filter_func=lambda name: "parts/" in name)
        modules = (templates.get_template(name).module for name in names)
        return {
            name: macro
            for module in modules
            for name, macro in vars(module).items()
            if name.endswith("View")
        }


def _on_one_line(html: str) -> Markup:
    return Markup(_LINE_BREAKS.sub(" ", html).strip()) if "\n" in html else Markup(html)
