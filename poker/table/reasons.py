"""Why a seat or a sign-in ends."""

from enum import StrEnum, auto

from poker.text.message import Message


class Reason(StrEnum):
    LEFT = auto()
    IDLE = auto()
    SIGNED_OUT = auto()
    SIGNED_OUT_BY_STAFF = auto()
    PASSWORD_CHANGED = auto()
    OPENED_BY_LINK = auto()
    SIGNED_IN_ELSEWHERE = auto()
    SESSION_TIME = auto()
    WAGER_LIMIT = auto()
    LOSS_LIMIT = auto()
    BREAK = auto()
    SELF_EXCLUSION = auto()
    EXCLUSION = auto()
    SUSPENSION = auto()
    ACCOUNT_CLOSED = auto()
    ROLE_CHANGED = auto()
    TABLE_CLOSED = auto()
    TABLE_HALTED = auto()
    SITE_RESTORED = auto()
    REAL_MONEY = auto()
    NEW_SEASON = auto()
    REMOVED = auto()
    SEAT_FREED = auto()
    GAME_ENDED = auto()
    RECLAIMED = auto()
    CODE_REPLACED = auto()
    SIGNED_UP = auto()
    TOURNAMENT = auto()
    DISQUALIFIED = auto()
    NOT_IN_GROUP = auto()

    @property
    def because(self) -> Message:
        """Follows "because"."""
        return Message(f"because.{self}")

    @property
    def hides_cards(self) -> bool:
        """Since whoever has the account now may not be who was dealt them."""
        return self in (Reason.PASSWORD_CHANGED, Reason.OPENED_BY_LINK)

    @property
    def bars_play(self) -> bool:
        """For longer than it takes to sign in again."""
        return self in (
            Reason.BREAK,
            Reason.SELF_EXCLUSION,
            Reason.EXCLUSION,
            Reason.SUSPENSION,
            Reason.ACCOUNT_CLOSED,
        )
