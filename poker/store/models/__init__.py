"""The database's tables. The migrations create them, and a test holds the two equal."""

from poker.store.models import (
    accounts,
    cash_nights,
    club,
    games,
    leaderboards,
    league,
    next_nights,
    notifications,
    people,
    reminders,
    restores,
    review,
    series,
    settling,
    tournaments,
)
from poker.store.models.base import Base
from poker.store.models.care import LimitRow, NoticeRow, RestrictionRow
from poker.store.models.chat import ChatRow, MuteRow
from poker.store.models.events import EventRow
from poker.store.models.hands import ActionRow, HandRow, ResultRow, ShareRow, TotalRow, VoidRow
from poker.store.models.money import AccountRow, CashRequestRow, DebtRow, TransferRow
from poker.store.models.staff import SiteSettingRow, StaffLogRow
from poker.store.models.tables import (
    DepartureRow,
    SeatRow,
    SittingRow,
    TableRow,
    TableSeedRow,
    WaiterRow,
)
from poker.store.models.users import SignInRow, UserRow

__all__ = [
    "AccountRow",
    "ActionRow",
    "Base",
    "CashRequestRow",
    "ChatRow",
    "DebtRow",
    "DepartureRow",
    "EventRow",
    "HandRow",
    "LimitRow",
    "MuteRow",
    "NoticeRow",
    "RestrictionRow",
    "ResultRow",
    "SeatRow",
    "ShareRow",
    "SignInRow",
    "SiteSettingRow",
    "SittingRow",
    "StaffLogRow",
    "TableRow",
    "TableSeedRow",
    "TotalRow",
    "TransferRow",
    "UserRow",
    "VoidRow",
    "WaiterRow",
    "accounts",
    "cash_nights",
    "club",
    "games",
    "leaderboards",
    "league",
    "next_nights",
    "notifications",
    "people",
    "reminders",
    "restores",
    "review",
    "series",
    "settling",
    "tournaments",
]
