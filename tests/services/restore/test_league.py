"""A league goes back to the copy, together with the nights that it counts."""

from poker.rules.actions import Verb
from tests.services.restore.club import restored
from tests.web.hands.past import signed_in
from tests.web.league.league import League, sample


def test_a_night_that_a_restore_reopens_is_counted_afresh(site, command):
    league = League(site)
    league.guest()
    league.bring(sample("cents"))
    league.deal()
    site.act(Verb.FOLD)
    assert command("backup")[0] == 0
    site.act(Verb.RAISE, 2_00)
    site.act(Verb.FOLD)
    league.end()
    assert "Sam 0.75 1" in league.table()

    restored(site, command)
    site.change_settings(is_open=True)
    league.browser = signed_in(site, "Ada")
    assert "Ada 11.25 1" in league.table()
    league.end()
    assert league.table()[1:3] == ["Ada 11.00 2", "Sam 0.25 1"]
