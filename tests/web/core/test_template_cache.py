import tempfile

from jinja2 import DictLoader, Environment

from poker.web.core import template_cache


def test_an_upgrade_that_changes_only_a_filter_does_not_use_the_old_template(tmp_path, monkeypatch):
    def drawn_by(release, filter):
        (package := tmp_path / release).mkdir(exist_ok=True)
        (package / "filters.py").write_text(release)
        monkeypatch.setattr(template_cache, "PACKAGE", package)
        loader = DictLoader({"page": "{{ 5 | money }}"})
        templates = Environment(loader=loader, bytecode_cache=template_cache.template_cache())
        templates.filters["money"] = filter
        return templates.get_template("page").render()

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert drawn_by("old", "${}".format) == "$5"
    assert drawn_by("old", "not compiled again {}".format) == "$5"
    assert drawn_by("new", "€{}".format) == "€5"


def test_a_template_is_compiled_once_for_all_languages_though_the_folder_is_swept(tmp_path):
    compiled = []

    class Counted(Environment):
        def compile(self, source, *more):
            compiled.append(source)
            return super().compile(source, *more)

    kept = template_cache.template_cache()
    kept.directory = str(tmp_path / "swept")
    templates = Counted(loader=DictLoader({"part": "{{ word }}"}), bytecode_cache=kept)
    for word in ("Fold", "Passen"):
        assert templates.overlay().get_template("part").render(word=word) == word
    assert len(compiled) == 1
