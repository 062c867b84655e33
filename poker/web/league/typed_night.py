"""The form for a night that was played with real cards."""

import secrets
from datetime import datetime, time
from typing import NamedTuple

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue

from poker.league import players
from poker.operations import league
from poker.rules.units import Unit
from poker.services.home_games import game_names
from poker.services.league import names, nights, typed_nights
from poker.services.league.names import Choice
from poker.services.league.typed_nights import MOST_PLAYERS, FormUsed, Line, TypedNight
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.language import current_language, say
from poker.web.league import visit

blueprint = Area("typed_night", Who.GUESTS)

SPARE_ROWS = 3
MOST_FILLED_IN = 16
_MINUS = ("-", "−", "–")


class Row(NamedTuple):
    """As it was typed. A phone's keypad for amounts has no minus, hence `is_loss`."""

    name: str = ""
    net: str = ""
    is_loss: bool = False
    place: str = ""


@blueprint.route("/standings/nights/new", methods=["GET", "POST"])
def new(game_id: str) -> ResponseReturnValue:
    here, step = visit.as_host(), request.form.get("step")
    with site().database.read() as connection:
        everyone = names.choices(connection, game_id)
    if request.method != "POST":
        regulars = [Row(name) for name in _regulars(game_id, everyone)[:MOST_FILLED_IN]]
        return _page(everyone, regulars + [Row()] * max(SPARE_ROWS, 6 - len(regulars)))
    rows = _typed_rows()
    if step == "more":
        return _page(everyone, rows + [Row()] * SPARE_ROWS)
    faults: dict[int, Message] = {}
    try:
        unit = visit.typed_currency()
        lines, faults = _read(rows, unit, {game_names.fold(each.name) for each in everyone})
        if step == "sum":
            typed_nights.check_sum(lines, unit)
            return render_template("league/sum.html", is_even=bool(lines) and not faults)
        if faults:
            raise Refusal("typed_night_see_marks")
        league.add_typed_night(site(), game_id, here.me.id, _night(unit, lines))
    except Refusal as refusal:
        if step == "sum":
            return render_template("league/sum.html", off=refusal.message)
        return _page(everyone, rows, refusal=refusal, faults=faults), 422
    flash(say(Message("typed_night_added")))
    return here.go_to("nights.listing", season=visit.ALL_TIME)


def _page(everyone: list[Choice], rows: list[Row], **context: object) -> str:
    key = secrets.token_hex(12) if isinstance(context.get("refusal"), FormUsed) else _key()
    context |= {"rows": rows[:MOST_PLAYERS], "has_room": len(rows) < MOST_PLAYERS}
    return render_template("league/typed_night.html", everyone=everyone, key=key, **context)


def _key() -> str:
    return request.form.get("request", "")[:24] or secrets.token_hex(12)


def _regulars(game_id: str, everyone: list[Choice]) -> list[str]:
    """Those of the latest night, or before there is one, the members."""
    with site().database.read() as connection:
        if not (latest := [night.id for night in nights.of_game(connection, game_id)[-1:]]):
            return [each.name for each in everyone]
        player_of = players.by_name_id(names.players_of(connection, game_id))
        (results,) = nights.results(connection, latest, player_of).values()
    return sorted((each.player.name for each in results), key=str.casefold)


def _typed_rows() -> list[Row]:
    form = request.form
    return [
        Row(
            form[f"name-{n}"].strip(),
            form.get(f"net-{n}", "").strip(),
            f"lost-{n}" in form,
            form.get(f"place-{n}", "").strip(),
        )
        for n in range(MOST_PLAYERS)
        if f"name-{n}" in form
    ]


def _read(rows: list[Row], unit: Unit, known: set[str]) -> tuple[list[Line], dict[int, Message]]:
    """And what is wrong with any, by its place. A row with no figure is someone who was away."""
    lines, faults, is_tournament = [], {}, "tournament" in request.form
    for index, row in enumerate(rows):
        if not (row.net or row.is_loss or (is_tournament and row.place)):
            continue
        try:
            name = row.name if game_names.fold(row.name) in known else names.clean(row.name)
            unsigned = row.net[1:] if row.net.startswith((*_MINUS, "+")) else row.net
            size = unit.parse(unsigned, current_language())
        except Refusal as refusal:
            faults[index] = refusal.message
            continue
        is_loss = row.is_loss or row.net.startswith(_MINUS)
        place = int(row.place) if row.place.isdecimal() and len(row.place) < 5 else 0
        lines.append(Line(name, -size if is_loss else size, place if is_tournament else None))
    return lines, faults


def _night(unit: Unit, lines: list[Line]) -> TypedNight:
    here, day = visit.current(), visit.typed_day("day")
    if (day - here.today).days > 1:  # a day's grace, for a browser that gave no zone
        raise Refusal("typed_night_to_come")
    # At noon it is the same day for most readers.
    began_at = datetime.combine(day, time(12), here.zone)
    return TypedNight(_key(), began_at, unit, "for_fun" in request.form, lines)
