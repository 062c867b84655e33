"""What an entrant does, apart from playing hands."""

from poker.live.site import Site
from poker.rules.money import Cents
from poker.services.staff.roles import role_of
from poker.table.seat import Person
from poker.tournament.commands import (
    AddOn,
    AnswerDeal,
    AskForDeal,
    DeclineRebuy,
    ProposeDeal,
    Rebuy,
    Register,
    Unregister,
)

Choice = Rebuy | DeclineRebuy | AddOn | AskForDeal | ProposeDeal | AnswerDeal


def register(
    site: Site, id: int, person: Person, key: str, price_seen: Cents | None = None
) -> None:
    """Or enter late, or enter again. `key` is the same for a repeat."""
    with site.database.read() as connection:
        is_staff = role_of(connection, person.id).is_staff
    site.tournaments.runner_of(id).ask(Register(person, key, is_staff, price_seen))


def unregister(site: Site, id: int, person_id: int) -> None:
    site.tournaments.runner_of(id).ask(Unregister(person_id))


def choose(site: Site, id: int, choice: Choice) -> None:
    """The tournament itself checks that they are still in."""
    site.tournaments.runner_of(id).ask(choice)
