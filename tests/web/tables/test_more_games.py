"""What the table's page says of halves, boards, and which game it is."""

from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest
from markupsafe import Markup

from poker.history.replay.steps import steps
from poker.history.seen import seen_by_player
from poker.live.channels.first_hands import FirstHands
from poker.rules.actions import Verb
from poker.rules.cards import format_cards
from poker.rules.games import GAMES
from poker.rules.showdown import settle
from poker.rules.shuffle import sha256
from poker.table.commands import PickGame, ShowCards
from poker.table.dealing.deal import Entrant, Play
from poker.table.dealing.seven_deuce import is_seven_deuce
from poker.table.seat import Person
from poker.table.settings import HOUSE_TABLES, Kind
from poker.table.state import Phase
from poker.table.views.boards import board_parts
from poker.table.views.game_strip import game_parts
from poker.table.views.games import plaque_view
from poker.table.views.holding import holding
from poker.table.views.pots import pot_view
from poker.table.views.result import result_view
from poker.table.views.winners import UNLIT
from tests.history.records import more_game_records, viewer_of
from tests.history.replay.test_frames import felts
from tests.rules.hands import play, start
from tests.table.felt import Felt, with_options

HI_LO = GAMES["PO/8"]
KINGS, LOW, SAME_LOW = "Ks Kh Qd Jd", "As 2s 9c Tc", "Ah 2h 9d Td"


@pytest.fixture
def read(site):
    return lambda view: Markup(site.live.render(view).replace("><", "> <")).striptags()


def shown_down(holes, *streets, stacks=None, **stakes):
    hand = start(*(stacks or [1000] * len(holes)), holes=holes, game=HI_LO, **stakes)
    for street in (*streets, None):
        while hand.turn:
            hand = play(hand, hand.turn.call_verb)
        hand = play(hand, street) if street else hand
    names = enumerate(("Ada", "Bob", "Cy", "Di", "Eve"), 1)
    deal = SimpleNamespace(entrants={n: Entrant(n, Person(n, name), 1000) for n, name in names})
    return Play(deal, None, hand, (), settle(hand))


def test_a_quartered_pot_says_so_and_lights_each_half(read):
    ended = shown_down([KINGS, LOW, SAME_LOW], "Kc 7d 4h", "3c", "Qs", ante=10)
    assert read(result_view(ended)) == (
        "High: Ada wins $0.30 · Three of a kind, kings "
        "Low, quartered: Bob wins $0.15, Cy wins $0.15 · Low 7-4-3-2-A"
    )
    board = board_parts(ended)["board"]
    assert (format_cards(board.lit), board.marks) == (
        "Kc 7d 4h 3c Qs",
        ("", "high low", "low", "low", ""),
    )
    assert read(board).endswith("High Won by Ada Low Won by Split Bob and Cy")
    assert pot_view(ended).paid_to == ((1,), (2, 3))


def test_a_half_of_the_main_pot_alone_says_so(read):
    holes, streets = [KINGS, LOW, SAME_LOW], ("Kc 7d 4h", "3c", "Qs")
    ended = shown_down(holes, *streets, stacks=(100, 200, 200), ante=200, is_bomb_pot=True)
    assert read(result_view(ended)).startswith("Main pot, high: Ada wins $1.50 ·")


def test_too_many_halves_to_read_are_told_by_winner(read):
    holes = [KINGS, LOW, SAME_LOW, "Qh Qc 5d 2d", "Jh Js 9s 9h"]
    stakes = {"stacks": (100, 200, 400, 300, 400), "ante": 400, "is_bomb_pot": True}
    ended = shown_down(holes, "Kc 7d 4h", "3c", "Qs", **stakes)
    assert read(result_view(ended)) == (
        "Cy wins $4.75 · Low 7-4-3-2-A (split) "
        "Di wins $3.50 · Three of a kind, queens (side pots) "
        "Ada wins $2.50 · Three of a kind, kings "
        "Bob wins $2.25 · Low 7-4-3-2-A (quartered) "
        "Eve wins $1.00 · Pair of jacks (side pot)"
    )


def test_one_board_is_scooped_and_the_other_has_no_low(read):
    streets = "3c 4d 5h", "Kc Qs 8d", "Jc", "7c", "9h", "7h"
    ended = shown_down([KINGS, LOW], *streets, ante=100, is_bomb_pot=True, boards=2)
    assert read(result_view(ended)) == (
        "First board: Bob scoops $1.05 · Straight, five high · Low 5-4-3-2-A "
        "Second board: Ada wins $1.05 · Full house, kings full of sevens · No low"
    )
    first, second = map(read, board_parts(ended).values())
    assert (first[-16:], second[-17:]) == ("Scoop Won by Bob", "Won by Ada No low")
    hole, boards = ended.hand.player(2).hole, ended.hand.boards
    assert read(holding(2, HI_LO, hole, boards, UNLIT)).endswith(
        "1st: Straight · Low 5-4-3-2-A 2nd: Pair · No low"
    )


def test_a_replay_ends_with_every_board_its_takers_and_any_rabbit_or_seven_deuce():
    kinds = set()
    for record in more_game_records():
        hand = seen_by_player(record, viewer_of(record))
        *_, (_, last) = felts(hand)
        boards = [x for x in (last["board"], last["second-board"].board) if x]
        assert tuple(board.cards for board in boards) == hand.boards
        assert last["pot"].seven_deuce == hand.seven_deuce
        if steps(hand)[-1].rabbit:
            assert {len(board.cards + board.rabbit) for board in boards} == {5}
        kinds |= {taken.what for board in boards for taken in board.won_by}
    assert kinds == {"whole", "high", "low", "scoop", "no-low"}


