from datetime import UTC, date, datetime
from gettext import NullTranslations

import pytest

from poker.history.examples.rankings import ladder
from poker.rules.best_hand import best_hand
from poker.rules.cards import parse_cards
from poker.rules.games import NO_LIMIT_HOLDEM
from poker.text.amount import Amount
from poker.text.language import ENGLISH, PSEUDO, Language, language_of
from poker.text.message import Message
from poker.text.pseudo import stretched
from poker.text.words import words, written

TAGS = "en", "de", "es", "fr", "pt-BR"


def in_each(write):
    """With every kind of space as a plain one."""
    return [" ".join(write(language_of(tag)).split()) for tag in TAGS]


@pytest.mark.parametrize(
    ("write", "expected"),
    [
        (
            lambda it: it.amount(Amount(-1234_50, "€")),
            ["−€1,234.50", "−1.234,50 €", "−1.234,50 €", "−1 234,50 €", "−€ 1.234,50"],
        ),
        (
            lambda it: it.short_amount(Amount(4_00, "CHF")),
            ["CHF 4", "4 CHF", "4 CHF", "4 CHF", "CHF 4"],
        ),
        (
            lambda it: it.amount(Amount(10**17 + 1, "$"))[-8:].strip("$\xa0"),
            ["0,000.01", "000,01", "000,01", "000,01", "0.000,01"],
        ),
        (lambda it: it.number(0.045, "g%"), ["4.5%", "4,5 %", "4,5 %", "4,5 %", "4,5%"]),
        (
            lambda it: it.date(datetime(2030, 3, 9, 20, 5, tzinfo=UTC), "long"),
            [
                *("9 Mar 2030, 20:05", "9. März 2030, 20:05", "9 mar 2030, 20:05"),
                *("9 mars 2030, 20:05", "9 de mar. de 2030 20:05"),
            ],
        ),
        (
            lambda it: it.joined("ABC"),
            ["A, B and C", "A, B und C", "A, B y C", "A, B et C", "A, B e C"],
        ),
        (
            lambda it: f"{it.ordinal(1)} {it.ordinal(22)}",
            ["1st 22nd", "1. 22.", "1.º 22.º", "1er 22e", "1º 22º"],
        ),
        (
            lambda it: " ".join(words(Message("seconds", count=n), it) for n in (0, 1, 1.5)),
            [
                "0 seconds 1 second 1.5 seconds",
                "0 Sekunden 1 Sekunde 1,5 Sekunden",
                "0 segundos 1 segundo 1,5 segundos",
                "0 seconde 1 seconde 1,5 seconde",
                "0 segundos 1 segundo 1,5 segundo",
            ],
        ),
    ],
)
def test_each_language_writes_in_its_own_way(write, expected):
    assert in_each(write) == expected


@pytest.mark.parametrize(("cards", "name"), [("AsAd", "Paire d’as"), ("KsKd", "Paire de rois")])
def test_a_sentence_can_ask_for_another_form_of_a_word(cards, name):
    assert (
        words(
            best_hand(NO_LIMIT_HOLDEM, parse_cards(cards), parse_cards("9c5h2d")).name,
            language_of("fr"),
        )
        == name
    )


@pytest.mark.parametrize(
    ("value", "plain", "capital"),
    [
        (3, "3", "3"),
        (2.5, "2.5", "2.5"),
        (Amount(2_50, "$"), "$2.50", "$2.50"),
        (("ada", "bob"), "ada, bob", "Ada, bob"),
        (date(2030, 3, 9), "2030-03-09", "2030-03-09"),
    ],
)
def test_a_translation_may_ask_any_value_for_a_case_or_a_form(value, plain, capital):
    said = [written(value, style, ENGLISH) for style in ("form2", "lower", "capital")]
    assert said == [plain, plain, capital]


def test_a_kind_of_ordinal_that_has_no_entry_takes_the_usual_one():
    welsh = Language("cy", "cy")
    welsh.translations = NullTranslations()
    assert welsh.ordinal(7) == "7th"


@pytest.mark.parametrize(
    ("asked", "tag"),
    [("de-CH", "de"), ("PT", "pt-BR"), ("pt_AO", "pt-BR"), ("en-US", "en"), ("en-XA", "en-XA")],
)
def test_a_region_that_has_no_catalogue_gets_its_languages(asked, tag):
    assert language_of(asked).tag == tag


@pytest.mark.parametrize("asked", [None, "", "*", "tlh", "../de", "d"])
def test_anything_else_is_no_language(asked):
    assert language_of(asked) is None


def test_the_pseudo_language_is_a_third_longer_and_keeps_values_and_tags():
    assert stretched("<b>Won</b> {name} %(pot)s") == "<b>Ŵöññ</b> {name} %(pot)s"
    english = " ".join(words(kind.meaning) for kind in ladder())
    pseudo = " ".join(words(kind.meaning, PSEUDO) for kind in ladder())
    assert 1.25 < len(pseudo) / len(english) < 1.4
