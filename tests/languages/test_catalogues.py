"""Each catalogue is whole, current and compiled. `make translations` mends the last two."""

import pytest
from babel.messages import Message as Entry

from poker.text.language import offered
from tests.languages import catalogues
from tests.languages.faults import faults_of
from tests.languages.sources import marked


def keys(catalogue):
    return {(entry.context, entry.id) for entry in catalogue if entry.id}


def test_the_shipped_languages_are_offered():
    assert {each.tag for each in offered()} >= {"en", "de", "es", "fr", "pt-BR"}
    assert len(offered()) == 1 + len(catalogues.locales())


@pytest.mark.parametrize("locale", catalogues.locales())
def test_a_catalogue_is_current_whole_sound_and_compiled(locale):
    """One test, since reading the source and the catalogue is what takes the time."""
    catalogue = catalogues.read(locale)
    entries = [entry for entry in catalogue if entry.id]
    assert keys(marked()) - keys(catalogue) == set(), "new text: run make translations"
    assert keys(catalogue) - keys(marked()) == set(), "stale entries: run make translations"
    assert [entry.id for entry in entries if catalogues.is_missing(entry)] == []
    rule = catalogue.plural_expr
    assert [(entry.id, fault) for entry in entries for fault in faults_of(entry, rule)] == []
    is_compiled = catalogues.compiled(catalogue) == catalogues.compiled_path(locale).read_bytes()
    assert is_compiled, "run make translations"


@pytest.mark.parametrize(
    ("english", "text", "is_sound"),
    [
        ("{name} wins {amount:short}", "{amount:short} für {name}", True),
        ("{name} wins {amount:short}", "{name} gewinnt {amount}", False),
        ("{name} wins", "{nom} gagne", False),
        ("{name} wins", "gagne", False),
        ("{name} wins", "{name gagne", False),
        ("Pair of {first:lower}", "Paire {first:form2}", True),
        ("{count} kings", "{count} rois | de rois", False),
        ("Seat %(number)s", "Platz %(number)s", True),
        ("Seat %(number)s", "Platz %(number)", False),
        ("Seat %(number)s", "Platz %(nummer)s", False),
        ("All of it", "100 %", False),
        ("All of it", "100 %%", True),
        ("<b>Blinds</b>", "Blinds", False),
        ("Blinds", "<script>", False),
        ("Keep it", 'Le "garder"', False),
        ("Keep it", "Garder ", False),
        (("%(count)s hand", "%(count)s hands"), ("eine Hand", "%(count)s Hände"), True),
        (("%(count)s hand", "%(count)s hands"), ("%(count)s Hand", "Hände"), False),
    ],
)
def test_faults_are_found(english, text, is_sound):
    entry = Entry(english, text)
    entry.flags = {"python-brace-format" if "{" in english else "python-format"}
    assert (list(faults_of(entry)) == []) is is_sound


def test_a_form_that_also_serves_nought_needs_its_figure():
    entry = Entry(("%(count)s hand", "%(count)s hands"), ("une main", "%(count)s mains"))
    assert len(list(faults_of(entry, "n > 1"))) == 1
