"""What the house puts into a pool, for a guarantee or as added money."""

from poker.rules.values import replace
from poker.tournament import schedule
from poker.tournament.facts import HouseAdded, HouseRepaid
from poker.tournament.state import Tournament


def mind(tournament: Tournament) -> Tournament:
    """It goes in when registration closes. Rebuys that close with it are counted first."""
    if tournament.house_money is not None:
        return tournament
    structure = tournament.structure
    rebuys_go_on = structure.rebuy_levels > structure.late_levels
    has_closed = rebuys_go_on and tournament.played >= schedule.registration_closes(structure)
    return add(tournament) if has_closed or not tournament.pool_can_grow else tournament


def add(tournament: Tournament) -> Tournament:
    if tournament.house_money is not None:
        return tournament
    tournament = replace(tournament, house_money=(amount := tournament.overlay))
    return tournament.noting(HouseAdded(amount)) if amount else tournament


def take_back(tournament: Tournament) -> Tournament:
    """All that has not been paid out as prizes."""
    added = tournament.house_money or 0
    amount = min(added, tournament.unpaid)
    tournament = replace(tournament, house_money=added - amount)
    return tournament.noting(HouseRepaid(amount)) if amount else tournament
