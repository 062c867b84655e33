"""What docs/contributing.md says of the folders, and the import contracts cannot check."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MOST_FILES = 24
# These test the whole site, or hold what tests read.
NOT_MIRRORS = {"bench", "browser", "cases", "languages", "simulation"}


def folders(top):
    return {file.parent for file in (ROOT / top).rglob("*.*") if file.suffix != ".pyc"}


@pytest.mark.parametrize("top", ["poker", "templates", "static"])
def test_no_folder_has_grown_past_one_subject(top):
    sizes = {each: sum(x.is_file() for x in each.iterdir()) for each in folders(top)}
    assert [x for x, size in sizes.items() if size > MOST_FILES and x.name != "versions"] == []


def test_each_folder_of_tests_is_named_for_the_package_that_it_tests():
    tested = {file.parent.relative_to(ROOT / "tests") for file in ROOT.glob("tests/*/**/test_*.py")}
    mirrors = {each for each in tested if each.parts[0] not in NOT_MIRRORS}
    assert [each for each in mirrors if not (ROOT / "poker" / each / "__init__.py").exists()] == []


def test_no_view_or_command_opens_a_write_or_tells_anybody():
    """They cannot import a command or an event. This finds what needs no import."""
    for file in (*ROOT.glob("poker/web/**/*.py"), *ROOT.glob("poker/cli/*.py")):
        used = {
            ".".join(ast.unparse(node).split(".")[-2:])
            for node in ast.walk(ast.parse(file.read_text()))
            if isinstance(node, ast.Attribute)
        }
        telling = (".dispatcher", ".enforcement", ".refresh", "runner.ask", "database.write")
        assert [each for each in used if each.endswith(telling)] == [], file
