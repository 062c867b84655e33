"""Finding a player, and all that is known of them."""

from flask import abort, render_template, request

from poker.services.accounts import sign_ins
from poker.services.home_games import members
from poker.services.integrity import hand_review
from poker.services.people import pictures
from poker.services.protection import limits, restrictions
from poker.services.staff import directory, sanctions, staff_log
from poker.services.staff.directory import Group
from poker.services.staff.roles import Duty
from poker.services.tables.chat import one_line
from poker.services.tournaments import summaries
from poker.web.core.access import Area, Who, has_duty, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.language import _
from poker.web.staff import sanctions as measure_pages
from poker.web.staff.pages import A_PAGE_AND_ONE, number_in_address, paged, player_or_404
from poker.web.staff.table_view import view_of

blueprint = Area("players", Who.STAFF, "/players")
blueprint.register_blueprint(measure_pages.blueprint)

LATEST_SHOWN = 5


@blueprint.get("")
def listing() -> str:
    part, after = (one_line(request.args.get(argument, "")) for argument in ("q", "after"))
    groups = [each for each in Group if each is not Group.RESTRICTED or has_duty(Duty.CONDUCT)]
    if (show := request.args.get("show", Group.ALL)) not in groups:
        choices = ", ".join(groups)
        abort(400, _("In this address, “show” must be one of: %(choices)s.", choices=choices))
    group, now = Group(show), site().clock.now()
    found = site().database.read_long(
        lambda db: directory.search(db, part, group, after, now, A_PAGE_AND_ONE),
        signed_in().person.id,
    )
    page = paged(found, "after", lambda each: each.place)
    return render_template(
        "staff/players/list.html", page=page, part=part, group=group, groups=groups
    )


@blueprint.get("/<int:user_id>")
def player(user_id: int) -> str:
    found, now, most = player_or_404(user_id), site().clock.now(), LATEST_SHOWN
    runner = site().tables.get(found.table_id or "")
    with site().database.read() as connection:
        known = {
            "games": members.games_of(connection, user_id, LATEST_SHOWN),
            "picture": pictures.key_of(connection, user_id),
            "devices": len(sign_ins.live_ids(connection, [user_id], now)),
            "own_limits": limits.of(connection, user_id),
            "in_force": restrictions.in_force(connection, user_id, now),
            "ended": sanctions.past_restrictions(connection, user_id, now, most + 1),
            "latest_hands": hand_review.ended(connection, hand_review.Wanted(user_id), None, most),
            "entries": summaries.entries_of(connection, user_id, most + 1),
            "log_entries": staff_log.entries(
                connection, most, user_id=user_id, duties=signed_in().role.duties
            ),
        }
    return render_template(
        "staff/players/player.html",
        player=found,
        is_online=bool(site().online.viewers_of(user_id)),
        seated_at=runner and view_of(runner),
        latest_shown=most,
        **known,
    )


@blueprint.get("/<int:user_id>/restrictions")
@open_to(Duty.CONDUCT)
def past_restrictions(user_id: int) -> str:
    found, start, now = player_or_404(user_id), number_in_address("from") or 0, site().clock.now()
    with site().database.read() as connection:
        ended = sanctions.past_restrictions(connection, user_id, now, A_PAGE_AND_ONE, start)
    page = paged(list(enumerate(ended, start + 1)), "from", lambda place: place[0])
    return render_template("staff/players/restrictions.html", player=found, page=page)


@blueprint.get("/<int:user_id>/entries")
@open_to(Duty.TOURNAMENTS)
def entries(user_id: int) -> str:
    found, start = player_or_404(user_id), number_in_address("from") or 0
    with site().database.read() as connection:
        own = summaries.entries_of(connection, user_id, A_PAGE_AND_ONE, start)
    page = paged(list(enumerate(own, start + 1)), "from", lambda place: place[0])
    return render_template("staff/players/entries.html", player=found, page=page)
