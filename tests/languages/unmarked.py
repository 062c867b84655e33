"""Finds English that is not marked for translation, by reading templates, views and scripts.

It reads every branch, which no browser test reaches. Given paths, it prints what it finds there.
"""

import ast
import re
import sys
from pathlib import Path

from jinja2 import Environment, nodes

from tests.languages.sources import KEYWORDS, ROOT

# Names, and what is the same in every language.
SAME_EVERYWHERE = re.compile(
    r"\b(Fairfelt|Ada|Ben|Bob|Cleo|Cy|Dev|[A-Z0-9-]{2,}|[2-9TJQKA][cdhs])\b|&#?\w+;"
)
_PATH_OR_ATTRIBUTE = re.compile(r"""(?<!\w)[/?][\w/=*]+|[\w-]+=("[^"]*"|'[^']*')""")
_WORD = re.compile("[A-Za-z]{2}")
# In code: a capitalised word, or three words in a row.
_PROSE = re.compile(r"^\W*[A-Z][a-z’]+(?:[ .,:!?…]|-[a-z]|$)|^[AI] [a-z]|\b(?:[a-z’]+,? ){3}[a-z]")
_NOT_FOR_READING = re.compile(
    r"<(script|code|kbd|pre|samp)\b.*?</\1>|<(\w+)[^>]* (?:lang=.en.|translate=.no.).*?</\2>", re.S
)
_READ_OUT = re.compile(r' (?:aria-label|aria-valuetext|title|placeholder|alt|label)="([^"]*)"')
_DATA = re.compile(r' data-[\w-]+="([^"]*)"')
_NO_WORDS = re.compile(r"\{% block (tone|back) %\}[\w/]+\{% endblock %\}")  # a class, an address
_JINJA = Environment(extensions=["jinja2.ext.i18n"])
# English by design: the API, and what only a log or a programmer is told.
_FOR_MACHINES = re.compile(r"poker/web/(api/(?!pages/)|assets/)|.*/api/(pages/)?reference\.")
_TO_A_LOG = re.compile(r"log\.|self\.logger\.|\w+Error$|re(gex)?\.")
# Names in code and in HTTP, a form's value, and a line of a JSON download.
_NOT_TEXT = re.compile("(View|Cookie|Lax|Factory|For good|Your hands, with the cards .*)$")
_MARKED_ELSEWHERE = {"ValidationError"}


def find(path):
    finder = {".html": _in_template, ".py": _in_python, ".js": _in_script}[path.suffix]
    return [" ".join(text.split())[:90] for text in finder(path.read_text())]


def files():
    for pattern in "templates/**/*.html", "poker/web/**/*.py", "static/js/**/*.js":
        for path in sorted(ROOT.glob(pattern)):
            if not _FOR_MACHINES.match(path.relative_to(ROOT).as_posix()):
                yield path


def _has_word(text):
    return _WORD.search(SAME_EVERYWHERE.sub("", _PATH_OR_ATTRIBUTE.sub("", text)))


def _is_prose(text):
    return _PROSE.search(text) and _has_word(text) and "any(" not in text  # as a route has


def _in_template(source):
    tree = _JINJA.parse(_NO_WORDS.sub("", source))
    html = "\0".join(each.data for each in tree.find_all(nodes.TemplateData))
    html = _NOT_FOR_READING.sub("", html)
    yield from filter(_has_word, re.split("<[^>]*>", html))
    yield from filter(_has_word, _READ_OUT.findall(html))
    yield from filter(_is_prose, _DATA.findall(html))
    yield from filter(_is_prose, _constants(tree))


def _constants(node):
    is_marked = isinstance(node, nodes.Call) and getattr(node.node, "name", "") in KEYWORDS
    if isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, nodes.Keyword) and node.key == "class":
        return
    for child in node.iter_child_nodes():
        if not (is_marked and isinstance(child, nodes.Const)):
            yield from _constants(child)


def _in_python(source):
    return (x for x in _strings(ast.parse(source)) if _is_prose(x) and not _NOT_TEXT.match(x))


def _strings(node):
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assign([ast.Name("for_the_log")]):
            return
        case ast.Subscript(ast.Attribute(attr="headers")) | ast.Compare():
            return
        case ast.Constant(str(text)):
            yield text
    if _TO_A_LOG.match(called) and called not in _MARKED_ELSEWHERE:
        return
    for child in ast.iter_child_nodes(node):
        if not (called in KEYWORDS and isinstance(child, ast.Constant)):
            yield from _strings(child)


def _in_script(source):
    """Only text of several words, since keys and events have capitalised names."""
    code = re.sub(r"(?m)^\s*//.*| // .*|.*\b(?:Error|console\.\w+)\(.*", "", source)
    code = re.sub(r'\$\{.*?\}|"\(.*\)"', "", code)  # values, and conditions in CSS
    strings = (each[1:-1] for each in re.findall(r'"[^"\n]*"|`[^`]*`', code))
    return (each for each in strings if " " in each and _is_prose(each))


if __name__ == "__main__":
    wanted = [Path(each).resolve() for each in sys.argv[1:]] or [ROOT]
    for path in files():
        if any(path.is_relative_to(each) for each in wanted):
            for text in find(path):
                print(f"{path.relative_to(ROOT)}: {text.replace(chr(0), '…')}")
