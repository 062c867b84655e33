"""Every tournament. Staff run the house's on their own pages, and can only stop a private one."""

from flask import abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from poker.live.channels.table import Trouble
from poker.operations.tournaments import directing
from poker.services.home_games import games
from poker.services.staff.roles import Duty
from poker.services.tournaments import summaries
from poker.text.refusal import Refusal
from poker.tournament.views.ranks import ranks
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.language import _, say
from poker.web.money.statements import ID
from poker.web.staff.pages import A_PAGE_AND_ONE, number_in_address, paged
from poker.web.staff.table_view import view_of
from poker.web.tournaments import manage_actions

blueprint = Area("tournaments", Duty.TOURNAMENTS, "/tournaments")


@blueprint.get("")
def listing() -> str:
    before = number_in_address("before")
    with site().database.read() as connection:
        open_ones = summaries.all_open(connection) if before is None else []
        ended = summaries.ended(connection, before, A_PAGE_AND_ONE)
    page = paged(ended, "before", lambda each: each.id)
    troubles = {id: runner.trouble for id, runner in site().tournaments.runners.items()}
    troubles |= dict.fromkeys(site().tournaments.unreadable, Trouble.HALTED)
    return render_template(
        "staff/tournaments/list.html", open_ones=open_ones, page=page, troubles=troubles
    )


@blueprint.get(f"/<{ID}:id>")
def tournament(id: int) -> str:
    """Without the cards or the tables, which a private one shows only to its members."""
    found, runner = site().tournaments.find(id) or abort(404), site().tournaments.runners.get(id)
    with site().database.read() as connection:
        summary = summaries.one(connection, id)
        game = games.find(connection, found.game_id) if found.game_id else None
    stacks = {seat.sitting: seat.stack for _, seat in found.seats}
    entries = sorted(
        found.entries.values(), key=lambda each: (-stacks.get(each.key, 0), each.place or 0)
    )
    return render_template(
        "staff/tournaments/tournament.html",
        tournament=found,
        summary=summary,
        game=game,
        entries=entries,
        stacks=stacks,
        ranks=ranks(found),
        tables=[view_of(each) for each in runner.tables.values()] if runner else [],
        trouble=runner and runner.trouble,
        is_halted=runner is not None and runner.trouble is Trouble.HALTED,
    )


@blueprint.get(f"/<{ID}:id>/<any(start):action>")
def ask_first(id: int, action: str) -> ResponseReturnValue:
    _check_may_order(id, action)
    return manage_actions.ask_to_start(id, url_for(".tournament", id=id))


@blueprint.post(f"/<{ID}:id>/<any(start, pause, resume, restart):action>")
def order(id: int, action: str) -> ResponseReturnValue:
    _check_may_order(id, action)
    try:
        directing.control_as_staff(site(), signed_in().person.id, id, directing.Control(action))
    except Refusal as refusal:
        flash(say(refusal.message))
    return redirect(url_for(".tournament", id=id), 303)


@blueprint.route(f"/<{ID}:id>/cancel", methods=["GET", "POST"])
def cancel(id: int) -> ResponseReturnValue:
    return manage_actions.ask_and_cancel(id, signed_in().person.id, url_for(".tournament", id=id))


def _check_may_order(id: int, action: str) -> None:
    if (site().tournaments.find(id) or abort(404)).game_id and action != "restart":
        abort(403, _("A private tournament is run by its host. Staff can cancel it."))
