"""What an entrant does, apart from playing hands."""

from collections.abc import Mapping
from typing import NamedTuple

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
from poker.tournament.deals.talks import Method


class Terms(NamedTuple):
    method: Method
    set_aside: Cents
    typed: Mapping[int, Cents]  # by person id


def register(
    site: Site, id: int, person: Person, key: str, price_seen: Cents | None = None
) -> None:
    """Or enter late, or enter again. `key` is the same for a repeat."""
    runner = site.tournaments.runner_of(id)
    with site.database.read() as connection:
        # Among friends, whoever runs the site is one more player.
        is_staff = runner.tournament.game_id is None and role_of(connection, person.id).is_staff
    runner.ask(Register(person, key, is_staff, price_seen))


def unregister(site: Site, id: int, person_id: int) -> None:
    site.tournaments.runner_of(id).ask(Unregister(person_id))


# For the rest, the tournament itself checks that they are still in.


def rebuy(site: Site, id: int, person_id: int, number: int) -> None:
    site.tournaments.runner_of(id).ask(Rebuy(person_id, number))


def decline_rebuy(site: Site, id: int, person_id: int, number: int) -> None:
    site.tournaments.runner_of(id).ask(DeclineRebuy(person_id, number))


def add_on(site: Site, id: int, person_id: int) -> None:
    site.tournaments.runner_of(id).ask(AddOn(person_id))


def ask_for_deal(site: Site, id: int, person_id: int) -> None:
    site.tournaments.runner_of(id).ask(AskForDeal(person_id))


def propose_deal(site: Site, id: int, person_id: int, terms: Terms) -> None:
    site.tournaments.runner_of(id).ask(ProposeDeal(person_id, *terms))


def answer_deal(site: Site, id: int, person_id: int, agrees_to: str | None) -> None:
    """With the proposal's id, or None to play on."""
    site.tournaments.runner_of(id).ask(AnswerDeal(person_id, agrees_to))
