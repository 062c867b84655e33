"""Password hashing, on a thread of its own so that the tables play on meanwhile."""

import secrets
from collections.abc import Callable
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from gevent.lock import BoundedSemaphore
from gevent.threadpool import ThreadPool

from poker.text.normal_form import normal_form
from poker.text.refusal import Refusal

T = TypeVar("T")

COST = {"time_cost": 2, "memory_cost": 19 * 1024}
_MOST_WAITING = 64
# Stored until the owner of an account that staff made chooses one. An empty hash means "erased".
NO_PASSWORD = "!"


class WrongPassword(Refusal):
    pass


class Passwords:
    def __init__(self) -> None:
        self._argon2 = PasswordHasher(COST["time_cost"], COST["memory_cost"], parallelism=1)
        self._thread = ThreadPool(1)
        self._places = BoundedSemaphore(_MOST_WAITING)
        self._decoy = self._argon2.hash(secrets.token_hex())

    def hash(self, password: str) -> str:
        return self._in_turn(lambda: self._argon2.hash(_normal(password)))

    def matches(self, stored: str | None, password: str) -> bool:
        """Takes as long with no stored hash, so that the time tells nothing."""
        if stored == NO_PASSWORD:
            stored = None

        def verify() -> bool:
            try:
                return self._argon2.verify(stored or self._decoy, _normal(password))
            except VerificationError:
                return False

        return self._in_turn(verify)

    def close(self) -> None:
        self._thread.kill()

    def _in_turn(self, work: Callable[[], T]) -> T:
        if self._places.locked():
            raise Refusal("signing_in_busy")
        with self._places:
            result: T = self._thread.apply(work)
            return result


def _normal(password: str) -> str:
    """Keyboards compose the same accented letter in different ways."""
    return normal_form(password)
