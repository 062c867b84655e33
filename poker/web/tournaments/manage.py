"""Running a tournament from its own page: staff run the house's, and a host their game's."""

from typing import Any

from flask import abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from poker.live.channels.game_views import InviteView, Stored
from poker.live.channels.table import Trouble
from poker.operations import claims, home_games
from poker.operations.tournaments import directing
from poker.operations.tournaments.directing import Control
from poker.services.home_games import nights
from poker.services.series import game_nights
from poker.services.staff.roles import Duty
from poker.text.refusal import Refusal
from poker.tournament.state import Stage
from poker.web.core.access import Area, Who, has_duty
from poker.web.core.current import site
from poker.web.core.language import _, say
from poker.web.money.statements import ID
from poker.web.tournaments import manage_actions
from poker.web.tournaments.access import find_or_404, staff_id_or_403

blueprint = Area("manage", Who.GUESTS, f"/<{ID}:id>")


@blueprint.get("/manage")
def controls(id: int) -> str:
    """The parts that the page refreshes."""
    return render_template("tournaments/manage_update.html", desk=desk_of(id))


@blueprint.get("/<any(start):action>")
def ask_first(id: int, action: str) -> ResponseReturnValue:
    staff_id_or_403(*find_or_404(id))
    return manage_actions.ask_to_start(id, f"/tournaments/{id}")


@blueprint.post("/<any(start, pause, resume, restart):action>")
def order(id: int, action: str) -> ResponseReturnValue:
    tournament, person = find_or_404(id)
    control = Control(action)
    if not (control is Control.RESUME and tournament.game_id and tournament.seat_of(person.id)):
        staff_id_or_403(tournament, person)
    try:
        if tournament.game_id:
            directing.control_as_member(site(), person.id, id, control)
        else:
            directing.control_as_staff(site(), person.id, id, control)
    except Refusal as refusal:
        flash(say(refusal.message))
    return redirect(f"/tournaments/{id}", 303)


@blueprint.route("/cancel", methods=["GET", "POST"])
def cancel(id: int) -> ResponseReturnValue:
    return manage_actions.ask_and_cancel(
        id, staff_id_or_403(*find_or_404(id)), f"/tournaments/{id}"
    )


@blueprint.post("/hosting")
def hosting(id: int) -> ResponseReturnValue:
    """What a game's table takes over its socket, for a host who is not at that table."""
    tournament, person = find_or_404(id)
    game = site().home_games.find(tournament.game_id) or abort(409, _("There is no open game."))
    try:
        if (word := request.form.get("do")) == "take-hosting-back":
            home_games.take_hosting_back(site(), game.id, person)
        else:
            claim_id = request.form.get("claim", 0, type=int)
            claims.answer(site(), game.id, person, claim_id, is_approved=word == "approve-claim")
    except Refusal as refusal:
        flash(say(refusal.message))
    return redirect(f"/tournaments/{id}", 303)


@blueprint.app_template_global()
def desk_of(id: int) -> dict[str, Any]:
    """For templates/tournaments/manage.html."""
    (tournament, person), runner = find_or_404(id), site().tournaments.runners.get(id)
    desk: dict[str, Any] = {
        "tournament": tournament,
        "is_halted": runner is not None and runner.trouble is Trouble.HALTED,
        "may_run": has_duty(Duty.TOURNAMENTS),
    }
    if tournament.game_id is None:
        return desk
    with site().database.read() as connection:
        stored = Stored.load(connection, tournament.game_id, site().clock.now())
        is_settled = nights.is_settled_for(connection, id)
        may_run = game_nights.may_run(connection, tournament, person.id)
    game, hosted = stored.game, site().home_games.find(tournament.game_id)
    is_host = game.is_hosted_by(person.id)
    is_stranded = tournament.stage is Stage.PAUSED and tournament.seat_of(person.id) and not is_host
    return desk | {
        "may_run": may_run,
        "is_host": is_host,
        "game": game,
        "is_settled": is_settled,
        "invite": InviteView(game.id, f"{site().address}/invite/{game.invite}", is_host),
        "members": stored.members,
        "removed": [each.person for each in stored.removed] if is_host else (),
        "claims": stored.claims_for(person.id, site().game_pages.present(game.id)),
        "can_take_back": hosted is not None and hosted.stands_in_for == person.id,
        "resumes_in": site().left_pauses.wait_to_resume(id) if is_stranded else None,
    }
