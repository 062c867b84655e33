"""Changing a tournament before it starts."""

from poker.rules.values import replace
from poker.text.refusal import Refusal
from poker.tournament.commands import Edit
from poker.tournament.facts import Edited, Managed, Repriced
from poker.tournament.state import Stage, Tournament
from poker.tournament.structure import Fault


def edit(tournament: Tournament, command: Edit) -> Tournament:
    """Entrants pay the lower of what they agreed to and the new price."""
    if tournament.stage is not Stage.REGISTERING:
        raise Refusal("too_late_to_edit")
    structure = replace(command.structure, currency=tournament.structure.currency)
    structure.check()
    if structure.most_entrants < tournament.entrants:
        raise Fault("most_entrants", "fewer_places_than_entrants", entrants=tournament.entrants)
    if (command.starts_at is None) != (tournament.starts_at is None):
        raise Fault("start", "way_of_starting_is_fixed")
    was = Edited(tournament.structure, tournament.starts_at)
    if was == Edited(structure, command.starts_at):
        return tournament
    tournament = replace(tournament, structure=structure, starts_at=command.starts_at)
    for old in tournament.entries.values():
        buy_in, fee = min(old.buy_in, structure.buy_in), min(old.fee, structure.fee)
        entry = replace(old, buy_in=buy_in, fee=fee, head=min(buy_in, structure.bounty))
        tournament = tournament.with_entry(entry)
        if entry.cost < old.cost:
            tournament = tournament.noting(Repriced(entry, old.buy_in - buy_in, old.fee - fee))
    return tournament.noting(was).noting(Managed("edited", command.staff_id))
