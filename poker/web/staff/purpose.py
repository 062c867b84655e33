"""Changing what the site is for, and a new club's checklist."""

from flask import url_for
from flask.typing import ResponseReturnValue

from poker.live.reach import Source, has_public_name
from poker.operations.staff import purpose
from poker.services.staff import checklist
from poker.services.staff.roles import Duty
from poker.services.staff.site_settings import SiteSettings
from poker.tournament.state import Stage
from poker.web.core.access import Area, has_duty
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm
from poker.web.core.language import _
from poker.web.staff.pages import ask_then, done

blueprint = Area("purpose", Duty.SETTINGS, "/settings")


@blueprint.route("/friends", methods=["GET", "POST"])
def friends() -> ResponseReturnValue:
    def change() -> ResponseReturnValue:
        purpose.keep_for_friends(site(), signed_in().person.id)
        return done(_("The site is now for friends."), url_for("games.opening.listing"))

    tables = purpose.open_house_tables(site())
    waiting = [x for x in purpose.house_tournaments(site()) if x.stage is Stage.REGISTERING]
    return ask_then(
        change,
        TextForm(),
        "staff/site/for_friends.html",
        tables=len(tables),
        seated=sum(len(site().tables[each.id].table.seats) for each in tables),
        tournaments=len(waiting),
    )


@blueprint.route("/club", methods=["GET", "POST"])
def club() -> ResponseReturnValue:
    def change() -> ResponseReturnValue:
        purpose.open_as_club(site(), signed_in().person.id)
        return done(_("The site is now a club."), url_for("staff.overview.overview"))

    return ask_then(change, TextForm(), "staff/site/as_club.html")


@blueprint.post("/checklist/hide")
def hide_checklist() -> ResponseReturnValue:
    purpose.show_checklist(site(), signed_in().person.id, is_shown=False)
    return done(_("The checklist is put away."), url_for("staff.overview.overview"))


def first_steps() -> dict[str, bool]:
    """Whether each is done. Empty unless the checklist is for this person to see."""
    if not (site().settings.shows_checklist and has_duty(Duty.SETTINGS)):
        return {}
    with site().database.read() as connection:
        return {
            "name": site().settings.name != SiteSettings.name,
            "address": _has_lasting_address(),
            "mail": site().mailer.is_set_up,
            "tables": checklist.has_own_tables(connection),
            "tournament": checklist.has_own_tournament(connection),
            "invite": checklist.has_invited(connection),
        }


def _has_lasting_address() -> bool:
    """One that is known to work: the site's own proxy is up at it, or its check has passed."""
    if own := site().reach.own_proxy:
        return own.is_up and own.source is not Source.QUICK_TUNNEL
    return site().address == site().settings.checked_address and has_public_name(site().address)
