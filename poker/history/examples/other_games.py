"""The hands that show how each other game and option differs from Hold'em."""

from functools import cache
from typing import NamedTuple

from poker.history.examples.script import Role, Scene
from poker.rules.actions import Verb
from poker.rules.games import GAMES, Stakes
from poker.rules.pots import Share
from poker.table.dealing.seven_deuce import is_seven_deuce, sole_winner

_STAKES = Stakes(50, 1_00)  # unraked, so that halves and quarters are plain to see
_NAMES = "Ada", "Ben", "Cleo"


class SevenDeuce(NamedTuple):
    scene: Scene
    winner: int
    dues: tuple[Share, ...]


@cache
def showdowns() -> dict[str, Scene]:
    bomb_pot = _STAKES._replace(ante=2_00, is_bomb_pot=True, boards=2)
    two_boards = "Ks 9h 6d 4c 2s Qh 9d 8c 5s 3d"
    return {
        "one_heart": _raised("PO", "Ah Jh 8h 4h 9c", "Kh Qs 7d 2c", "6h 3h Ks 5d"),
        "three_aces": _raised("PO5", "9c 8d 7s Kh 2c", "As Ad Ac 4h 3d", "Kd 9h Qs 5c 3s"),
        "scoop": _raised("PO/8", "3c 4d 5h Kc Qs", "Ah 2h Js 9d", "Kd Kh As 7c"),
        "quartered": _raised("PO/8", "4c 6d 8h Kc Qs", "As 2d Jh 9c", "Ah 2c Td 9s", "Kd Kh Js Tc"),
        "no_low": _raised("PO/8", "2c 7d Kh Qs 9c", "As 3d 4h 5c", "Kd Jc 8s 8d"),
        "counterfeited": _raised("PO/8", "4c 7d 8h Kc 2s", "As 2d Kh Qc", "Ah 3c Js 9s"),
        "flush_over_full_house": _raised("NS", "Kh Kd 9h 7h 6c", "Ah Jh", "Ks 9c"),
        "ace_to_nine": _raised("NS", "6c 7d 9h Ks Qc", "Ah 8s", "Kd Kh"),
        "two_boards": Scene.start(
            _roles("Ah Kc", "Qs Tc", "Jc Jd"), two_boards, bomb_pot
        ).check_down(),
    }


@cache
def seven_deuce() -> SevenDeuce:
    roles = Role("Ben", 40_00, "Jc 4d"), Role("Cleo", 2_50, "9s 3h"), Role("Ada", 40_00, "7c 2d")
    stakes = _STAKES._replace(seven_deuce=2_00)
    scene = Scene.start(roles, "", stakes).play(3_00, Verb.FOLD, Verb.FOLD)
    winner = sole_winner(scene.outcome.payout)
    if winner is None or not is_seven_deuce(scene.hand.player(winner).hole):
        raise ValueError("nobody has won with seven-deuce")
    others = (each for each in scene.outcome.stacks.items() if each[0] != winner)
    dues = tuple(Share(seat, min(stakes.seven_deuce, stack)) for seat, stack in others)
    return SevenDeuce(scene, winner, dues)


def _raised(code: str, board: str, *holes: str) -> Scene:
    """Everyone puts in two big blinds, and checks to the showdown."""
    scene = Scene.start(_roles(*holes), board, _STAKES._replace(game=GAMES[code]))
    return scene.play(2_00, *[Verb.CALL] * (len(holes) - 1)).check_down()


def _roles(*holes: str) -> list[Role]:
    return [Role(name, 40_00, hole) for name, hole in zip(_NAMES, holes, strict=False)]
