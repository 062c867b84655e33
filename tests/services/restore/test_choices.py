from datetime import timedelta

from poker.live.jobs import reminders
from poker.services.leaderboards import opt_outs
from poker.services.reminders import asking
from tests.services.restore.club import restored, write
from tests.tournament.hall import TURBO


def test_whoever_left_the_leaderboards_stays_off_them(site, command):
    ada, bob, _ = map(site.sign_up, ("Ada", "Bob", "Cy"))
    write(site, opt_outs.leave, ada.id)
    command("backup")
    write(site, opt_outs.leave, bob.id)
    write(site, opt_outs.leave, site.sign_up("Di").id)
    restored(site, command)
    names = "SELECT name FROM leaderboard_opt_outs JOIN users ON id = user_id ORDER BY 1"
    assert site.sql(names) == [("Ada",), ("Bob",), ("Di",)]


def test_a_reminder_that_was_stopped_or_given_since_the_copy_is_not_sent(site, command):
    people = given, stopped, waiting, new = [*map(site.sign_up, ("Ada", "Bob", "Cy", "Di"))]
    start = site.clock.now() + timedelta(hours=2)
    id = site.open_tournament(TURBO, starts_at=start).tournament.id
    for person, minutes in zip(people, (60, 15, 15), strict=False):
        write(site, asking.ask, person.id, id, asking.Wish(minutes, False, "UTC"))
    command("backup")
    site.write(lambda db: asking.stop_one(db, stopped.id, id))
    write(site, asking.ask, new.id, id, asking.Wish(15, False, "UTC"))
    site.clock.elapsed += 3601
    reminders.look(site.live)
    restored(site, command)
    rows = site.sql("SELECT user_id, given_for IS NOT NULL FROM reminders ORDER BY 1")
    assert rows == [(given.id, 1), (waiting.id, 0), (new.id, 0)]
