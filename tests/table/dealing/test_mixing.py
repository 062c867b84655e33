"""Rotation, dealer's choice, and the game and deck of the next hand."""

from dataclasses import replace

import pytest

from poker.rules.actions import Verb
from poker.rules.games import GAMES
from poker.table.commands import (
    DealHand,
    HuntRabbit,
    Leave,
    PickGame,
    Reconfigure,
    RunTwice,
    SitOut,
    Straddle,
)
from poker.table.dealing import mixing
from poker.table.faults import faults_of
from poker.table.settings import Kind
from poker.table.state import Phase
from poker.text.refusal import Refusal
from poker.text.words import words
from tests.table.felt import Felt, with_options


def table(players=3, seats=6, game="NT", **options):
    return Felt(*[10_00] * players, seats=seats, settings=with_options(game=game, **options))


def choice(players=3, **options):
    return table(players, other_games=("PO", "PO5", "NS"), dealers_choice=True, **options)


def dealt(felt, hands):
    """The games of so many hands. Each is of the deck and the game announced as the last began."""
    games = []
    for _ in range(hands):
        promised = felt.table.announced, felt.table.next_shuffle.commitment
        deal = felt.until(Phase.DECISION).table.play.deal
        assert (deal.stakes.game, deal.commitment) == promised
        promised = felt.table.announced, felt.table.next_shuffle.commitment
        games.append(deal.stakes.game.code)
        felt.fold_round()
        assert (felt.table.announced, felt.table.next_shuffle.commitment) == promised
    return " ".join(games)


def change(felt, **options):
    settings = felt.table.coming or felt.table.settings
    return felt.send(Reconfigure(with_options(settings, **options), staff_id=1))


def test_a_rotation_moves_on_every_so_many_hands_and_says_so_a_hand_ahead():
    felt = table(other_games=("NS", "PO/8"), hands_per_game=2)
    assert (dealt(felt, 1), felt.announced) == ("NT", [])
    assert (dealt(felt, 1), felt.announced) == (
        "NT",
        ["From the next hand, the game is Short deck"],
    )
    assert dealt(felt, 5) == "NS NS PO/8 PO/8 NT"


def test_without_a_number_a_game_lasts_a_round_of_the_table():
    assert dealt(table(4, other_games=("PO",)), 9) == "NT NT NT NT PO PO PO PO NT"


def test_a_new_game_gets_longer_to_be_read():
    felt = table(other_games=("PO",), hands_per_game=2)
    pauses = []
    for _ in range(2):
        felt.fold_round()
        pauses.append(felt.until(Phase.BEFORE_HAND).tick())
    assert pauses == [1.5, 4]


def test_each_player_in_turn_picks_and_without_a_pick_the_game_stays():
    felt = choice().send(PickGame(3, GAMES["PO"])).send(PickGame(1, GAMES["NS"]))
    assert dealt(felt, 13) == "NT NT NT NS NS NS NS NS NS PO PO PO PO"
    assert felt.announced == [
        "Player1 picks Short deck, from the next hand",
        "Player2 makes no pick, so the game stays",
        "Player3 picks Pot-Limit Omaha, from the next hand",
        "Player1 makes no pick, so the game stays",
    ]


def test_a_pick_can_be_changed_until_it_is_announced_and_then_is_for_the_next_turn():
    felt = choice(2, hands_per_game=1).send(PickGame(1, GAMES["PO"])).send(PickGame(1, GAMES["NS"]))
    felt.send(PickGame(2, GAMES["PO"])).send(PickGame(2, None))
    felt.until(Phase.DECISION).send(PickGame(1, GAMES["PO5"])).fold_round()
    assert dealt(felt, 3) == "NS NS PO5"


def test_the_pick_passes_over_whoever_sits_out_and_goes_with_whoever_leaves():
    felt = choice(4, hands_per_game=1)
    for person, game in enumerate(("NS", "PO5", "PO"), 1):
        felt.send(PickGame(person, GAMES[game]))
    felt.send(SitOut(1)).send(Leave(2))
    assert mixing.next_picker(felt.table).number == 3
    assert dealt(felt, 2) == "NT PO"
    assert felt.table.mix.picks == {1: GAMES["NS"]}


@pytest.mark.parametrize(
    ("felt", "person", "game", "why"),
    [
        (table(other_games=("PO",)), 1, "PO", "not dealer's choice"),
        (choice(), 1, "FT", "does not offer"),
        (choice(), 4, "PO", "seat"),
        (choice(10, seats=10), 1, "PO5", "Five-card Omaha can deal 9 players at most"),
    ],
)
def test_a_pick_is_refused(felt, person, game, why):
    with pytest.raises(Refusal, match=why):
        felt.send(PickGame(person, GAMES[game]))


def test_a_game_that_cannot_seat_everyone_is_passed_over():
    felt = table(10, seats=10, other_games=("PO5", "PO5/8", "NS"), hands_per_game=1)
    assert dealt(felt, 3) == "NT NS NT"
    assert dealt(felt.send(Leave(10)), 4) == "NS NT PO5 PO5/8"


def test_so_is_one_that_was_announced_before_a_tenth_player_came():
    felt = table(9, seats=10, other_games=("PO5", "NS"), hands_per_game=2)
    assert (dealt(felt, 2), felt.table.announced.code) == ("NT NT", "PO5")
    assert dealt(felt.sit(10), 3) == "NS NS NT"
    assert "Five-card Omaha cannot seat everyone, and is passed over" in felt.announced


