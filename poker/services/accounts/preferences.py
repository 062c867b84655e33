"""How a player likes the site to look and sound, on all of their devices."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from poker.services import events
from poker.store.models import UserRow
from poker.text.language import ENGLISH, Language, language_of
from poker.text.message import Message

THEMES = {
    "dark": Message("theme.dark"),
    "light": Message("theme.light"),
    "device": Message("theme.device"),
}
# static/css/cloth.css and card.css draw these.
FELTS = {
    "violet": Message("felt_colour.violet"),
    "green": Message("felt_colour.green"),
    "blue": Message("felt_colour.blue"),
    "wine": Message("felt_colour.wine"),
    "slate": Message("felt_colour.slate"),
}
BACKS = {
    "violet": Message("card_back_colour.violet"),
    "red": Message("card_back_colour.red"),
    "blue": Message("card_back_colour.blue"),
    "teal": Message("card_back_colour.teal"),
    "black": Message("card_back_colour.black"),
}
QUIETEST, LOUDEST = 10, 100  # silence is the switch's job, so that it never seems to be on

_CHOSEN = select(UserRow.preferences).filter_by(id=bindparam("user_id"))


@dataclass(frozen=True)
class Preferences:
    sound: bool = True
    volume: int = 70
    four_colours: bool = False
    big_blinds: bool = False  # amounts at the table and in the history
    hints: bool = False  # for a beginner, at the table
    theme: str = "device"
    felt: str = "violet"
    back: str = "red"  # of the cards
    positions: bool = False  # named at the seats
    reactions: bool = True
    bubbles: bool = True  # chat, at the speaker's seat
    listed: bool = True  # by name, in the lobby
    language: str | None = None  # a tag, or empty for each browser's own; None until they pick
    last_language: str = ENGLISH.tag  # of the last page that they opened
    # The quick sizes, as quick_sizes.py reads them.
    open_sizes: Sequence[float] = (2, 2.5, 3)  # in big blinds
    raise_sizes: Sequence[float] = (2.5, 3, 4)  # times the bet, before the flop
    pot_sizes: Sequence[float] = (33, 50, 75, 100)  # percent of the pot, after it


USUAL = Preferences()


def load(connection: Connection, user_id: int, otherwise: Preferences = USUAL) -> Preferences:
    return replace(otherwise, **_chosen(connection, user_id))


def language_for(connection: Connection, user_id: int | None) -> Language:
    """For what reaches them with no browser to ask, as mail does."""
    own = load(connection, user_id) if user_id else USUAL
    return language_of(own.language) or language_of(own.last_language) or ENGLISH


def change(connection: Connection, user_id: int, changes: dict[str, Any]) -> None:
    chosen = _chosen(connection, user_id) | changes
    connection.execute(update(UserRow).filter_by(id=user_id), {"preferences": chosen})
    if "big_blinds" in changes:  # a sitting's summary may be on their screen
        events.add(connection, events.AccountChanged(user_id))
    if "listed" in changes:
        events.add(connection, events.ListingChosen(user_id))


def want_hints(connection: Connection, user_id: int, is_wanted: bool) -> None:
    """For a form that lets someone in. Left unticked, it changes nothing."""
    if is_wanted:
        change(connection, user_id, {"hints": True})


def _chosen(connection: Connection, user_id: int) -> dict[str, Any]:
    return connection.execute(_CHOSEN, {"user_id": user_id}).scalar_one()
