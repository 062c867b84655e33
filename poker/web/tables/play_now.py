"""From the lobby to the best seat at the chosen stakes."""

from collections import defaultdict
from typing import NamedTuple

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from poker.rules.games import Stakes
from poker.services.money import cashier, statement
from poker.table import matching
from poker.table.settings import State
from poker.table.views.listing import ListingView, Played
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.language import _
from poker.web.groups.access import own_groups

blueprint = Area("play_now", Who.PLAYERS)

MOST_CHOICES = 4


class Choice(NamedTuple):
    key: str
    stakes: Stakes
    played: Played


@blueprint.get("/play")
@blueprint.get("/play/<path:key>")  # a game's code can have a slash
def play(key: str = "") -> ResponseReturnValue:
    """The table's page opens its buy-in, so following this link spends nothing."""
    kind = request.args.get("game")  # that the lobby was narrowed to
    offered = site().tables_to_offer(own_groups())
    by_stakes = _by_stakes([x for x in offered if kind in (None, x.played.kind)])
    table = matching.best_to_sit_at(by_stakes.get(key or _likeliest(by_stakes), ()))
    if table is None:
        flash(_("No table is open at those stakes just now."))
        return redirect(url_for("lobby.lobby"))
    return redirect(url_for("tables.table", table_id=table.table_id, _anchor="sit"))


def choices(listings: list[ListingView]) -> list[Choice]:
    """Those with people, then Hold'em and then the lowest, in order of size."""
    by_stakes = _by_stakes(listings)

    def rank(key: str) -> tuple[bool, bool]:
        tables = by_stakes[key]
        return not any(each.players for each in tables), not tables[0].played.is_usual

    keys = sorted(by_stakes, key=rank)
    return [
        Choice(key, by_stakes[key][0].stakes, by_stakes[key][0].played)
        for key in by_stakes
        if key in keys[:MOST_CHOICES]
    ]


def _by_stakes(listings: list[ListingView]) -> dict[str, list[ListingView]]:
    by_stakes = defaultdict(list)
    for each in sorted(listings, key=lambda each: each.stakes.big_blind):
        if each.state is State.OPEN:
            stakes = each.stakes
            by_stakes[f"{each.played.kind}-{stakes.small_blind}-{stakes.big_blind}"].append(each)
    return by_stakes


def _likeliest(by_stakes: dict[str, list[ListingView]]) -> str:
    """The lowest stakes with a game that this player can afford, or else Hold'em's lowest."""
    user_id = signed_in().person.id
    with site().database.read() as connection:
        has = statement.balance(connection, user_id) + cashier.chips_at_table(connection, user_id)
    for key, tables in by_stakes.items():
        if any(matching.can_be_joined(each) and each.least_buy_in <= has for each in tables):
            return key
    return min(by_stakes, key=lambda key: not by_stakes[key][0].played.is_usual, default="")
