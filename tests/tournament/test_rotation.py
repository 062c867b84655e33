from dataclasses import replace

import pytest

from poker.rules.games import GAMES
from poker.tournament.structure import Fault, Level
from tests.tournament.hall import TURBO, Hall

OTHERS = GAMES["NS"], GAMES["FO/8"]


def test_each_level_has_the_next_game_from_its_first_hand_and_the_deck_for_it():
    levels = tuple(Level(5 * n, 10 * n, 0, 1) for n in (1, 2))
    hall, played = Hall(4, levels=levels, other_games=OTHERS).start(), {}
    while len(played) < 4:
        stakes, play = hall.fold_round().stakes, hall.table().play
        played.setdefault(stakes.big_blind, set()).add((stakes.game.code, len(play.stub)))
    assert list(played.values()) == [{("NT", 44)}, {("NS", 28)}, {("FO/8", 36)}, {("NT", 44)}]


@pytest.mark.parametrize(
    ("games", "field", "why"),
    [
        ({"game": GAMES["PO5"]}, "game", "9 players at most"),
        ({"other_games": (GAMES["PO5/8"],)}, "other_games", "9 players at most"),
        ({"other_games": (GAMES["NT"],)}, "other_games", "each game once"),
    ],
)
def test_every_game_must_deal_a_full_table(games, field, why):
    with pytest.raises(Fault, match=why) as fault:
        replace(TURBO, seats=10, **games).check()
    assert fault.value.field == field
