"""What a table with several games, or with seven-deuce, stores."""

from dataclasses import replace
from itertools import count

from poker.home_game import orders
from poker.rules.actions import Verb
from poker.rules.games import GAMES
from poker.rules.sealed_deck import SealedDeck
from poker.table.commands import PickGame, ShowCards
from poker.table.dealing.seven_deuce import is_seven_deuce
from tests.table.felt import with_options
from tests.web.guests.party import Party


def home_game(site, **options):
    party = Party(site)
    party.guest()
    party.order(orders.Change(with_options(site.table.settings, **options)))
    return party


def fold(site):
    site.act(Verb.FOLD)
    return site.table.play.deal.stakes.game.code


def test_a_restart_keeps_the_game_its_hands_the_picker_and_the_picks(site):
    party = home_game(site, other_games=("NS", "PO5/8"), dealers_choice=True, hands_per_game=3)
    party.deal()
    site.runner.ask(PickGame(party.host.id, GAMES["NS"]))
    site.runner.ask(PickGame(party.person("Sam").id, GAMES["PO5/8"]))
    games = []
    for _ in range(8):
        site.wait_for_turn()
        before = site.table.play
        site.restart()
        assert site.table.play == before
        games.append(fold(site))
    assert " ".join(games) == "NT NT NT NS NS NS PO5/8 PO5/8"
    assert site.faults() == []


def test_the_end_of_a_night_forgets_its_place_in_the_rotation(site):
    party = home_game(site, other_games=("NS",), hands_per_game=1)
    party.deal()
    assert fold(site) == "NT"
    stored = f"SELECT json_extract(mix, '$.game') FROM tables WHERE id = '{party.id}'"
    assert site.sql(stored) == [("NS",)]
    party.order(orders.End())
    site.wait(10)
    assert site.sql(stored) == [(None,)]


def test_seven_deuce_is_in_the_stacks_the_record_and_every_total(site):
    party = home_game(site, seven_deuce=3_00)
    decks = (SealedDeck.of(f"{number:064x}") for number in count())
    deck = next(x for x in decks if is_seven_deuce(x.deck({1: "none", 2: "none"})[0:4:2]))
    site.game_runner.game = site.game.with_tables(replace(site.table, sealed=deck))
    party.deal()
    site.act(Verb.FOLD)
    sam, small_blind = party.person("Sam"), site.table.settings.stakes.small_blind
    site.runner.ask(ShowCards(sam.id, 1))
    site.restart()

    won = 3_00 + small_blind
    assert [seat.stack for seat in site.table.seats.values()] == [10_00 - won, 10_00 + won]
    for sums in ("change FROM results", "change FROM totals", "net FROM days"):
        assert site.sql(f"SELECT {sums} ORDER BY user_id") == [(-won,), (won,)]
    in_blinds = won / site.table.settings.stakes.big_blind
    for sums in ("totals", "days"):
        assert site.sql(f"SELECT max(big_blinds) FROM {sums}") == [(in_blinds,)]
    assert "Sam won with seven-deuce, and takes $3.00" in party.browser.get("/hands/1").text
    assert site.faults() == []
