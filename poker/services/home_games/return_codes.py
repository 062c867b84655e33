"""The code with which a guest comes back in another browser.

It is worked out from a key that is not in the database, so a copy of that holds no code.
"""

import hmac
import re
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, select, update

from poker.services.accounts import sign_ins
from poker.services.accounts.devices import Device
from poker.services.accounts.second_factor import WrongCode
from poker.services.home_games import game_names
from poker.services.staff.roles import Role
from poker.store.models import UserRow
from poker.store.models.games import MemberRow
from poker.table.reasons import Reason
from poker.text.normal_form import normal_form

# Crockford's base 32, which has no I, L, O or U to misread.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_SHORT, _LONG = 8, 24  # 40 bits to type, and 120 in a link

_GUESTS = select(UserRow.id, UserRow.folded_name, UserRow.codes_replaced).where(
    UserRow.role == Role.GUEST, UserRow.closed_at.is_(None)
)


class Code(NamedTuple):
    long: str  # for the personal link

    @property
    def short(self) -> str:
        return f"{self.long[:4]}-{self.long[4:_SHORT]}"

    def matches(self, typed: str) -> bool:
        own = self.long if is_long(typed) else self.long[:_SHORT]
        return hmac.compare_digest(own.encode(), _plain(typed).encode())


class Returner(NamedTuple):
    user_id: int
    game_id: str  # the latest that they joined under the name that they gave


def of(connection: Connection, key: str, user_id: int) -> Code | None:
    """None for anyone but a guest."""
    guest = connection.execute(_GUESTS.where(UserRow.id == user_id)).first()
    return _code(key, guest) if guest else None


def is_long(typed: str) -> bool:
    return len(_plain(typed)) == _LONG


def check(connection: Connection, key: str, name: str, typed: str) -> Returner:
    """Under any name that the guest has in a game."""
    named = _GUESTS.add_columns(MemberRow.game_id).join(MemberRow)
    named = named.where(MemberRow.folded_name == game_names.fold(name))
    for guest in connection.execute(named.order_by(MemberRow.joined_at.desc())).all():
        if _code(key, guest).matches(typed):
            return Returner(guest.id, guest.game_id)
    raise WrongCode("wrong_return_code")


def sign_in(
    connection: Connection, key: str, name: str, typed: str, device: Device, now: datetime
) -> str:
    """Returns the token. Their other browsers stay signed in."""
    return sign_ins.start(connection, check(connection, key, name, typed).user_id, now, device)


def replace(connection: Connection, user_id: int, because: Reason, keep: str | None = None) -> None:
    """Also ends every sign-in but `keep`, since each would be shown the new code."""
    guest = update(UserRow).filter_by(id=user_id)
    connection.execute(guest.values(codes_replaced=UserRow.codes_replaced + 1))
    sign_ins.hand_on(connection, user_id, because, keep)


def _code(key: str, guest: Any) -> Code:
    # A guest's folded name ends in random digits. An id could pass to another after a restore.
    whose = f"return code {guest.codes_replaced} {guest.folded_name}"
    digest = hmac.digest(key.encode(), whose.encode(), "sha256")
    return Code("".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:_LONG]))


def _plain(typed: str) -> str:
    letters = re.sub(r"[\W_]", "", normal_form(typed)).upper()
    return letters.translate(str.maketrans("OIL", "011"))
