"""Leave table, which asks first if it could cost a hand."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from poker.operations import tables
from poker.table.dealing import plans
from poker.table.reasons import Reason
from poker.table.seat import Plan
from poker.text.refusal import Refusal
from poker.web.core.access import Area, Who
from poker.web.core.current import site
from poker.web.core.language import say
from poker.web.guests.access import person_at
from poker.web.tables.counting import own_counting

blueprint = Area("leaving", Who.GUESTS)


@blueprint.post("/leave")
def leave(table_id: str) -> ResponseReturnValue:
    """Empty once it is done. Only an answer that names the hand in play can fold it."""
    runner, person_id = site().tables[table_id], person_at(table_id).id
    table, when = runner.table, request.form.get("when")
    if (seat := table.seat_of(person_id)) is None or table.is_in_tournament:
        return ""
    play, player = table.running, table.player_at(seat)
    operation = tables.leave_after_hand
    if when == "never":
        operation = tables.stay
    elif when == "big-blind":
        operation = tables.leave_at_big_blind
    elif play and player and not player.folded and when != "after":
        if when != "now" or request.form.get("hand", type=int) != play.deal.number:
            return render_template(
                "tables/leave.html",
                hand=play.deal.number,
                in_pot=player.total and own_counting(table, person_id).write(player.total),
                is_all_in=not player.stack,
                is_last_hand=seat.is_last_hand,
                can_plan=plans.can_plan(table, seat),
                has_plan=seat.plan is Plan.LEAVE,
                can_stay=seat.leave_reason is Reason.LEFT,
            )
        operation = tables.leave_now
    try:
        operation(runner, person_id)
    except Refusal as refusal:
        if runner.table.seat_of(person_id) or when == "never":  # or a second tap was too late
            return render_template("dialog.html", message=say(refusal.message)), 409
    return ""
