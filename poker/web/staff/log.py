"""What staff have done."""

from flask import render_template

from poker.services.staff import staff_log
from poker.web.core.access import Area, Who
from poker.web.core.current import signed_in, site
from poker.web.staff.pages import A_PAGE_AND_ONE, number_in_address, paged, player_in_address

blueprint = Area("log", Who.STAFF)


@blueprint.get("/log")
def listing() -> str:
    staff, player = player_in_address("staff"), player_in_address("player")
    with site().database.read() as connection:
        found = staff_log.entries(
            connection,
            A_PAGE_AND_ONE,
            number_in_address("before"),
            staff_id=staff.id if staff else None,
            user_id=player.id if player else None,
            duties=signed_in().role.duties,
        )
    page = paged(found, "before", lambda entry: entry.id)
    return render_template("staff/log.html", page=page, staff=staff, player=player)
