"""What people type at a table whose big blind is 200, for the reader and its twin in the browser.

Each row gives the text, then what it comes to at a cash table, there for someone who counts in
big blinds, and at a tournament's table. None is a refusal.
"""

from poker.text.language import ENGLISH, Language

BIG_BLIND = 200
READINGS = [
    ("5", 5_00, 1000, 5),
    ("2.5", 2_50, 500, None),
    (",5", 50, 100, None),
    ("2k", 2000_00, 400_000, 2000),
    (" 2 K ", 2000_00, 400_000, 2000),
    ("1.5k", 1500_00, 300_000, 1500),
    ("1,25k", 1250_00, 250_000, 1250),
    (".5k", 500_00, 100_000, 500),
    ("$2k", 2000_00, 2000_00, None),
    ("2k$", 2000_00, 2000_00, None),
    ("\N{FULLWIDTH DIGIT TWO}\N{FULLWIDTH LATIN SMALL LETTER K}", 2000_00, 400_000, 2000),
    ("\N{ARABIC-INDIC DIGIT THREE}\N{ARABIC-INDIC DIGIT ZERO}", 30_00, 6000, 30),
    ("50¢", 50, 50, None),
    ("50 cents", 50, 50, None),
    ("20bb", 4000, 4000, 4000),
    ("2,5 BB", 500, 500, 500),
    ("3 big blinds", 600, 600, 600),
    ("1k bb", 200_000, 200_000, 200_000),
    ("0.333", None, 67, None),
    ("1,000", 1000_00, 200_000, 1000),
    ("1’000", 1000_00, 200_000, 1000),
    ("1\N{NO-BREAK SPACE}000", 1000_00, 200_000, 1000),
    ("1.000", None, None, 1000),
    ("1.000,50", 1000_50, 200_100, None),
    *[
        (typed, None, None, None)
        for typed in (
            *("", "k", "bb", ".", "2kk", "2k5", "1.250k", "1,250k", "-2k", "$3bb", "$50¢"),
            *("1e3", "5²", "2m", "9" * 30),
        )
    ],
]

LANGUAGES = {"en": ENGLISH} | {
    tag: Language(tag, tag.replace("-", "_")) for tag in ("de", "es", "fr", "pt-BR")
}
# The text, then what it comes to at a cash table in each of those languages.
BY_LANGUAGE = [
    ("1,000", 1000_00, None, None, None, None),
    ("1.000", None, 1000_00, 1000_00, None, 1000_00),
    ("1,000 BB", 200_000, None, None, None, None),
    ("1.000 BB", None, 200_000, 200_000, None, 200_000),
    *[
        (typed, *[cents] * len(LANGUAGES))
        for typed, cents in (
            *(("2,50", 2_50), ("2.50", 2_50), ("0,500", 50), ("2,50 $", 2_50), ("$ 2,50", 2_50)),
            *(("1.000,50", 1000_50), ("1,000.50", 1000_50), ("1.000.000", 1_000_000_00)),
            ("1\N{NARROW NO-BREAK SPACE}000,50\N{NO-BREAK SPACE}$", 1000_50),
            *(("1,5k", 1500_00), ("1.250k", None), ("1,250k", None)),
        )
    ],
]
