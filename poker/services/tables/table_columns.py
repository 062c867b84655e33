"""A table's settings as they are stored."""

from dataclasses import asdict
from typing import Any

from poker.rules.games import GAMES, Stakes
from poker.rules.pots import Rake
from poker.rules.units import Unit
from poker.table.mix import Mix
from poker.table.settings import Extras, Kind, Settings, State, Timing
from poker.text.refusal import Refusal


def of_settings(settings: Settings) -> dict[str, Any]:
    stakes = settings.stakes
    return {
        "id": settings.id,
        "name": settings.name,
        "game": stakes.game.code,
        "seat_count": settings.seat_count,
        "small_blind": stakes.small_blind,
        "big_blind": stakes.big_blind,
        "ante": stakes.ante,
        "big_blind_ante": stakes.big_blind_ante,
        "least_buy_in": settings.least_buy_in,
        "most_buy_in": settings.most_buy_in,
        "rake_basis_points": stakes.rake.basis_points,
        "rake_cap": stakes.rake.cap,
        "timing": unusual(settings.timing),
        "state": settings.state.value,
        "extras": unusual(settings.extras),
        "kind": settings.kind.value,
        "game_id": settings.game_id,
        "group_id": settings.group_id,
    }


def unusual(values: Timing | Extras) -> dict[str, Any]:
    return dict(sorted(asdict(values).items() - asdict(type(values)()).items()))


def to_settings(row: Any, currency: Unit) -> Settings:
    try:
        others = tuple(GAMES[code].code for code in row.extras.get("other_games", ()))
        game, timing = GAMES[row.game], Timing(**row.timing)
        extras = Extras(**row.extras | {"other_games": others})
    except (KeyError, TypeError) as error:
        raise Refusal("unknown_table_setting", table=row.id, error=str(error)) from None
    rake = Rake(row.rake_basis_points, row.rake_cap)
    sizes = row.small_blind, row.big_blind, row.ante
    stakes = Stakes(*sizes, rake, game, big_blind_ante=row.big_blind_ante)
    buy_ins = row.least_buy_in, row.most_buy_in
    return Settings(
        row.id,
        row.name,
        row.seat_count,
        stakes,
        *buy_ins,
        timing,
        State(row.state),
        extras,
        Kind(row.kind),
        game_id=row.game_id,
        currency=currency,
        group_id=row.group_id,
    )


def of_mix(mix: Mix) -> dict[str, Any]:
    picks = [[person_id, game.code] for person_id, game in mix.picks.items()]
    return mix._asdict() | {"game": mix.game and mix.game.code, "picks": picks}


def to_mix(stored: dict[str, Any]) -> Mix:
    picks = {person_id: GAMES[code] for person_id, code in stored.get("picks", ())}
    game = GAMES.get(stored.get("game", ""))
    return Mix(game, stored.get("hands", 0), stored.get("picker", 0), picks)
