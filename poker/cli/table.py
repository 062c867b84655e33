"""`fairfelt table add`: another house table."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from poker.cli import control
from poker.cli.main import GAME_WORDS
from poker.live.site import Site
from poker.operations.staff import house_tables
from poker.rules.games import GAMES
from poker.rules.units import DOLLARS, Unit
from poker.services.groups import membership
from poker.services.staff.staff_log import COMMAND_LINE
from poker.store.instance import Instance
from poker.table import changes, shortfalls
from poker.table.faults import check_settings
from poker.table.settings import MOST_HANDS_PER_GAME, Extras, Settings, house_table
from poker.table.views.listing import listed_options
from poker.text.refusal import Refusal
from poker.text.words import words


def run(action: str, instance: Path, group: str | None, **options: Any) -> int:
    site = Instance(instance)
    if not site.database.exists():
        _settings(DOLLARS, **options)  # so that a mistake makes no site
        if group is not None:
            raise Refusal("no_such_group", name=group)
    print(*control.ask(site, "table", group=group, **options), sep="\n")
    return 0


def carry_out(site: Site, group: str | None, **options: Any) -> list[str]:
    with site.database.read() as connection:
        kept_for = None if group is None else membership.named(connection, group)
    settings = _settings(site.settings.unit, **options)
    house_tables.add(
        site, COMMAND_LINE, replace(settings, group_id=kept_for.id if kept_for else None)
    )
    stakes = settings.stakes
    amounts = stakes.small_blind, stakes.big_blind, stakes.rake.cap or 0
    small, big, cap = map(settings.unit.short, amounts)
    played = ", ".join(map(words, (changes.games(settings), *listed_options(settings))))
    return [
        f"Added {settings.name} at /tables/{settings.id}: {played}, {settings.seat_count} seats, "
        f"{small}/{big}, rake capped at {cap}.",
        *([f"It is for the members of {kept_for.name}."] if kept_for else []),
        *(words(each.message) for each in shortfalls.of(settings)),
    ]


def _settings(
    unit: Unit,
    table_id: str,
    name: str,
    seats: int,
    blinds: str,
    rake_cap: str | None,
    game: str | None,
    rotation: str | None,
    dealers_choice: str | None,
    hands_per_game: int | None,
    ante: str | None,
    big_blind_ante: bool,
    straddles: bool,
    run_twice: bool,
    rabbit_hunt: bool,
    bomb_pots: str | None,
    two_boards: bool,
    bomb_game: str | None,
    open_seed: bool,
) -> Settings:
    if blinds.count("/") != 1:
        raise Refusal("blinds_option")
    small, big = map(unit.parse, blinds.split("/"))
    cap = 2 * big if rake_cap is None else unit.parse(rake_cap)
    settings = house_table(table_id, name, seats, (small, big), cap)
    amount = big * big_blind_ante if ante is None else unit.parse(ante)
    mix = dealers_choice if rotation is None else rotation
    first, *others = [GAME_WORDS[game or "no-limit"]] if mix is None else _codes(mix)
    if hands_per_game == 0:  # which the settings would take for a round
        raise Refusal("bad_hands_per_game", most=MOST_HANDS_PER_GAME)
    stakes = settings.stakes._replace(
        game=GAMES[first], ante=amount, big_blind_ante=big_blind_ante and amount > 0
    )
    extras = Extras(
        straddles=straddles,
        run_twice=run_twice,
        rabbit_hunt=rabbit_hunt,
        open_seed=open_seed,
        double_board=two_boards,
        bomb_game=GAME_WORDS[bomb_game] if bomb_game else "",
        other_games=tuple(others),
        dealers_choice=dealers_choice is not None,
        hands_per_game=hands_per_game or 0,
    )
    settings = replace(
        settings, stakes=stakes, extras=_with_bomb_pots(extras, bomb_pots, unit), currency=unit
    )
    check_settings(settings)
    return settings


def _codes(typed: str) -> list[str]:
    named = list(GAME_WORDS) if typed == "all" else [each.strip() for each in typed.split(",")]
    if len(named) < 2 or any(each not in GAME_WORDS for each in named):
        raise Refusal("games_option", games=tuple(GAME_WORDS))
    return [GAME_WORDS[each] for each in named]


def _with_bomb_pots(extras: Extras, typed: str | None, unit: Unit) -> Extras:
    if typed is None:
        return extras
    if not (parts := re.fullmatch(r"(.+)/([1-9][0-9]{0,3})", typed)):
        raise Refusal("bomb_pots_option")
    return replace(extras, bomb_ante=unit.parse(parts[1]), bomb_every=int(parts[2]))
