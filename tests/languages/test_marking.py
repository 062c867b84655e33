"""All the text of the pages is marked, in a way that works."""

import pytest
from jinja2 import Environment, nodes

from tests.languages import unmarked
from tests.languages.sources import KEYWORDS, ROOT


def test_no_text_is_unmarked():
    assert {path.name: found for path in unmarked.files() if (found := unmarked.find(path))} == {}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.html", "<p>{{ _('Hand') }} for {{ name }}</p>"),
        ("a.html", '<button aria-label="Close {{ name }}"></button>'),
        ("a.html", '{{ field(_("Name"), hint="Type it here") }}'),
        ("a.html", '{{ _("Seat %(state)s", state="Held") }}'),
        ("a.py", 'flash(f"Saved for {name}.")'),
        ("a.js", 'button.textContent = "Try again";'),
    ],
)
def test_unmarked_text_is_found(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    assert len(unmarked.find(tmp_path / name)) == 1


def test_no_template_hides_the_underscore_or_keeps_its_first_readers_words():
    """A template that is imported runs once, and only its macros run again."""
    jinja = Environment(extensions=["jinja2.ext.i18n"])
    folder = ROOT / "templates"
    trees = {
        x.relative_to(folder).as_posix(): jinja.parse(x.read_text()) for x in folder.rglob("*.html")
    }
    imports = (
        x for tree in trees.values() for x in tree.find_all((nodes.Import, nodes.FromImport))
    )
    imported = {each.template.value for each in imports} | {x for x in trees if "parts/" in x}

    def names(tree, use):
        return {each.name for each in tree.find_all(nodes.Name) if each.ctx == use}

    assert [name for name, tree in trees.items() if "_" in names(tree, "store")] == []
    assert [
        name
        for name in imported
        for each in trees[name].body
        if isinstance(each, nodes.Assign | nodes.AssignBlock) and names(each, "load") & {*KEYWORDS}
    ] == []
