"""A player's own hands and results."""

from flask import abort, render_template
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from werkzeug.exceptions import ServiceUnavailable

from poker.history.formats.export_formats import FORMATS, WITHOUT_SEVEN_DEUCE
from poker.history.replay.frames import frames
from poker.history.replay.steps import steps
from poker.operations import messages
from poker.rules.button import positions
from poker.services.hands import bookmarks, export_counts, history, masks, shares
from poker.services.hands.hand_filter import HandFilter
from poker.services.hands.hand_order import Listing
from poker.services.hands.hand_totals import Tally, hands_to_read, tally
from poker.services.hands.results import results
from poker.services.integrity import private_hands
from poker.store.database import ReaderBusy
from poker.web.accounts.entry import link_to
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.core.errors import http_error
from poker.web.core.language import _
from poker.web.guests.access import person_at
from poker.web.hands import bookmarking, downloads, shared, sharing, sittings
from poker.web.hands.access import own_hand
from poker.web.hands.amounts import counting_of, prefers_big_blinds
from poker.web.hands.graph import graph
from poker.web.hands.search import PERIODS, Search, page_mark

blueprint = Area("hands", Who.GUESTS)
blueprint.add_app_template_global(positions)
blueprint.add_app_template_global(FORMATS.items, "export_formats")
blueprint.add_app_template_global(lambda: WITHOUT_SEVEN_DEUCE, "without_seven_deuce")
blueprint.add_app_template_global(counting_of)
blueprint.add_app_template_global(prefers_big_blinds)
for part in (bookmarking, downloads, shared, sharing, sittings):
    blueprint.register_blueprint(part.blueprint)


@blueprint.app_errorhandler(ReaderBusy)
def _busy(error: ReaderBusy) -> ResponseReturnValue:
    message = _("Too many searches are running. Try again in a moment.")
    return http_error(ServiceUnavailable(message, retry_after=2))


@blueprint.app_template_global()
def own_mask() -> masks.Mask:
    with site().database.read() as connection:
        return masks.of(connection, signed_in().person.id)


@blueprint.get("/hands")
def listing() -> ResponseReturnValue:
    search, before, after = Search(), page_mark("before"), page_mark("after")
    if search.errors:
        return render_template("hands/list.html", search=search), 400
    _put_summary_away(search)
    wanted, listed, in_blinds = search.wanted, search.listing, prefers_big_blinds()

    def find(db: Connection) -> tuple[Tally, history.HandPage | None, int, bool]:
        among = listed._replace(wanted=wanted.searched(db))
        found = tally(db, among.wanted, in_blinds)
        page = history.page(db, among, before, after) if found.hands or found.void else None
        return found, page, hands_to_read(db, wanted), bookmarks.has_any(db, wanted.user_id)

    totals, page, to_read, has_bookmarks = site().database.read_long(find, wanted.user_id)
    is_quick = totals.hands and export_counts.is_quick(to_read)
    return render_template(
        "hands/list.html",
        search=search,
        page=page,
        tally=totals,
        left_out=export_counts.left_out(site().database, wanted) if is_quick else None,
        has_bookmarks=has_bookmarks,
    )


@blueprint.get("/hands/downloads")
def download_counts() -> str:
    """For a list too long to look through before it is shown."""
    if (search := Search()).errors:
        abort(400, " ".join(search.errors.values()))
    wanted = search.wanted
    return render_template(
        "hands/downloads.html",
        search=search,
        left_out=export_counts.left_out(site().database, wanted),
        tally=site().database.read_long(lambda db: tally(db, wanted), wanted.user_id),
    )


@blueprint.get("/hands/results")
def own_results() -> ResponseReturnValue:
    search = Search(("at", "table", "currency", "game", "period", "from", "to"))
    if search.errors:
        return render_template("hands/results.html", search=search, periods=PERIODS), 400
    money, in_blinds = search.cash_currency, prefers_big_blinds()
    wanted = search.wanted._replace(kind=search.cash_kind, currency=money.code)
    found = site().database.read_long(lambda db: results(db, wanted, in_blinds), wanted.user_id)
    drawn = graph(found.winnings, None if in_blinds else money) if found.overall.hands else None
    return render_template(
        "hands/results.html", search=search, periods=PERIODS, results=found, graph=drawn
    )


@blueprint.get("/hands/<int:number>")
def hand(number: int) -> str:
    own = HandFilter(signed_in().person.id)
    with site().database.read() as connection:
        called_off = history.called_off(connection, number, own.user_id)
    if called_off:
        return render_template("hands/called_off.html", number=number, void=called_off)
    past, search = own_hand(number), Search()
    _put_summary_away(search)
    among = Listing(own) if search.errors else search.listing
    with site().database.read() as connection:
        void = history.void_of(connection, number)
        links = shares.links(connection, own.user_id, number)
        readings = private_hands.readings(connection, number)
        is_marked = bool(bookmarks.among(connection, own.user_id, [number]))
    previous, following = _neighbours(among, number)
    return render_template(
        "hands/hand.html",
        past=past,
        frames=frames(past.seen),
        previous=previous,
        following=following,
        is_marked=is_marked,
        filters={} if search.errors else search.typed,
        links=[(each, link_to("hands.shared.hand", each.token)) for each in links],
        void=void,
        readings=readings,
    )


def _put_summary_away(search: Search) -> None:
    """Its links lead here."""
    if search.sitting:
        messages.put_sitting_away(site(), signed_in().person.id, search.sitting)


def _neighbours(among: Listing, number: int) -> tuple[list[int], list[int]]:
    """Next is the later hand, or in a ranking the one further down."""

    def find(db: Connection) -> tuple[list[int], list[int]]:
        same = among._replace(wanted=among.wanted.searched(db))
        above, below = same.above(db, number), same.below(db, number)
        return (above, below) if among.is_ranked else (below, above)

    if among != Listing(HandFilter(among.wanted.user_id)):  # it may have to read all their hands
        return site().database.read_long(find, among.wanted.user_id)
    with site().database.read() as connection:
        return find(connection)


@blueprint.get("/hands/last/<table_id>")
def last(table_id: str) -> str:
    """For the sheet at that table."""
    there = Listing(HandFilter(person_at(table_id).id, table_id))
    with site().database.read() as connection:
        page = history.page(connection, there, page_mark("before"), page_mark("after"), size=1)
    told = steps(page.hands[0].seen) if page.hands else []
    return render_template("hands/last.html", table_id=table_id, page=page, steps=told)
