"""A repeating sit-and-go hands its terms on to the next, unless it was edited by itself."""

from sqlalchemy import Connection, delete, select, update
from sqlalchemy.dialects.sqlite import insert

from poker.services.tournaments import columns
from poker.store.models.series import UsualTermsRow
from poker.store.models.tournaments import TournamentRow
from poker.tournament.structure import Structure


def usual(connection: Connection, id: int) -> Structure | None:
    row = connection.execute(select(UsualTermsRow).filter_by(tournament_id=id)).first()
    return columns.to_structure(row) if row else None


def keep_usual(connection: Connection, id: int, structure: Structure) -> None:
    """Those from before its first such edit."""
    row = columns.of_structure(structure) | {"tournament_id": id}
    connection.execute(insert(UsualTermsRow).on_conflict_do_nothing(), row)


def take_usual(connection: Connection, id: int) -> Structure | None:
    found = usual(connection, id)
    connection.execute(delete(UsualTermsRow).filter_by(tournament_id=id))
    return found


def set_repeats(connection: Connection, id: int, repeats: bool) -> bool:
    """Whether that changed it. Once it has started, the next has opened or never will."""
    row = update(TournamentRow).filter_by(id=id, started_at=None, repeats=not repeats)
    return bool(connection.execute(row.values(repeats=repeats)).rowcount)
