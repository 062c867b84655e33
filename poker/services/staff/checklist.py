"""Which of a new club's first steps its stored rows show to be done."""

from dataclasses import replace

from sqlalchemy import Connection, func, select

from poker.rules.units import DOLLARS
from poker.services.staff.roles import ACCOUNT_ROLES
from poker.services.tables import stored_tables
from poker.store.models import HandRow, TableRow, UserRow
from poker.store.models.accounts import InvitationRow
from poker.store.models.tournaments import TournamentRow
from poker.table.settings import HOUSE_TABLES, Kind
from poker.tournament.presets import HOUSE_SIT_AND_GO


def has_own_tables(connection: Connection) -> bool:
    """Staff have changed them, or have let people play at them as they are."""
    stored = {replace(each, currency=DOLLARS) for each in stored_tables.of_the_house(connection)}
    dealt = select(HandRow.number).join(TableRow).where(TableRow.kind == Kind.HOUSE)
    return stored != set(HOUSE_TABLES) or bool(connection.scalar(dealt.limit(1)))


def has_own_tournament(connection: Connection) -> bool:
    """Other than the sit-and-go that a site starts with."""
    is_own = (TournamentRow.name != HOUSE_SIT_AND_GO.name) | ~TournamentRow.repeats
    query = select(TournamentRow.id).filter_by(game_id=None).where(is_own)
    return bool(connection.scalar(query.limit(1)))


def has_invited(connection: Connection) -> bool:
    """Or somebody has come without an invitation."""
    accounts = select(UserRow.id).where(UserRow.role.in_(ACCOUNT_ROLES)).limit(2).subquery()
    has_company = connection.scalar(select(func.count()).select_from(accounts)) == 2
    return has_company or bool(connection.scalar(select(InvitationRow.id).limit(1)))
