"""Joins the ES modules into a few scripts, in which each is a function that `loader.js` can run.

It knows only the forms of `import` and `export` that our modules use, and refuses any other.
"""

import json
import posixpath
import re
from collections.abc import Mapping
from typing import NamedTuple

from rjsmin import jsmin

LOADER = "js/loader.js"
FOLDER = "js/joined/"
COMMON = f"{FOLDER}common.js"
# What a table can start without, by how its path begins. The rest is common, and every page has it.
_APART = {
    f"{FOLDER}help.js": (
        "js/help/best-five",
        "js/help/fill",
        "js/help/ranks",
        "js/help/words",
    ),
    f"{FOLDER}hints.js": ("js/help/hints",),
    f"{FOLDER}invite.js": (
        "js/home_games/claim",
        "js/home_games/keep-typed",
        "js/home_games/personal-link",
    ),
    f"{FOLDER}notifications.js": (
        "js/notifications/notify-me",
        "js/notifications/settings",
        "js/notifications/subscription",
    ),
    f"{FOLDER}pages.js": (
        "js/branding/",
        "js/fairness/calculator",
        "js/guide/",
        "js/hands/",
        "js/league/",
        "js/settling/",
        "js/staff/",
        "js/tournaments/most-entrants",
    ),
}
# These are plain scripts, and the second needs the first's global. Pages ask for them as "htmx".
_HTMX = "vendor/htmx-4.0.1/htmx.min.js", "vendor/htmx-4.0.1/hx-ws.min.js"

_IMPORT = re.compile(r"""^import (?:(\{[\w\s,]*\}) from )?["'](\.[^"']+)["'];""", re.M)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.M)
_EXPORT_LIST = re.compile(r"^export \{([\w\s,]*)\};", re.M)
_USE = re.compile(r'(?<![\w.])use\("([^"]+)"\);')
# The last is a template literal inside another, which rjsmin would damage.
_UNKNOWN = re.compile(r"^(?:import|export)\b.*|\bimport(?:\(|\.meta).*|\$\{[^}]*`.*", re.M)


class Joined(NamedTuple):
    scripts: dict[str, str]  # by path
    homes: dict[str, str]  # the script that holds each module


def join(files: Mapping[str, bytes]) -> Joined:
    sources = {path: data.decode() for path, data in files.items() if path.endswith(".js")}
    del sources[LOADER]
    htmx, extension = (sources.pop(path) for path in _HTMX)
    bodies = {path: _as_function_body(path, sources) for path in sources}
    bodies["js/htmx.js"] = f"{htmx}\nwindow.htmx = htmx;\n{extension}"
    licences = " ".join(f"/static/{path}" for path in files if path.endswith("/LICENSE"))
    homes = _homes(bodies)

    def script(home: str) -> str:
        held = (path for path in bodies if homes[path] == home)
        modules = "".join(f"{json.dumps(path)}(use) {{\n{bodies[path]}\n}},\n" for path in held)
        return f"fairfelt.define({{\n{modules}}});\n"

    common = f"// The libraries' licences: {licences}\n{script(COMMON)}"
    return Joined({COMMON: common} | {home: script(home) for home in _APART}, homes)


def _homes(bodies: Mapping[str, str]) -> dict[str, str]:
    """A module that another script imports is common, so each script needs only the common one."""
    homes = {
        path: next((home for home, starts in _APART.items() if path.startswith(starts)), COMMON)
        for path in bodies
    }
    imports = [(path, other) for path, body in bodies.items() for other in _USE.findall(body)]
    while shared := [other for path, other in imports if homes[other] not in (homes[path], COMMON)]:
        homes |= dict.fromkeys(shared, COMMON)
    return homes


def _as_function_body(path: str, sources: Mapping[str, str]) -> str:
    exported: list[str] = []

    def use(match: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(path), match[2]))
        if other not in sources or " as " in match[0]:
            raise ValueError(f"{path} cannot be joined: {match[0]}")
        call = f"use({json.dumps(other)});"
        return f"const {match[1]} = {call}" if match[1] else call

    def declare(match: re.Match[str]) -> str:
        exported.append(match[2])
        return match[1]

    def name(match: re.Match[str]) -> str:
        exported.extend(re.findall(r"\w+", match[1]))
        return ""

    body = _EXPORT_LIST.sub(name, _EXPORT.sub(declare, _IMPORT.sub(use, sources[path])))
    if unknown := _UNKNOWN.search(body):
        raise ValueError(f"{path} cannot be joined: {unknown[0]}")
    return f'"use strict";\n{jsmin(body)}\nreturn {{ {", ".join(exported)} }};'
