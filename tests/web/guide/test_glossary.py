"""No word on the felt or in the dock lacks an entry. A new one fails here until it has one."""

import re
from html import unescape

import pytest

from poker.history.examples.seating import seatings
from poker.rules.actions import Verb
from poker.rules.games import GAMES
from poker.table.commands import RunTwice, Straddle
from poker.table.state import Phase
from poker.text.catalogue import english
from poker.text.words import words
from tests.table.felt import Felt, with_options
from tests.web.client import signed_up

# What a table draws its labels from. Their whole sentences need no entry.
TEMPLATES = [
    f"tables/parts/{name}.html"
    for name in ("seats", "felt", "turn", "dock", "extras", "boards", "games")
]
TEMPLATES += ["tournaments/parts/strip.html", "tournaments/parts/offers.html"]
PLAIN = {"to", "of", "and", "by", "won", "each", "every", "hands", "s", "after", "this", "full"}


@pytest.fixture
def spellings(site):
    said = re.findall('data-said="(.*?)"', site.app.test_client().get("/learn/help").text)
    return [unescape(each) for entry in said for each in entry.split("|")]


def unexplained(text, spellings):
    """Hands' names are explained by the rankings."""
    cards = [words for code, words in english().items() if re.match(r"(category|ranks?)\.", code)]
    text = re.sub(r"(?<=Low )[2-8](-[2-7A]){4}", "", text)
    for spelling in sorted([*spellings, *cards, "high"], key=len, reverse=True):
        before = "(?<![a-z])" if spelling[0].isalpha() else ""
        text = re.sub(rf"(?i){before}{re.escape(spelling)}(?![a-z])", " ", text)
    return set(re.findall(r"[^\W\d]+|[×≈]|\b\d/\d\b", text.lower())) - PLAIN


def test_learn_and_help_have_the_one_glossary(site, spellings):
    learn, help = (
        re.findall("<div data-said.*?</div>", site.app.test_client().get(path).text)
        for path in ("/learn", "/learn/help")
    )
    assert (learn == help, len(learn) > 90) == (True, True)
    assert len({each.lower() for each in spellings}) == len(spellings)
    assert unexplained("UTG+2 Offline Muck 2.5 BB Check/Fold 5/8 Splash", spellings) == {
        "5/8",
        "splash",
    }


def test_every_label_in_the_templates_has_an_entry(site, spellings):
    templates = site.app.jinja_env
    labels = [name for each in seatings().values() for name in each.after_flop]
    for name in TEMPLATES:
        source = templates.loader.get_source(templates, name)[0]
        source = re.sub(r"""(?:\b_\(|pgettext\("[^"]*", )("[^"]*")\)""", r"\1", source)
        source = re.sub(r'\{\{ "([^"]*)" \}\}', r"\1", source)
        for table in re.findall(r"(?s)set (?:labels|\w+_names|\w+_words) = \{(.*?)\} %\}", source):
            labels += re.findall(r': "(.*?)"', table)
        labels += re.findall(r'(?m)(?:label|plan|half) == "[\w-]+" %\}([^{.\n]+)$', source)
        labels += re.findall(r'"poker action", "([\w ]+) <b>', source)
        labels += re.findall(r">([^<>{}%\n]+?)\s*(?:</button>|</em>|</i>|</a>|<small)", source)
        labels += re.findall(r'(?:cell\(|tick\(.*?, .*?, )"([A-Z][^"]*)"', source)
    labels += ["Move with", "Go there", "Copy table link", "Share table link", "Notify me"]
    labels += ["End their time", "Pick a game", "Your pick", "quartered", "Seven-deuce"]
    labels += [words(game.short_name) for game in GAMES.values()]
    ticks = signed_up(site).get("/tables/nl10").text
    labels += re.findall(r'data-\w+-word="(.*?)"', ticks)
    assert {"Verified", "LJ", "Muck", "I’m back", "Run it twice", "To the money", "PL Omaha"} <= {
        *labels
    }
    assert unexplained(" | ".join(labels), spellings) == set()


@pytest.mark.parametrize("game", GAMES)
def test_every_word_that_a_hand_puts_on_the_felt_has_an_entry(site, spellings, game):
    options = {
        "run_twice": True,
        "rabbit_hunt": True,
        "bomb_ante": 20,
        "bomb_every": 2,
        "straddles": game != "FT",
    }
    settings = with_options(game=game, ante=1, open_seed=True, **options)
    felt, shown = Felt(*range(4_00, 8_50, 50), seats=9, settings=settings), set()
    for person in range(1, 10):
        felt.send(RunTwice(person, True)).send(Straddle(person, options["straddles"]))
    draw = site.app.jinja_env.globals["draw"]
    ids = "seat-|pot|board|second|hole|turn|advance|tools|extras|terms|bomb|rail|deal|result|leave"
    ids += "|show|top-up"

    def look(person):
        shown.update(draw(v) for id, v in felt.seen_by(person).items() if re.match(ids, id))

    for is_wild in (False, False, True):
        felt.until(Phase.DECISION)
        while felt.table.running:
            if not (turn := felt.table.turn):
                felt.tick()
                continue
            look(turn.seat)
            if is_wild and turn.raise_to:
                felt.act(turn.raise_verb, turn.raise_to.most)
            else:
                felt.act(Verb.FOLD if turn.seat == 5 else turn.call_verb)
            look(turn.seat)
        look(5)
    sentences = r'<p class="no-raise">.*?</p>|<p>Checking is free.*?</p>'
    not_words = (
        rf'{sentences}|<span class="card.*?</span>|Player\d|<[^>]*>|[\d.]+[¢]?/\S+[¢\d]\s+ante'
    )
    text = unescape(re.sub(not_words, " ", " ".join(shown)))
    assert all(word in text for word in ("UTG+2", "Muck", "Bomb pot", "Show one", "Top up"))
    assert unexplained(text, spellings) == set()
