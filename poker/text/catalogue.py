"""The English for every code, from the files in `english/`.

An entry is a `str.format` template with named values. `{most:short}` names a style, which
`words.py` lists. `{ one = "…", other = "…" }` is chosen by the value `count`, or by the one that
its `by` names. Dotted codes such as `because.idle` are a family, whose member is picked while the
program runs.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple


class Plural(NamedTuple):
    one: str
    other: str
    by: str = "count"


@cache
def english() -> dict[str, str | Plural]:
    catalogue: dict[str, str | Plural] = {}
    for file in Path(__file__).with_name("english").rglob("*.toml"):
        for code, entry in entries(tomllib.loads(file.read_text("utf-8"))):
            if code in catalogue:
                raise ValueError(f"{file.name} has the code {code}, as another file does")
            catalogue[code] = entry
    return catalogue


def entries(table: dict[str, Any], family: str = "") -> Iterator[tuple[str, str | Plural]]:
    for key, entry in table.items():
        if isinstance(entry, str):
            yield family + key, entry
        elif entry.keys() - {"by"} == {"one", "other"}:
            yield family + key, Plural(**entry)
        else:
            yield from entries(entry, f"{family}{key}.")
