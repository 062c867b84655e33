"""Why a seat or a sign-in ends, in words for the player."""

from enum import StrEnum, auto


class Reason(StrEnum):
    LEFT = auto()
    IDLE = auto()
    SIGNED_OUT = auto()
    SIGNED_OUT_BY_STAFF = auto()
    PASSWORD_CHANGED = auto()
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
    REMOVED = auto()
    GAME_ENDED = auto()
    RECLAIMED = auto()
    CODE_REPLACED = auto()
    SIGNED_UP = auto()
    TOURNAMENT = auto()

    @property
    def because(self) -> str:
        """Follows "because"."""
        return _BECAUSE[self]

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


_BECAUSE = {
    Reason.LEFT: "you chose to leave",
    Reason.IDLE: "your seat was idle for too long",
    Reason.SIGNED_OUT: "you signed out",
    Reason.SIGNED_OUT_BY_STAFF: "staff signed you out",
    Reason.PASSWORD_CHANGED: "your password was changed",
    Reason.SESSION_TIME: "you reached your session time limit",
    Reason.WAGER_LIMIT: "you are over your wager limit",
    Reason.LOSS_LIMIT: "you are over your loss limit",
    Reason.BREAK: "you are on a break",
    Reason.SELF_EXCLUSION: "you have excluded yourself",
    Reason.EXCLUSION: "staff have excluded you",
    Reason.SUSPENSION: "staff have suspended your account",
    Reason.ACCOUNT_CLOSED: "your account is closed",
    Reason.ROLE_CHANGED: "you have joined or left the staff",
    Reason.TABLE_CLOSED: "the table was closed",
    Reason.TABLE_HALTED: "the table stopped after a fault",
    Reason.SITE_RESTORED: "the site was restored from a backup",
    Reason.REAL_MONEY: "the site changed from play money to real money",
    Reason.REMOVED: "the host removed you",
    Reason.GAME_ENDED: "the game ended",
    Reason.RECLAIMED: "the host gave your name to another browser",
    Reason.CODE_REPLACED: "your return code was replaced",
    Reason.SIGNED_UP: "you signed up in another browser",
    Reason.TOURNAMENT: "your tournament started",
}
