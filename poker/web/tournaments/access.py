"""Who may see a tournament, and who may run it."""

from flask import abort

from poker.services.series import game_nights
from poker.services.staff.roles import Duty, Role
from poker.table.seat import Person
from poker.tournament.state import Tournament
from poker.web.core.access import NeedsAccount, require
from poker.web.core.current import signed_in, site
from poker.web.core.language import _
from poker.web.guests.access import check_may_watch, member_or_404


def find_or_404(id: int) -> tuple[Tournament, Person]:
    """With whoever is asking, under the name that they would play by."""
    if not 0 < id < 2**63 or (tournament := site().tournaments.find(id)) is None:
        abort(404)
    if tournament.game_id:
        return tournament, member_or_404(tournament.game_id)
    if signed_in().role is Role.GUEST:
        raise NeedsAccount(_("A guest can enter only the games that they were invited to."))
    check_may_watch(tournament)
    return tournament, signed_in().person


def staff_id_or_403(tournament: Tournament, person: Person) -> int | None:
    """None for a host, whose actions are not staff's even if they are staff."""
    if tournament.game_id is None:
        require(Duty.TOURNAMENTS)
        return person.id
    with site().database.read() as connection:
        may_run = game_nights.may_run(connection, tournament, person.id)
    return None if may_run else abort(403, _("Only the host can do that."))
