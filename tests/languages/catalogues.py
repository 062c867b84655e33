"""`make translations`: brings each catalogue up to date with the source, and compiles it.

Given a locale, such as `it` or `pt_PT`, it starts a catalogue for that language too.
"""

import sys
from io import BytesIO

from babel.messages import Catalog, mofile, pofile

from poker.text.language import TRANSLATIONS
from tests.languages.sources import marked

NEW_HEADER = "# Fairfelt in another language. docs/translating.md says how to correct it."


def locales():
    return sorted(file.parts[-3] for file in TRANSLATIONS.glob("*/LC_MESSAGES/messages.po"))


def path_of(locale):
    return TRANSLATIONS / locale / "LC_MESSAGES/messages.po"


def compiled_path(locale):
    return path_of(locale).with_suffix(".mo")


def read(locale):
    with path_of(locale).open("rb") as file:
        return pofile.read_po(file, locale, abort_invalid=True)


def compiled(catalogue):
    mofile.write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def write(locale, catalogue):
    path = path_of(locale)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, 100, ignore_obsolete=True, include_lineno=False)
    compiled_path(locale).write_bytes(compiled(read(locale)))


def update(locale):
    if path_of(locale).exists():
        catalogue = read(locale)
    else:
        blank = dict.fromkeys(("msgid_bugs_address", "last_translator", "language_team"), " ")
        catalogue = Catalog(locale, "messages", NEW_HEADER, "Fairfelt", "0.1", fuzzy=False, **blank)
    catalogue.update(marked(), update_creation_date=False)
    write(locale, catalogue)
    return [entry for entry in catalogue if entry.id and is_missing(entry)]


def is_missing(entry):
    forms = entry.string if entry.pluralizable else [entry.string]
    return entry.fuzzy or not all(forms)


if __name__ == "__main__":
    for locale in sorted({*locales(), *sys.argv[1:]}):
        print(f"{path_of(locale)}: {len(update(locale))} to translate")