class Watched(Felt):
    """As a table's channel follows it."""

    first_hands = None

    def send(self, command):
        self.first_hands = self.first_hands or FirstHands()
        self.is_first = self.first_hands.follow(super().send(command).table)
        return self

    def seen_by(self, person):
        plaque = {"plaque": plaque_view(self.table, self.is_first)}
        return super().seen_by(person) | game_parts(self.table, person, self.is_first) | plaque


def test_a_rotation_is_told_a_hand_ahead_before_the_deal_and_in_the_first_hand(read):
    settings = with_options(other_games=("FO/8", "NS"), hands_per_game=2, straddles=True)
    felt = Watched(1000, 1000, settings=settings).until(Phase.DECISION)
    assert read(felt.seen_by(1)["game-strip"]).endswith("Then Limit Omaha Hi-Lo after 1 more")
    felt.fold_round()
    seen = felt.until(Phase.DECISION).seen_by(1)
    assert read(seen["game-strip"]).startswith("Next: Fixed-limit Omaha Hi-Lo Fixed bets.")
    assert read(seen["terms"]) == "5¢/10¢ · NL Hold’em · straddles"
    assert "comes next, for 2 hands. The games come" in read(seen["mix"])
    assert seen["extras"].straddles is None
    felt.fold_round()
    plaque = felt.until(Phase.BEFORE_HAND).seen_by(1)["plaque"]
    assert (plaque.is_news, plaque.game.anchor) == (True, "game-fo-8")
    seen = felt.until(Phase.DECISION).seen_by(1)
    assert (seen["game-strip"].is_new, read(seen["plaque"])) == (True, "Fixed-limit Omaha Hi-Lo")
    assert "Limit Omaha Hi-Lo" in read(seen["terms"])
    assert "straddles" not in read(seen["terms"]) + read(seen["options"])
    assert [(x.is_now, x.is_next) for x in seen["mix"].games] == [(0, 0), (1, 0), (0, 1)]


def test_a_pick_is_seen_by_nobody_else_and_a_game_too_small_cannot_be_picked(site, read):
    settings = with_options(other_games=("PO5", "NS"), dealers_choice=True)
    felt = Watched(*[1000] * 10, seats=10, settings=settings).until(Phase.DECISION)
    others = [felt.seen_by(person) for person in (2, 11)]
    assert read(felt.seen_by(1)["game-strip"]).endswith("Pick a game 9 hands to go")
    felt.send(PickGame(1, GAMES["NS"]))
    assert [felt.seen_by(person) for person in (2, 11)] == others
    assert read(felt.seen_by(1)["game-strip"]).endswith("Your pick: Short deck after 9 more")
    assert "Five-card Omaha Deals 9 players at most." in read(others[0]["mix"])
    assert site.live.render(others[0]["mix"]).count(" disabled") == 1
    assert "<button" not in site.live.render(others[1]["mix"])


def test_a_round_is_not_called_one_hand_while_one_player_waits_for_another(read):
    felt = Watched(1000, settings=with_options(other_games=("NS",), dealers_choice=True))
    assert read(felt.seen_by(1)["game-strip"]).endswith("Pick a game 2 hands to go")


@pytest.mark.parametrize(("game", "is_told"), [("NT", False), ("NS", True)])
def test_a_newcomer_learns_an_unusual_game_during_their_first_hand(game, is_told):
    felt = Watched(1000, 1000, settings=with_options(game=game)).until(Phase.DECISION)
    assert bool(felt.seen_by(1)["game-strip"].game) is is_told
    felt.fold_round()
    felt.until(Phase.DECISION).sit(3)
    assert [bool(felt.seen_by(x)["game-strip"].game) for x in (1, 3)] == [False, is_told]


def test_seven_deuce_is_told_only_to_its_winner_and_is_seen_paid_on_a_cleared_felt(read):
    stakes = HOUSE_TABLES[0].stakes._replace(
        rake=HOUSE_TABLES[0].stakes.rake._replace(basis_points=0)
    )
    settings = with_options(replace(HOUSE_TABLES[0], kind=Kind.HOME, stakes=stakes), seven_deuce=50)
    dealt = (Felt(1000, 1000, seed=sha256(str(n)), settings=settings) for n in count())
    felt = next(
        x for x in dealt if is_seven_deuce(x.until(Phase.DECISION).seen_by(2)["hole"].cards)
    )
    felt.act(Verb.FOLD).until(Phase.BEFORE_HAND)
    assert [felt.seen_by(person)["show"].collects for person in (1, 2, 9)] == [0, 50, 0]
    assert read(felt.seen_by(9)["result"]) == ""
    seen = felt.send(ShowCards(2, 1)).seen_by(9)
    assert read(seen["result"]) == "Seven-deuce: Player2 collects $0.50"
    assert read(seen["pot"]) == "Seven-deuce: $0.50"


def test_a_bomb_pot_is_announced_with_its_boards_and_its_game(read):
    settings = with_options(bomb_ante=20, bomb_every=2, double_board=True, bomb_game="PO")
    felt = Watched(1000, 1000, settings=settings).until(Phase.DECISION)
    assert read(felt.seen_by(1)["game-strip"]).startswith("Next: PL Omaha, two boards")
    felt.fold_round()
    seen = felt.until(Phase.BEFORE_HAND).seen_by(1)
    assert read(seen["status"]) == "Bomb pot, two boards: everyone antes $0.20"
    seen = felt.until(Phase.DECISION).seen_by(1)
    assert "PL Omaha" in read(seen["terms"])
    assert read(seen["game-strip"]).endswith("Next: NL Hold’em")
    assert [len(x.cards) for x in (seen["board"], seen["second-board"].board)] == [3, 3]
