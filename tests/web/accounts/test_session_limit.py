"""Setting a session time limit signs nobody out unawares."""

from tests.web.accounts.people import is_in, signing_in
from tests.web.client import signed_up, submit, words

LIMITS, MINUTE = "/account/limits", 60


def set_limit(client, minutes, **more):
    return submit(client, f"{LIMITS}/session", LIMITS, value=str(minutes), **more)


def test_a_new_limit_counts_from_when_it_is_set_whatever_is_signed_in_already(site):
    laptop = signed_up(site)
    site.clock.elapsed += 24 * 60 * MINUTE
    phone = signing_in(site)[0]
    assert set_limit(phone, 120).status_code == 303
    assert "This session ends on 2 Jan 2030, 02:00 UTC" in words(phone.get(LIMITS))
    site.clock.elapsed += 119 * MINUTE
    site.keep_time()
    assert set_limit(laptop, 120).status_code == 303  # which buys no more time
    assert is_in(phone)
    site.clock.elapsed += MINUTE
    assert [is_in(each) for each in (phone, laptop)] == [False, False]


def test_a_stricter_limit_that_would_end_the_session_at_once_asks_first(site):
    phone = signed_up(site)
    set_limit(phone, 240)
    site.clock.elapsed += 90 * MINUTE
    assert set_limit(phone, 120).status_code == 303
    asked = words(set_limit(phone, 60))
    assert "This session has lasted 90 min" in asked
    assert "signs you out everywhere at once" in asked
    assert site.sql("SELECT value FROM limits") == [(120,)]
    set_limit(phone, 60, step="sign-out")
    assert "you reached your session time limit" in words(phone.get("/"))
