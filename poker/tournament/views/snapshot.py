"""What every view of a tournament needs, worked out once for all who watch."""

from functools import cached_property

from poker.rules.money import Cents
from poker.table.seat import Seat
from poker.tournament.deals import bargaining
from poker.tournament.deals.talks import Method
from poker.tournament.state import Tournament
from poker.tournament.views.progress import Progress, progress_of
from poker.tournament.views.ranks import Rank, ranks


class Snapshot:
    def __init__(self, tournament: Tournament, is_halted: bool = False) -> None:
        self.tournament, self.is_halted = tournament, is_halted

    @cached_property
    def progress(self) -> Progress:
        return progress_of(self.tournament, self.is_halted)

    @cached_property
    def ranks(self) -> dict[str, Rank]:
        return ranks(self.tournament)

    @cached_property
    def latest(self) -> dict[int, Rank]:
        """By person, of their last entry."""
        return {entry.person.id: self.ranks[key] for key, entry in self.tournament.entries.items()}

    @cached_property
    def players_left(self) -> int:
        return self.tournament.players_left

    @cached_property
    def prizes(self) -> tuple[Cents, ...]:
        return self.tournament.prizes

    @cached_property
    def playing(self) -> dict[int, Seat]:
        """By person, those who can buy chips or agree a deal."""
        seats = () if self.is_halted else (seat for _, seat in self.tournament.seats)
        leaving = self.tournament.to_disqualify
        return {seat.person.id: seat for seat in seats if seat.sitting not in leaving}

    @cached_property
    def is_deal_possible(self) -> bool:
        return bargaining.is_possible(self.tournament)

    @cached_property
    def by_icm(self) -> dict[str, Cents]:
        """To weigh another proposal against, with as much of its sum set aside as ICM allows."""
        talks, most = self.tournament.talks, bargaining.most_set_aside(self.tournament)
        set_aside = talks.proposal.set_aside if talks and talks.proposal else 0
        return bargaining.figures(self.tournament, Method.ICM, min(set_aside, most))
