"""Editing a tournament until it starts, alone or with all that follow it."""

from gevent.lock import Semaphore

from poker.live.site import Site
from poker.operations.writing import write
from poker.services.groups.changing import log_choice
from poker.services.series import editing
from poker.services.series.editing import Wanted
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.tournament import editing as rules
from poker.tournament.commands import Cancel, Edit
from poker.tournament.state import Tournament
from poker.tournament.structure import Fault

# Or an edit could be checked against terms that another, on its way to the disk, replaces.
_one_at_a_time = Semaphore()


def edit(site: Site, by: int, seen: Tournament, wanted: Wanted) -> None:
    with _one_at_a_time:
        id, runner, now = seen.id, site.tournaments.runner_of(seen.id), site.clock.now()
        was = runner.tournament
        with site.database.read() as connection:
            staff_id = editing.check(connection, was, wanted, by, now)
            followers = editing.followers(connection, id, wanted, now)
        if (was.structure, was.starts_at) != (seen.structure, seen.starts_at):
            raise Refusal("too_late_to_edit" if was.is_under_way else "tournament_edited_meanwhile")
        for each in followers:
            entrants = site.tournaments.runner_of(each.opened.id).tournament.entrants
            if each.starts_at and entrants > wanted.structure.most_entrants:
                raise Fault("most_entrants", "later_one_has_more_entrants", entrants=entrants)
        command = Edit(wanted.structure, wanted.starts_at, staff_id)
        if was.starts_at is None and staff_id is not None:
            rules.edit(was, command)  # so that an edit that it refuses saves nothing
            write(site, lambda db, now: editing.settle_next_sit_and_go(db, was, wanted, by, now))

        runner.ask(command)
        if (group_id := wanted.structure.group_id) != was.structure.group_id:
            write(site, lambda db, now: log_choice(db, by, wanted.structure.name, group_id, now))
            site.groups.see_outsiders_out()
        write(site, lambda db, now: editing.hand_on(db, id, wanted, staff_id, now))
        for opened, start in followers:
            if start:
                command = Edit(wanted.structure, start.timestamp(), staff_id)
                site.tournaments.runner_of(opened.id).ask(command)
            else:
                site.tournaments.cancel(
                    opened.id, Cancel(Message("its_day_moved"), staff_id, False)
                )
