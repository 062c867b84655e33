"""A package that we import is one that we ask for, or its next release could break an install."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.server import ROOT

_LISTED = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
DECLARED = {canonicalize_name(each.name): each for each in map(Requirement, _LISTED)}


def imported():
    for file in (ROOT / "poker").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_every_package_that_the_site_imports_is_declared():
    modules = {name.partition(".")[0] for name in imported()} - {"poker", *sys.stdlib_module_names}
    providers = packages_distributions()
    assert {canonicalize_name(providers[name][0]) for name in modules} - set(DECLARED) == set()


def test_those_whose_internals_we_use_have_an_upper_bound():
    for name in ("simple-websocket", "flask-sock", "gunicorn", "gevent", "wsproto", "rtoml"):
        assert "<" in {each.operator for each in DECLARED[name].specifier}, name
