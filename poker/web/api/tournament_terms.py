"""The terms of a new tournament. Their names are those of `Structure`, which checks them."""

from dataclasses import replace
from datetime import datetime

from marshmallow import Schema, fields
from marshmallow.validate import Length

from poker.rules.games import MOST_PLAYERS
from poker.table.settings import LARGEST_BUY_IN, LONGEST_NAME
from poker.tournament import structure as limits
from poker.tournament.presets import PRESETS
from poker.tournament.structure import Fault, Level, Structure
from poker.web.api import inputs
from poker.web.api.groups import group_field, id_of_group
from poker.web.api.inputs import Arguments, Flag, about, number
from poker.web.api.tables import GAME_OF_WORD
from poker.web.core.current import site
from poker.web.tournaments.form_time import FURTHEST


class NewLevel(Schema):
    small_blind = number(1, limits.LARGEST_BLIND, required=True)
    big_blind = number(1, limits.LARGEST_BLIND, required=True)
    ante = number(0, 2 * limits.LARGEST_BLIND, load_default=0)
    minutes = number(1, limits.LONGEST_LEVEL, required=True)


class NewTournament(Schema):
    name = inputs.text(LONGEST_NAME, example="Friday Freezeout", required=True)
    starts_at = fields.AwareDateTime(
        metadata=about("With its offset. Without it, a sit-and-go that starts when it is full.")
    )
    preset = inputs.choice(PRESETS, load_default="regular")
    game = inputs.choice(GAME_OF_WORD, load_default="no-limit")
    buy_in = number(0, LARGEST_BUY_IN, "In cents.", 1000, required=True)
    fee = number(0, LARGEST_BUY_IN, "In cents.", 100)
    seats = number(2, MOST_PLAYERS, "At each table.")
    least_entrants = number(2, limits.MOST_ENTRANTS)
    most_entrants = number(2, limits.MOST_ENTRANTS, "For a sit-and-go, one table without it.")
    starting_chips = number(100, limits.MOST_STARTING_CHIPS)
    levels = fields.List(fields.Nested(NewLevel), validate=Length(1, limits.MOST_LEVELS))
    big_blind_ante = Flag(metadata=about("Whether the big blind pays a level's ante for all."))
    break_every = number(0, limits.MOST_LEVELS, "In levels. 0 for no breaks.")
    break_minutes = number(1, limits.LONGEST_BREAK)
    late_levels = number(
        0, limits.MOST_LEVELS, "Of late registration. None, for your own levels or a sit-and-go."
    )
    reentries = number(0, limits.MOST_REENTRIES)
    payouts = fields.List(
        number(1, limits.WHOLE),
        validate=Length(max=limits.MOST_ENTRANTS),
        metadata=about("In basis points, adding up to 10000. Without it, by the field's size."),
    )
    guarantee = number(0, limits.LARGEST_GUARANTEE, "In cents.")
    added = number(0, limits.LARGEST_GUARANTEE, "In cents, from the house.")
    bounty = number(0, LARGEST_BUY_IN, "In cents, of the buy-in.")
    is_progressive = Flag()
    rebuy_levels = number(0, limits.MOST_LEVELS, "How long rebuys last. The add-on follows.")
    rebuys = number(0, limits.MOST_REBUYS, "For each player.")
    rebuy_price = number(0, LARGEST_BUY_IN, "In cents.")
    add_on_chips = number(0, 10 * limits.MOST_STARTING_CHIPS)
    add_on_price = number(0, LARGEST_BUY_IN, "In cents.")
    allows_deals = Flag()
    group = group_field()


def structure_of(terms: Arguments, starts_at: datetime | None) -> Structure:
    if starts_at and starts_at > site().clock.now() + FURTHEST:
        raise Fault("starts_at", "time_too_far")
    terms = terms | {"game": GAME_OF_WORD[terms["game"]], "currency": site().settings.unit}
    terms["group_id"] = id_of_group(terms.pop("group", None))
    preset = PRESETS[terms.pop("preset")]
    terms.setdefault("seats", min(preset.seats, terms["game"].most_players()))
    if "levels" in terms or starts_at is None:
        terms.setdefault("late_levels", 0)
    if starts_at is None:
        terms.setdefault("most_entrants", terms["seats"])
    if "levels" in terms:
        terms["levels"] = tuple(Level(**each) for each in terms["levels"])
    terms["payouts"] = tuple(terms.get("payouts", ()))
    return replace(preset, **terms)
