"""A night that was played with real cards, as the host types it."""

from collections import defaultdict
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection

from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.home_games.game_names import fold
from poker.services.league import names, nights
from poker.services.league.names import Choice
from poker.text.refusal import Refusal

MOST_PLAYERS = 100


class Line(NamedTuple):
    name: str
    net: Cents
    place: int | None = None  # in a tournament


class TypedNight(NamedTuple):
    key: str  # of its form, so that a second tap adds nothing
    began_at: datetime
    unit: Unit
    is_for_fun: bool
    lines: list[Line]


class FormUsed(Refusal):
    """It was changed and sent again: as a correction, or as another night."""


def add(connection: Connection, game_id: str, night: TypedNight) -> None:
    """A name that the league or the game has is that player's. Any other is a new one."""
    form = f"typed:{night.key}:"
    key = form + sha256(repr(night).encode()).hexdigest()
    if sent := nights.key_beginning(connection, game_id, form):
        if sent == key:
            return
        raise FormUsed("typed_night_form_used")
    _check(night)
    known = _by_folded_name(names.choices(connection, game_id))
    lines: dict[int, Line] = {}
    seen: dict[str, str] = {}
    for line in night.lines:
        choice = _one_of(known.get(fold(line.name), []), line.name)
        if (who := choice.key if choice else f"new:{fold(line.name)}") in seen:
            raise Refusal("typed_night_name_twice", name=seen[who])
        seen[who] = line.name
        if choice:
            lines[names.id_of(connection, game_id, choice)] = line
        else:
            lines[names.add(connection, game_id, names.clean(line.name))] = line
    places = {id: line.place for id, line in lines.items() if line.place}
    new = nights.New(
        night.began_at,
        night.unit,
        {id: line.net for id, line in lines.items()},
        key,
        [nights.Tournament(len(lines), places)] if places else [],
        night.is_for_fun or night.unit.is_chips,
    )
    nights.add(connection, game_id, new)
    nights.check_size(connection, game_id)


def check_sum(lines: list[Line], unit: Unit) -> None:
    won = sum(line.net for line in lines if line.net > 0)
    lost = -sum(line.net for line in lines if line.net < 0)
    if won != lost:
        off = unit.amount(abs(won - lost))
        raise Refusal("typed_night_off", off=off, won=unit.amount(won), lost=unit.amount(lost))


def _by_folded_name(everyone: list[Choice]) -> dict[str, list[Choice]]:
    """By what the standings call them, or failing that by a name that they have had."""
    called: defaultdict[str, list[Choice]] = defaultdict(list)
    once_called: defaultdict[str, list[Choice]] = defaultdict(list)
    for each in everyone:
        called[fold(each.name)].append(each)
        for name in set(map(fold, each.player.spellings if each.player else ())):
            once_called[name].append(each)
    return {**once_called, **called}


def _one_of(namesakes: list[Choice], name: str) -> Choice | None:
    """A member before a name from outside, which is likely theirs and not merged yet."""
    found = [each for each in namesakes if each.is_member] or namesakes
    if len(found) > 1:
        raise Refusal("typed_night_namesakes", name=name)
    return found[0] if found else None


def _check(night: TypedNight) -> None:
    if not 2 <= len(night.lines) <= MOST_PLAYERS:
        raise Refusal("typed_night_players", most=MOST_PLAYERS)
    for line in night.lines:
        if abs(line.net) > nights.LARGEST_NET:
            raise Refusal("league_net_too_large", name=line.name)
    check_sum(night.lines, night.unit)
    if any(line.place is not None for line in night.lines):
        for line in night.lines:
            if not 1 <= (line.place or 0) <= len(night.lines):
                raise Refusal("typed_night_place", name=line.name, most=len(night.lines))
