import re

import pytest

from poker.history.examples.hands import first_hand
from poker.rules.games import GAMES
from poker.rules.pots import Rake
from poker.services.staff import site_settings
from poker.web.guide.table_figures import duration, pot_at_cap
from tests.web.client import words


def read(site, path):
    page = site.app.test_client().get(path)
    assert page.status_code == 200
    return words(page)


def missing(text, *phrases):
    return [phrase for phrase in phrases if phrase not in text]


def test_the_rules_give_the_tables_and_the_worked_examples(site):
    assert not missing(
        read(site, "/rules"),
        "Duel 2 25¢/ 50¢ $20–$50",
        "Violet 3% $0.20 $6.67 Amethyst 3% $1.00 $33.34 Duel 3% $0.30 $10.00 Royal 3% $2.50 $83.34",
        "Each decision 15 seconds Bank when you sit down 30 seconds",
        "Cleo calls $1.40 Could have raised to $2.40 or more Ada may call $0.40 or fold",
        "Cleo goes all-in for $2.00 Adds $0.60",
        "Main pot Ada, Ben, Cleo $6.10 $0.18 Ada $5.92 Side pot Ben, Cleo $5.00 $0.02 Ben $4.98",
        "$0.85 $0.02 Ben $0.42 Cleo $0.41",
    )


def test_the_rules_give_the_sealed_deck_and_what_an_open_seed_costs(site):
    assert not missing(
        read(site, "/rules"),
        "Tables deal from a sealed deck",
        "they stay sealed , except at a table with an open seed",
        "can then work out the cards that you folded or mucked",
        "It has dealt 100 hands. Its first hand was 1 hour ago. Its last hand was 5 minutes ago.",
    )


def test_the_whole_example_hand_is_there_without_a_script(site):
    page = site.app.test_client().get("/learn")
    assert not missing(words(page), "small blind (SB) of $0.05", "so you are $3.35 ahead")
    assert re.findall(r'class="([^"]*)" hidden', page.text) == ["step-buttons"]
    # Its cards are named in whole sentences, which must keep to the hand that is drawn.
    flop, end = first_hand()["flop"], first_hand()["river_bets"]
    named = *end.hand.player(4).hole, *end.hand.board[3:], flop.best(4), end.best(4), end.best(2)
    assert not missing(words(page), *(str(each.name).lower() for each in named))
    assert not missing(words(page), "most of them. Here: Duel", "strong cards. Not offered here")


def test_learn_says_how_rare_each_hand_is(site):
    assert not missing(
        read(site, "/learn"), "2,598,960 ways", "1 in 649,740 (4)", "1 in 2.4 (1,098,240)"
    )


def test_the_pages_follow_the_tables_settings(site):
    site.sql(
        "UPDATE tables SET rake_basis_points = 0, seat_count = 9, ante = 2 WHERE id = 'nl10'",
        "UPDATE tables SET rake_basis_points = 450, rake_cap = NULL, game = 'PO' WHERE id = 'nl50'",
        "UPDATE tables SET name = '<Duel>', seat_count = 4, rake_basis_points = 275, timing = "
        """'{"decision": 8, "seat_held": 120, "least_buy_in_lasts": 7200}' WHERE id = 'hu50'""",
        """UPDATE tables SET timing = '{"decision": 8}' WHERE id != 'hu50' AND id != 'nl10'""",
    )
    site.restart()
    assert not missing(
        read(site, "/rules"),
        "No-Limit Hold’em (Pot-Limit Omaha at Amethyst)",
        "Violet No-Limit Hold'em 9 5¢/ 10¢ ante 2¢",
        "Violet No rake Amethyst 4.5% No cap <Duel> 2.75% $0.30 $10.91",
        "Each decision 8 seconds 15 seconds at Violet",
        "list for 60 seconds (2 minutes at <Duel>)",
        "within 1 hour (2 hours at <Duel>)",
    )
    assert not missing(
        read(site, "/learn"),
        "most of them. Not offered here",
        "strong cards. Here: Violet",
        "<Duel> has 4 seats.",
        "all your chips. Here: Violet, <Duel> and Royal",
        "played this way. Here: Amethyst",
        "You have 8 seconds (15 seconds at Violet) to choose",
    )


def test_every_game_has_its_place_in_the_rules_and_a_link_from_learn(site):
    rules, learn = (site.app.test_client().get(path).text for path in ("/rules", "/learn"))
    for code in GAMES:
        anchor = "game-" + code.lower().replace("/", "-")
        assert (rules.count(f'<h3 id="{anchor}">'), f'"/rules#{anchor}"' in learn) == (1, True)


def test_the_rules_work_through_the_other_games(site):
    assert not missing(
        read(site, "/rules"),
        "Cleo $3.00 Pot, high half",
        "Ben $1.50 Pot, low half",
        "less than the $2.00 that each put in",
        "Ben $3.00 Second board, pot",
        "She takes $3.50 on top of the pot",
    )


def test_links_to_sections_lead_somewhere(site):
    pages = {path: site.app.test_client().get(path).text for path in ("/rules", "/learn")}
    for here, page in pages.items():
        links = re.findall(r'<a [^>]*href="([^"#]*)#([^"]+)"', page)
        assert links
        assert [name for path, name in links if f'id="{name}"' not in pages[path or here]] == []


def test_the_pot_at_the_cap_is_the_first_to_pay_it():
    for rake in (
        Rake(rate, cap) for rate in (1, 275, 300, 500, 10_000) for cap in (1, 20, 30, 250)
    ):
        pot = pot_at_cap(rake)
        assert rake.on(pot - 1) < rake.on(pot) == rake.cap
    assert {pot_at_cap(rake) for rake in (Rake(0, 20), Rake(300, None), Rake(300, 0))} == {None}


@pytest.mark.parametrize(
    ("seconds", "said"),
    [
        (0, "0 seconds"),
        (1, "1 second"),
        (1.8, "1.8 seconds"),
        (90, "90 seconds"),
        (5400, "90 minutes"),
    ],
)
def test_durations_are_exact(seconds, said):
    assert duration(seconds) == said


def test_the_rules_give_limits_signing_out_and_conduct(site):
    assert not missing(
        read(site, "/rules"),
        "18 or older",
        *("Wager limit", "Loss limit", "Deposit limits", "Session time limit", "Reality check"),
        "A looser one, or none, applies only once you confirm it, 24 hours or more after",
        "from 24 hours to 6 weeks",
        "six months or more",
        "You sign out, on any device",
        *("Collusion", "Passing chips", "Several accounts", "Bots", "advice software"),
        "void a hand, hold your funds or close your account",
    )


@pytest.mark.parametrize(
    ("money", "said", "unsaid"),
    [
        ("play", "Staff may play, and are marked as staff", "and withdraw"),
        (
            "real",
            "Staff cannot sit at the house’s tables or enter its",
            "may play, and",
        ),
    ],
)
def test_the_rules_say_whether_staff_play_on_this_site(site, money, said, unsaid):
    site.live.database.write(lambda db: site_settings.change(db, money=money))
    site.reload_settings()
    rules = read(site, "/rules")
    assert (said in rules, unsaid in rules, "takes no seat" in rules) == (True, False, False)
