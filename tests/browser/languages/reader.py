"""A person who reads one language, and what on their screen is in another or does not fit."""

import re
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from poker.text.language import DATE_STYLES, ENGLISH, PSEUDO, language_of, offered
from poker.text.pseudo import stretched
from tests.browser.visitor import Visitor
from tests.languages.sources import marked

OVERFLOW = Path(__file__).with_name("overflow.js").read_text().rstrip(";\n")
# All that is shown or read aloud, folded away or not, unless it says that it is in no language.
TEXT = """() => {
    const kept = "script, noscript, code, kbd, pre, textarea, time, body [lang], [translate=no]";
    const read = ["aria-label", "aria-valuetext", "title", "placeholder", "alt"];
    const isKept = (it) => it.closest(kept) || it.matches("[name=zone] option");
    const texts = [document.title];
    for (const it of document.body.querySelectorAll("*")) {
        if (isKept(it)) continue;
        const own = [...it.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
        texts.push(...own.map((node) => node.data), ...read.map((name) => it.getAttribute(name)));
    }
    return [document.documentElement.lang, texts.join(" ")];
}"""
EVERY_LANGUAGE = *offered(), PSEUDO


def words_in(text):
    """Of two letters or more, and not a code in capitals, a card, or part of a hash or address."""
    found = re.findall(r"(?<![\w/.@-])[^\W\d_]{2,}(?![\w/@]|[.:][\w/])", text)
    return {word.casefold() for word in found if not re.fullmatch("[A-Z]+|[AKQJT][cdhs]", word)}


@cache
def vocabulary(language):
    """Every word of its catalogue, its dates and its lists."""
    if language in (ENGLISH, PSEUDO):
        texts = [x for entry in marked() for x in (entry.id if entry.pluralizable else [entry.id])]
        texts = map(stretched, texts) if language is PSEUDO else texts
    else:
        texts = language.translations._catalog.values()
    days = [date(2030, 1, 1) + timedelta(days=n) for n in range(0, 365, 15)]
    dates = (language.date(day, style) for day in days for style in DATE_STYLES if style != "time")
    lists = language.joined("AB"), language.joined("AB", "or")
    text = re.sub(r"%\(\w+\)s|\{[^}]*\}|<[^>]*>|&\w+;", " ", " ".join((*texts, *dates, *lists)))
    return {word.casefold() for word in re.findall(r"[^\W\d_]{2,}", text)}


def overflow(visitor):
    return visitor.page.evaluate(OVERFLOW)


def foreign_words(visitor, names):
    tag, text = visitor.page.evaluate(TEXT)
    language = language_of(tag)
    # Amounts that were written the English way.
    amounts = re.findall(r"\$\d[\d,]*\.\d\d\b", text) if language.decimal_mark != "." else []
    return sorted(words_in(text) - vocabulary(language) - words_in(names)) + amounts


def report(found):
    """One line for each place that has faults, since pytest would cut a long comparison short."""
    return "\n".join(f"{place}: {faults}" for place, faults in found.items())


class Reader:
    """Finds things by the English for their names."""

    def __init__(self, visitor: Visitor, tag):
        self.visitor, self.page, self.language = visitor, visitor.page, language_of(tag)

    def says(self, english, context=None):
        catalogue = self.language.translations
        return catalogue.pgettext(context, english) if context else catalogue.gettext(english)

    def button(self, english, context=None):
        """An amount may follow its name."""
        name = re.escape(self.says(english, context))
        return self.visitor.button(re.compile(rf"^{name}(\s[^a-zA-Z]+)?$"))

    def field(self, english, context=None):
        return self.page.get_by_label(self.says(english, context), exact=True)
