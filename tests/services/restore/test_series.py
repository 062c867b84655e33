from datetime import timedelta

from poker.services.recurrence import Recurrence
from poker.services.tournaments import opening
from poker.tournament.commands import Start
from tests.live.runners.test_tournaments import HEADS_UP, register
from tests.services.restore.club import restored
from tests.web.series.weeks import look, waiting


def test_a_restore_cancels_the_date_in_play_and_leaves_the_next_open_once(site, command):
    now = site.clock.now()
    when = Recurrence.starting(now + timedelta(hours=2), "UTC", is_weekly=True)
    id = site.write(lambda db: opening.create_series(db, HEADS_UP, now, when))
    register(runner := site.live.tournaments.runners[id], site.sign_up("Ada"), site.sign_up("Bob"))
    runner.ask(Start())
    next_week = waiting(site)
    assert command("backup")[0] == 0
    restored(site, command)
    look(site)
    assert site.live.tournaments.find(id).is_over
    assert (len(next_week), waiting(site), site.faults()) == (1, next_week, [])
