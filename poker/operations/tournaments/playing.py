"""What an entrant does, apart from playing hands."""

from poker.live.site import Site
from poker.services.staff.roles import role_of
from poker.table.seat import Person
from poker.tournament.commands import Register, Unregister


def register(site: Site, id: int, person: Person, key: str) -> None:
    """Or enter late, or enter again. `key` is the same for a repeat."""
    with site.database.read() as connection:
        is_staff = role_of(connection, person.id).is_staff
    site.tournaments.runner_of(id).ask(Register(person, key, is_staff))


def unregister(site: Site, id: int, person_id: int) -> None:
    site.tournaments.runner_of(id).ask(Unregister(person_id))
