"""What can be wrong with one translation, so that it would break a page or say the wrong figure."""

import re
from collections import Counter
from functools import cache
from gettext import c2py
from string import Formatter

from poker.text.words import BETWEEN_FORMS, TRANSLATORS_STYLES

_VALUE = re.compile(r"%\((\w+)\)s")
_TAG = re.compile(r"<[^>]*>")


def faults_of(entry, plural="n != 1"):
    """`plural` is the catalogue's rule for choosing a form."""
    english = entry.id if entry.pluralizable else [entry.id]
    is_message = "python-brace-format" in entry.flags
    values_in = _message_values if is_message else _marked_values
    wanted = set().union(*map(values_in, english))
    for number, text in enumerate(entry.string if entry.pluralizable else [entry.string]):
        # "One hand" needs no figure, unless that form also serves nought or 21.
        is_for_one = entry.pluralizable and _is_only_for_one(plural, number)
        may_lack = {each for each in wanted if each[0] == "count" and is_for_one}
        needed = values_in(english[0 if is_for_one else -1]) - may_lack
        for form in text.split(BETWEEN_FORMS) if is_message else [text]:
            try:
                found = values_in(form)
            except ValueError as fault:
                yield str(fault)
                continue
            if not needed <= found <= wanted:
                yield f"its values differ: {sorted(found ^ wanted)}"
        if not is_message:
            yield from _markup_faults(english[-1], text)
        if _edges(text) != _edges(english[-1]):
            yield "its spaces or line breaks at the ends differ"


@cache
def _is_only_for_one(plural, form):
    return [count for count in range(102) if c2py(plural)(count) == form] == [1]


def _message_values(text):
    return {
        (name, "" if style in TRANSLATORS_STYLES else style)
        for _, name, style, _ in Formatter().parse(text)
        if name is not None
    }


def _marked_values(text):
    if "%" in _VALUE.sub("", text.replace("%%", "")):
        raise ValueError("a percent sign must be written %%")
    return {(name, "") for name in _VALUE.findall(text.replace("%%", ""))}


def _markup_faults(english, text):
    """Marked text goes into a page as it is, sometimes inside an attribute's quotes."""
    if Counter(_TAG.findall(text)) != Counter(_TAG.findall(english)):
        yield "its tags differ"
    if any(mark in _TAG.sub("", text) and mark not in _TAG.sub("", english) for mark in "\"'<>"):
        yield "use typographic quotes and apostrophes, and no < or >"


def _edges(text):
    return text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]
