"""The public list of tables."""

from typing import Any

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_login import current_user

from poker.live.channels.channel import NOBODY
from poker.operations.staff import purpose
from poker.services.hands.past_sittings import ANY_TABLE
from poker.services.money import cashier, statement
from poker.table.views.listing import ListingView, played
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.groups.access import own_groups, seen_groups
from poker.web.money.cashier import offer
from poker.web.sockets.receiving import attend, sock
from poker.web.tables import play_now

blueprint = Area("lobby", Who.ANYONE)
blueprint.register_blueprint(play_now.blueprint)
blueprint.add_app_template_global(played)


@blueprint.get("/")
def lobby() -> ResponseReturnValue:
    if current_user.is_authenticated and signed_in().is_guest:
        return redirect("/games")
    if not has_lobby():
        is_in = current_user.is_authenticated
        return redirect("/games") if is_in else render_template("home_games/private_site.html")
    live, me = site().lobby, signed_in().person.id if current_user.is_authenticated else NOBODY
    group_ids = seen_groups()
    listings = sorted(live.listings_for(group_ids), key=lambda each: each.stakes.big_blind)
    games = {each.played.kind: each.played for each in listings}
    game = request.args.get("game") if request.args.get("game") in games else None
    of_game = [each for each in listings if game in (None, each.played.kind)]
    all_stakes = {_key(each): each.stakes for each in of_game}
    chosen = request.args.get("stakes") if request.args.get("stakes") in all_stakes else None
    shown = [each for each in of_game if chosen in (None, _key(each))]
    return render_template(
        "tables/lobby.html",
        listings=sorted(shown, key=lambda each: not each.players),
        seated={each.table_id: live.seated_at(each) for each in shown} if me else {},
        headcount=live.headcount(me),
        choices=play_now.choices([x for x in of_game if x.group_id in (None, *own_groups())]),
        events=site().tournament_pages.lobby(group_ids).page_for(NOBODY),
        games=games,
        game=game,
        all_stakes=all_stakes,
        chosen=chosen,
        offer=_offer(listings) if me else {},
    )


@sock.route("/ws", bp=blueprint)  # type: ignore[untyped-decorator]
def updates(websocket: Any) -> None:
    has_account = current_user.is_authenticated and not signed_in().is_guest
    names = [site().lobby.names] if has_account else []
    nights = site().cash_nights.for_players if has_account else site().cash_nights.for_visitors
    group_ids = seen_groups()
    kept = [each.of_group[id] for id in group_ids for each in (site().lobby, site().cash_nights)]
    # On a site for friends, the count of people would tell anyone when a game is on.
    tables = [site().lobby, *names, nights, *kept] if has_lobby() else []
    attend(websocket, [*tables, site().tournament_pages.lobby(group_ids)], sitting_at=ANY_TABLE)


@blueprint.app_template_global()
def has_lobby() -> bool:
    """A site for friends has none, unless its staff have opened something for the house."""
    if site().settings.purpose == "club":
        return True
    return bool(purpose.open_house_tables(site()) or purpose.house_tournaments(site()))


@blueprint.app_template_global()
def house_table_at(path: str) -> ListingView | None:
    return next((x for x in site().lobby.listings if path == f"/tables/{x.table_id}"), None)


def _offer(listings: list[ListingView]) -> dict[str, Any]:
    """All but a refill is mentioned only to someone who could not sit down anywhere."""
    offered = {} if site().settings.is_real_money else offer()
    if "refill" in offered:
        return offered
    user_id = signed_in().person.id
    with site().database.read() as connection:
        has = statement.balance(connection, user_id)
        is_seated = cashier.chips_at_table(connection, user_id) > 0
    if is_seated or has >= min((each.least_buy_in for each in listings), default=0):
        return {}
    return offered or offer()


def _key(listing: ListingView) -> str:
    return f"{listing.stakes.small_blind}-{listing.stakes.big_blind}"