def test_a_pick_that_a_tenth_player_has_made_too_small_leaves_the_game_as_it_is():
    felt = choice(9, seats=10, hands_per_game=1).send(PickGame(1, GAMES["PO5"])).sit(10)
    assert dealt(felt, 2) == "NT NT"
    assert felt.announced[0] == "Five-card Omaha cannot seat everyone, and is passed over"


def test_a_pick_goes_with_a_game_that_is_no_longer_offered():
    felt = choice(hands_per_game=1).send(PickGame(1, GAMES["NS"])).send(PickGame(2, GAMES["PO"]))
    assert dealt(change(felt, other_games=("PO",)), 3) == "NT NT PO"


def test_a_game_that_changes_as_the_deal_falls_due_is_announced_first():
    """As when a tournament's level begins in the same command."""
    felt = table()
    felt.now = felt.wakes_at
    felt.table = replace(felt.table, coming=with_options(felt.table.settings, "NS"))
    assert felt.send(DealHand(1, "f" * 64)).table.play is None
    assert dealt(felt, 1) == "NS"


def test_a_change_to_another_deck_puts_the_deal_off_and_gives_only_one_other_seal():
    felt = table()
    seals, due = [felt.table.next_shuffle.commitment], felt.wakes_at
    for game in ("PO", "NS", "NT", "NS") * 3:
        seals.append(change(felt, game=game).table.next_shuffle.commitment)
    assert (seals[1] == seals[0] != seals[2], len(set(seals))) == (True, 2)
    assert felt.wakes_at == due + felt.table.settings.timing.lingers_at_most
    assert dealt(felt, 1) == "NS"


def test_new_settings_keep_the_place_in_a_rotation_unless_they_change_its_games():
    felt = table(other_games=("PO", "NS"), hands_per_game=2)
    assert dealt(felt, 3) == "NT NT PO"
    assert dealt(change(felt, ante=1), 2) == "PO NS"
    assert dealt(change(felt, other_games=("PO",)), 3) == "NT NT PO"
    assert dealt(change(felt, game="FT"), 3) == "FT FT PO"
    assert dealt(change(felt, game="FT", other_games=(), hands_per_game=0), 3) == "FT FT FT"


def test_a_bomb_pot_in_a_game_of_its_own_takes_no_hand_from_the_rotation():
    bombs = {"bomb_ante": 20, "bomb_every": 3, "bomb_game": "PO"}
    assert dealt(table(other_games=("NS",), hands_per_game=1, **bombs), 6) == "NT NS PO NT NS PO"


def test_a_straddle_waits_out_a_fixed_limit_game():
    felt = table(4, other_games=("FT",), hands_per_game=1, straddles=True)
    for person in range(1, 5):
        felt.send(Straddle(person, True))
    assert [bool(felt.fold_round().straddle) for _ in range(3)] == [True, False, True]


def test_a_second_board_follows_all_five_of_the_first_and_so_does_its_rabbit():
    felt = table(bomb_ante=20, bomb_every=1, double_board=True, rabbit_hunt=True)
    play = felt.until(Phase.DECISION).table.play
    assert play.hand.boards == (play.stub[:3], play.stub[5:8])
    felt.fold_round()
    assert felt.send(HuntRabbit(1, 1)).table.play.rabbit == play.stub[3:5] + play.stub[8:10]
    play = felt.until(Phase.DECISION).check_down().table.play
    assert play.hand.boards == (play.stub[:5], play.stub[5:10])


@pytest.mark.parametrize(("players", "boards"), [(8, 2), (9, 1)])
def test_two_boards_need_the_cards(players, boards):
    felt = table(players, 9, "PO5", bomb_ante=20, bomb_every=1, double_board=True)
    assert len(felt.check_down().table.play.hand.boards) == boards

    felt = table(players, 9, "PO5", run_twice=True)
    for person in range(1, players + 1):
        felt.send(RunTwice(person, True))
    while turn := felt.until(Phase.DECISION).table.turn:
        felt.act(Verb.RAISE, turn.raise_to.most) if turn.raise_to else felt.act(turn.call_verb)
        if felt.table.play.hand.turned_up:
            break
    assert len(felt.check_down().table.play.hand.boards) == boards
    assert felt.announced == ["The deck has too few cards left to run it twice"] * (boards == 1)


@pytest.mark.parametrize(
    ("options", "option", "why"),
    [
        ({"game": "PO5/8"}, "game", "Five-card Omaha Hi-Lo can deal 9 players at most"),
        ({"bomb_game": "PO5", "bomb_ante": 5, "bomb_every": 5}, "bomb_game", "9 players at most"),
        (
            {"other_games": ("NS",), "bomb_game": "PO", "bomb_ante": 5, "bomb_every": 1},
            "bomb_every",
            "the mix is never dealt",
        ),
        ({"double_board": True}, "bomb_ante", "Say what each player puts"),
        ({"dealers_choice": True}, "other_games", "one more game"),
        ({"other_games": ("PO", "NT")}, "other_games", "each game once"),
        ({"other_games": ("PO",), "hands_per_game": 101}, "hands_per_game", "1 to 100"),
        ({"game": "FT", "other_games": ("FO/8",), "straddles": True}, "straddles", "fixed-limit"),
        ({"seven_deuce": 10}, "seven_deuce", "home games only"),
    ],
)
def test_settings_that_cannot_be_dealt_say_why(options, option, why):
    [fault] = faults_of(replace(with_options(**options), seat_count=10, kind=Kind.HOUSE))
    assert (fault.option, why in words(fault.message)) == (option, True)
