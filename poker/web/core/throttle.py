"""How often things may be tried. The counts are kept in memory."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from flask import Flask, current_app, request
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from poker.services.accounts import second_factor, usernames
from poker.services.accounts.passwords import WrongPassword
from poker.services.home_games.members import MOST_IN_A_GAME
from poker.services.integrity.addresses import household
from poker.text.message import Message, sentences
from poker.web.core.language import _, lazy_, ngettext, say

_CODE_RATES = "5 per 15 minutes", "30 per day"
# Room for all of a game's members behind one router, each getting their name wrong a few times.
_A_FULL_GAME = f"{4 * MOST_IN_A_GAME} per hour"


class TooManyTries(TooManyRequests):
    name = lazy_("Too many tries")


class Count(NamedTuple):
    rate: RateLimitItem
    key: str
    if_full: Message

    @property
    def has_room(self) -> bool:
        strategy = _limiter()
        ends_in = strategy.get_window_stats(self.rate, self.key).reset_time - time.time()
        if ends_in > 2 * self.rate.get_expiry():  # it began while the clock was ahead
            strategy.clear(self.rate, self.key)
        return strategy.test(self.rate, self.key)


def set_up(app: Flask) -> None:
    app.extensions["throttle"] = FixedWindowRateLimiter(MemoryStorage())


def network() -> str:
    return household(request.remote_addr) or "unknown"


def sign_ins(name: str, is_known_browser: bool) -> list[Count]:
    """No count is by name alone, and a browser that has been in before has one of its own.

    So others' failures cannot keep a player out, even from behind the same router.
    """
    name = usernames.fold(name)[:40]
    own = _count("10 per 15 minutes", Message("too_often.sign_ins"), "known", name)
    if is_known_browser and own.has_room:
        return [own]
    return [
        _count("100 per 15 minutes", Message("too_often.sign_ins_from_network"), network()),
        _count("10 per 15 minutes", Message("too_often.sign_ins_by_name"), network(), name),
    ]


def sign_ups(is_invited: bool) -> Count:
    """Those who were sent a link may come as a roomful."""
    if is_invited:
        return _count(_A_FULL_GAME, Message("too_often.invited_sign_ups"), network())
    return _count("40 per hour", Message("too_often.sign_ups"), network())


def guests() -> Count:
    return _count(_A_FULL_GAME, Message("too_often.joins"), network())


def claims() -> Count:
    return _count(_A_FULL_GAME, Message("too_often.claims"), network())


def return_codes(name: str) -> list[Count]:
    """Never by name alone, or a stranger's guesses would keep the guest out."""
    return [
        _count("100 per 15 minutes", Message("too_often.return_codes_from_network"), network()),
        _count(
            "10 per 15 minutes", Message("too_often.return_codes_by_name"), network(), name[:80]
        ),
    ]


def resets() -> Count:
    return _count("20 per hour", Message("too_often.resets"), network())


def address_changes(user_id: int) -> Count:
    return _count("5 per hour", Message("too_often.address_changes"), user_id)


def confirmations(user_id: int) -> Count:
    return _count("5 per hour", Message("too_often.confirmations"), user_id)


def uploads(user_id: int) -> Count:
    return _count("20 per hour", Message("too_often.uploads"), user_id)


def test_letters(staff_id: int) -> Count:
    return _count("20 per hour", Message("too_often.test_letters"), staff_id)


def api_requests(token_id: int, a_minute: int) -> Count:
    return _count(f"{a_minute} per minute", Message("rate_limited"), token_id)


def passwords(sign_in_id: str) -> Count:
    """By sign-in, so that whoever has found an open browser cannot get in its owner's way."""
    return _count("10 per hour", Message("too_often.passwords"), sign_in_id)


def codes(user_id: int, code: str, purpose: str) -> list[Count]:
    """By account. Recovery codes are too long to guess, and so stay the owner's way in."""
    if second_factor.is_recovery_code(code):
        return [
            _count("10 per 15 minutes", Message("too_often.recovery_codes"), user_id, network())
        ]
    return [_count(rate, Message("too_often.codes"), user_id, purpose) for rate in _CODE_RATES]


def forgive_codes(user_id: int, purpose: str) -> None:
    for count in codes(user_id, "", purpose):
        _limiter().clear(count.rate, count.key)


def spend(*counts: Count) -> None:
    strategy = _limiter()
    if full := [count for count in counts if not count.has_room]:
        until = max(strategy.get_window_stats(each.rate, each.key).reset_time for each in full)
        seconds = max(1, math.ceil(until - time.time()))
        raise TooManyTries(
            say(sentences(full[0].if_full, _when_to_try(seconds))), retry_after=seconds
        )
    for count in counts:
        strategy.hit(count.rate, count.key)


@contextmanager
def guessing(*counts: Count) -> Iterator[None]:
    """Only a wrong guess counts. It is paid for first, or many sent at once would all be tried."""
    spend(*counts)
    was_wrong = False
    try:
        yield
    except (WrongPassword, second_factor.WrongCode):
        was_wrong = True
        raise
    finally:
        for count in () if was_wrong else counts:
            _limiter().storage.decr(count.rate.key_for(count.key))  # type: ignore[attr-defined]


def _count(rate: str, if_full: Message, *whose: object) -> Count:
    return Count(parse(rate), repr((if_full.code, *whose)), if_full)


def _limiter() -> FixedWindowRateLimiter:
    limiter: FixedWindowRateLimiter = current_app.extensions["throttle"]
    return limiter


def _when_to_try(seconds: int) -> str:
    minutes = math.ceil(seconds / 60)
    if minutes > 90:
        hours = math.ceil(minutes / 60)
        return ngettext("Try again in %(count)s hour.", "Try again in %(count)s hours.", hours)
    if minutes == 1:
        return _("Try again in a minute.")
    return ngettext("Try again in %(count)s minute.", "Try again in %(count)s minutes.", minutes)
