"""The picture at a seat, and the drawings that stand in for one."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from poker.table.seat import Person
from poker.table.state import Table

# Each is a file in static/img/avatars. They are stored by name, so none may be taken away.
CHARACTERS = (
    *("fox", "owl", "frog", "panda", "shark", "lion", "octopus", "rabbit"),
    *("robot", "pig", "cat", "duck", "bear", "penguin", "tiger", "koala"),
    *("alien", "dog", "elephant", "monkey", "raccoon", "bull", "ghost", "unicorn"),
)
GROUNDS = ("blue", "yellow", "pink", "teal", "violet", "green")


class Drawing(NamedTuple):
    character: str
    ground: str


class FaceView(NamedTuple):
    """It opens that player's card. A free seat has only its number."""

    number: int
    name: str = ""
    card: str = ""  # its address
    drawing: Drawing | None = None
    picture: str = ""  # the address of an upload, which is shown in place of the drawing


class StillFaceView(NamedTuple):
    number: int
    drawing: Drawing


class InitialView(NamedTuple):
    number: int
    letter: str
    ground: str


class SeatNoteView(NamedTuple):
    """For its writer alone."""

    number: int
    text: str = ""
    colour: str = ""


def people_shown(table: Table) -> dict[int, Person]:
    """By seat, as `seat_view` names them: whoever left at the payout is still in the picture."""
    seated = {number: seat.person for number, seat in table.seats.items()}
    if table.play and not (dealt := table.play.deal.entrants).keys() <= seated.keys():
        return {number: entrant.person for number, entrant in dealt.items()} | seated
    return seated


def still_faces(seats: Iterable[int]) -> dict[str, object]:
    """For the practice hand, whose players are made up."""
    return {
        f"face-{seat}": StillFaceView(
            seat, Drawing(CHARACTERS[seat - 1], GROUNDS[(seat - 1) % len(GROUNDS)])
        )
        for seat in seats
    }


def initials(names: Mapping[int, str]) -> dict[str, object]:
    """For a past hand. A face could be somebody else's by now, or unmask a shared hand."""
    return {
        f"face-{seat}": InitialView(seat, name[:1].upper(), GROUNDS[(seat - 1) % len(GROUNDS)])
        for seat, name in names.items()
    }
